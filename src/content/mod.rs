//! Finds and decodes files: scripts, levels, campaigns and boards.

mod any_case;
mod built_in;
mod campaign;
mod decode;
pub(crate) mod disk;
mod find_mods;
mod home;
mod language;
mod level;
mod listing;
mod load_mods;
mod maze_level;
mod package;
mod phrase;
mod schemas;
mod test_file;
mod toml_file;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub use built_in::EmbeddedFolders;
pub(crate) use built_in::{built_in_files, built_in_text, use_embedded};
use campaign::CampaignList;
pub(crate) use campaign::{
    AnyLevel, Campaign, CampaignMode, Chapter, Daylight, FrontEntry, FrontPage, Landscape, LevelFile, Locality, Reward,
    Rewards, SpriteOwner, read_defaults,
};
pub(crate) use decode::{read, read_stream, read_up_to};
use find_mods::find_built_in;
pub(crate) use find_mods::{ContentPaths, Mod, package_around};
pub(crate) use home::Home;
pub(crate) use language::LanguageFile;
pub(crate) use level::read_kinds;
use listing::FileType;
pub(crate) use listing::{MANIFEST, files_under, is_header, is_level_file, is_mod, is_zip, real_path};
use load_mods::{ContentFile, Gathered, gather};
pub(crate) use maze_level::read_maze_level;
pub(crate) use package::archive::{zip_folder, zip_without};
pub(crate) use package::{Manifest, ModSettings};
pub(crate) use phrase::{Phrase, plural_forms};
pub(crate) use schemas::{schema_of, schemas};
pub(crate) use test_file::{ExpectedOutcome, ExpectedRefusal, ModTest, TestFile, TestKeys};
pub(crate) use toml_file::{parse_toml, place_of, tidy_toml};

use crate::base::{Lang, Problem, Source, composed, did_you_mean, printable, short_id};
use crate::script::{Rulebook, ScriptFile, ScriptSet};

/// Everything that can be played: the built-in content, with the mods over it.
pub(crate) struct Content {
    pub paths: ContentPaths,
    /// Where the built-in content came from. None for the copy embedded in the program.
    pub folder: Option<PathBuf>,
    pub mods: Vec<Mod>,
    pub scripts: Arc<ScriptSet>,
    pub rulebook: Rulebook,
    /// In the menu's order.
    pub campaigns: Vec<Campaign>,
    pub themes: Vec<Source>,
    pub languages: Vec<LanguageFile>,
    pub tests: Vec<TestFile>,
    /// Every error and warning. Whatever had an error is left out.
    pub problems: Vec<Problem>,
    /// A warning for each built-in that a package replaces. That may be meant, so only `check` shows them.
    pub replacements: Vec<Problem>,
    /// How many of the problems, from the first, are about scripts or finding them.
    script_problems: usize,
    /// The campaigns that are left out, each with its first error.
    broken: Vec<(String, Problem)>,
    preview_rulebook: OnceCell<Rulebook>,
    built_in_alone: OnceCell<Rc<Self>>,
}

impl Content {
    pub(crate) fn load(paths: &ContentPaths) -> Self {
        let folder = paths.content_folder();
        let mut problems = Vec::new();
        let found = paths.find(folder.as_deref(), &mut problems);
        Self { paths: paths.clone(), folder, ..Self::of(gather(found, paths, problems)) }
    }

    fn of(Gathered { files, sound_files, png_files, mods, loaded, mut problems, .. }: Gathered) -> Self {
        let mut scripts = ScriptSet { mods: loaded, sound_files, png_files, ..ScriptSet::default() };
        let mut themes = vec![];
        let mut languages = vec![];
        let mut later_problems = vec![];
        let mut tests = Vec::new();
        for ContentFile { file_type, origin, package, root, source } in files.iter().cloned() {
            match (file_type, source) {
                (FileType::Script { is_helper }, Ok(source)) => {
                    scripts.files.push(ScriptFile { source, origin, package, root, is_helper });
                }
                (FileType::Script { .. }, Err(problem)) => problems.push(problem),
                (FileType::Theme, Ok(source)) => themes.push(source),
                (FileType::Theme, Err(problem)) => later_problems.push(problem),
                (FileType::Language, source) => {
                    match source.and_then(|source| LanguageFile::parse(source, &mut later_problems)) {
                        Ok(language) => languages.push(language),
                        Err(problem) => later_problems.push(problem),
                    }
                }
                (FileType::Test, source) => tests.push(TestFile { source, origin, package }),
                (
                    FileType::Level { .. } | FileType::Manifest | FileType::Zip | FileType::Sound | FileType::Picture,
                    _,
                ) => {}
            }
        }
        for language in &languages {
            scripts.translations.entry(language.lang).or_default().extend(language.texts.clone());
        }
        let scripts = Arc::new(scripts);
        let (rulebook, folders) = std::thread::scope(|scope| {
            let parsing = scope.spawn(|| campaign::parse_all(&files));
            (Rulebook::load(&scripts), parsing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        problems.extend_from_slice(&rulebook.problems);
        let script_problems = problems.len();
        let CampaignList { mut campaigns, broken, mut replacements } =
            campaign::read_all(folders, &rulebook, &mut problems);
        for campaign in &mut campaigns {
            campaign.translate(&scripts.translations);
        }
        problems.extend(later_problems);
        replacements.extend_from_slice(&rulebook.replacements);
        Self {
            mods,
            campaigns,
            themes,
            languages,
            tests,
            problems,
            replacements,
            script_problems,
            broken,
            ..Self::of_rulebook(scripts, rulebook)
        }
    }

    /// Nothing but these scripts, for a replay or for a thread of `sim`.
    pub(crate) fn of_scripts(scripts: ScriptSet) -> Self {
        let scripts = Arc::new(scripts);
        let rulebook = Rulebook::load(&scripts);
        Self::of_rulebook(scripts, rulebook)
    }

    fn of_rulebook(scripts: Arc<ScriptSet>, rulebook: Rulebook) -> Self {
        Self {
            paths: ContentPaths::default(),
            folder: None,
            mods: Vec::new(),
            scripts,
            rulebook,
            campaigns: Vec::new(),
            themes: Vec::new(),
            languages: Vec::new(),
            tests: Vec::new(),
            problems: Vec::new(),
            replacements: Vec::new(),
            script_problems: 0,
            broken: Vec::new(),
            preview_rulebook: OnceCell::new(),
            built_in_alone: OnceCell::new(),
        }
    }

    /// The same scripts in a Lua state of their own, for boards that the player never sees.
    pub(crate) fn preview_rulebook(&self) -> &Rulebook {
        self.preview_rulebook.get_or_init(|| self.rulebook.load_again(&self.scripts))
    }

    /// None if no mod is loaded.
    fn built_in_alone(&self) -> Option<&Rc<Self>> {
        if !self.mods.iter().any(|found| found.is_loaded) {
            return None;
        }
        let load = || Self::of(gather(find_built_in(self.folder.as_deref()), &ContentPaths::default(), Vec::new()));
        Some(self.built_in_alone.get_or_init(|| Rc::new(load())))
    }

    pub(crate) fn without_mods(self: &Rc<Self>) -> Rc<Self> {
        self.built_in_alone().unwrap_or(self).clone()
    }

    pub(crate) fn scripts_for(&self, level: &crate::match3::Level) -> &ScriptSet {
        if level.is_without_mods
            && let Some(content) = self.built_in_alone()
        {
            return &content.scripts;
        }
        &self.scripts
    }

    /// What that level is played with.
    pub(crate) fn for_level(self: &Rc<Self>, level: &crate::match3::Level) -> Rc<Self> {
        if level.is_without_mods { self.without_mods() } else { self.clone() }
    }

    /// The templates of the daily level that everyone shares.
    pub(crate) fn daily(&self) -> Option<&Campaign> {
        let is_daily = |campaign: &&Campaign| campaign.mode == CampaignMode::Daily;
        self.campaigns.iter().filter(is_daily).find(|campaign| campaign.origin == crate::script::Origin::BuiltIn)
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error)
    }

    /// The problems that bear on every game, as those of a campaign or a theme do not.
    pub(crate) fn script_problems(&self) -> &[Problem] {
        &self.problems[..self.script_problems]
    }

    /// Whether the screens have words in it, the game's own or a mod's.
    pub(crate) fn has_language(&self, lang: Lang) -> bool {
        matches!(lang, Lang::En | Lang::Fr) || self.languages.iter().any(|file| file.lang == lang)
    }

    /// The player's mod that goes by this name, in any letter case.
    pub(crate) fn installed_mod(&self, name: &str) -> Result<&Mod, Problem> {
        let installed = || self.mods.iter().filter(|found| !found.is_on_command_line);
        let by = |field: fn(&Mod) -> &str| {
            installed()
                .filter(|found| composed(field(found)).to_lowercase() == composed(name).to_lowercase())
                .max_by_key(|found| found.is_loaded)
        };
        by(|found| &found.name).or_else(|| by(|found| &found.id)).ok_or_else(|| {
            Problem::new(format!(
                "there is no mod `{name}`{}",
                did_you_mean(name, installed().map(|found| &found.name))
            ))
        })
    }

    /// A package's campaign also answers to its short name, if no other has that.
    pub(crate) fn campaign(&self, id: &str) -> Result<&Campaign, Problem> {
        let id = self.full_campaign_id(campaign::id_of(id))?;
        if let Some(campaign) = self.campaigns.iter().find(|campaign| campaign.id == id) {
            return Ok(campaign);
        }
        if let Some((_, error)) = self.broken.iter().find(|(broken, _)| *broken == id) {
            return Err(error.clone());
        }
        // A mod that is left out whole was not read, and its campaign is most often named after it.
        if let Some(left_out) = self.mods.iter().find(|found| found.id == id && !found.is_loaded)
            && let Some(error) = self.errors().find(|error| left_out.has(error))
        {
            return Err(error.clone());
        }
        let nearest = did_you_mean(&id, self.campaigns.iter().map(|campaign| &campaign.id));
        Err(Problem::new(format!("there is no campaign `{id}`{nearest}")))
    }

    fn full_campaign_id(&self, id: String) -> Result<String, Problem> {
        let all = self.campaigns.iter().map(|campaign| &campaign.id).chain(self.broken.iter().map(|(id, _)| id));
        let mut namesakes: Vec<String> = all.filter(|known| short_id(known) == id).cloned().collect();
        if namesakes.is_empty() || namesakes.contains(&id) {
            Ok(id)
        } else if namesakes.len() == 1 {
            Ok(namesakes.remove(0))
        } else {
            Err(Problem::new(format!("say which `{id}`: `{}`", namesakes.join("` or `"))))
        }
    }

    /// Reads a level file, with the defaults of the `campaign.toml` beside it.
    pub(crate) fn read_level(&self, path: &Path) -> Result<LevelFile, Problem> {
        let folder = package_around(path);
        let package = folder.as_deref().and_then(package_id);
        let mut level = campaign::read_alone(path, package.as_deref(), &self.rulebook);
        if let Err(problem) = &mut level
            && let Some((id, folder)) = package.zip(folder)
            && self.scripts.mods.iter().all(|loaded| loaded.id != id)
        {
            let advice = format!("; its package `{id}` is not loaded, so try `--mods {}`", folder.display());
            problem.cause += &printable(&advice);
        }
        level
    }
}

pub(crate) fn package_id(folder: &Path) -> Option<String> {
    let source = read(&folder.join(MANIFEST)).ok()?;
    let manifest = Manifest::parse(&source).ok()?;
    Some(manifest.id)
}

#[cfg(test)]
impl Content {
    pub(crate) fn built_in() -> Self {
        Self::with_mods(&[])
    }

    /// The embedded content, and these files as if they were in the mods folder.
    pub(crate) fn with_mods(mods: &[(&str, &str)]) -> Self {
        let mut finder = find_built_in(None);
        let name = |path: &str| {
            let depth = if path.starts_with("levels/") { 2 } else { 1 };
            path.split('/').take(depth).collect::<Vec<_>>().join("/")
        };
        for files in mods.chunk_by(|a, b| name(a.0) == name(b.0)) {
            let file = |&(path, text): &(&str, &str)| listing::ListedFile {
                inside: path.into(),
                bytes: Some(text.as_bytes().to_vec().into()),
            };
            let mut listing = listing::Listing { root: PathBuf::new(), files: files.iter().map(file).collect() };
            let name = name(files[0].0);
            if name != files[0].0 {
                listing = listing.split_off(&format!("{name}/"));
            }
            finder.add(&name, Path::new(&name), Ok(listing));
        }
        Self::of(gather(finder, &Default::default(), Vec::new()))
    }
}
