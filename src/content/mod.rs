//! Finds and decodes files: scripts, levels, campaigns and boards.

mod campaign;
mod decode;
mod file_type;
mod home;
mod level;
mod maze_level;
mod paths;
mod toml_file;
mod walk;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use campaign::{AnyLevel, Campaign, LevelFile, read_defaults};
pub(crate) use decode::{read, read_stream, read_up_to};
use file_type::FileType;
pub(crate) use file_type::{is_header, is_level_file, is_mod};
pub(crate) use home::Home;
pub(crate) use level::read_kinds;
pub(crate) use maze_level::read_maze_level;
pub(crate) use paths::{ContentPaths, Mod};
pub(crate) use toml_file::{HexColour, parse_toml};
use walk::ContentFile;
pub(crate) use walk::files_under;

use crate::base::{Problem, Source, did_you_mean};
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
    /// Every error and warning. Whatever had an error is left out.
    pub problems: Vec<Problem>,
    /// How many of the problems, from the first, are about scripts or finding them.
    script_problems: usize,
    /// The campaigns that are left out, each with its first error.
    broken: Vec<(String, Problem)>,
    spare: OnceCell<Rulebook>,
}

impl Content {
    pub(crate) fn load(paths: &ContentPaths) -> Self {
        let folder = paths.content_folder();
        let (files, mods, problems) = paths.gather(folder.as_deref());
        Self { paths: paths.clone(), folder, mods, ..Self::of(&files, problems) }
    }

    fn of(files: &[ContentFile], mut problems: Vec<Problem>) -> Self {
        let (mut scripts, mut themes, mut theme_problems) = (ScriptSet::default(), Vec::new(), Vec::new());
        for ContentFile { file_type, origin, source } in files {
            match (file_type, source.clone()) {
                (&FileType::Script { is_helper }, Ok(source)) => {
                    scripts.files.push(ScriptFile { source, origin: origin.clone(), is_helper });
                }
                (FileType::Script { .. }, Err(problem)) => problems.push(problem),
                (FileType::Theme, Ok(source)) => themes.push(source),
                (FileType::Theme, Err(problem)) => theme_problems.push(problem),
                (FileType::Level { .. }, _) => {}
            }
        }
        let scripts = Arc::new(scripts);
        let rulebook = Rulebook::load(&scripts);
        problems.extend_from_slice(&rulebook.problems);
        let script_problems = problems.len();
        let (campaigns, broken) = campaign::read_all(files, &rulebook, &mut problems);
        problems.extend(theme_problems);
        let (paths, folder, mods, spare) = Default::default();
        Self { paths, folder, mods, scripts, rulebook, campaigns, themes, problems, script_problems, broken, spare }
    }

    /// The same scripts in a Lua state of their own, for boards that the player never sees.
    pub(crate) fn preview_rulebook(&self) -> &Rulebook {
        self.spare.get_or_init(|| self.rulebook.load_again(&self.scripts))
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error)
    }

    /// The problems that bear on every game, as those of a campaign or a theme do not.
    pub(crate) fn script_problems(&self) -> &[Problem] {
        &self.problems[..self.script_problems]
    }

    pub(crate) fn campaign(&self, id: &str) -> Result<&Campaign, Problem> {
        let id = campaign::id_of(id);
        self.campaigns.iter().find(|campaign| campaign.id == id).ok_or_else(|| {
            let nearest = did_you_mean(&id, self.campaigns.iter().map(|campaign| &campaign.id));
            let unknown = || Problem::new(format!("there is no campaign `{id}`{nearest}"));
            self.broken.iter().find(|(broken, _)| *broken == id).map_or_else(unknown, |(_, error)| error.clone())
        })
    }

    /// Reads a level file, with the defaults of the `campaign.toml` beside it.
    pub(crate) fn read_level(&self, path: &Path) -> Result<LevelFile, Problem> {
        campaign::read_alone(path, &self.rulebook)
    }
}

#[cfg(test)]
impl Content {
    pub(crate) fn built_in() -> Self {
        Self::with_mods(&[])
    }

    /// The embedded content, and these files as if they were in the mods folder.
    pub(crate) fn with_mods(mods: &[(&str, &str)]) -> Self {
        let mod_file = |&(path, text): &(&str, &str)| {
            let origin = crate::script::Origin::Mod(paths::mod_name(path).into());
            Some(ContentFile {
                file_type: FileType::of(Path::new(path), path)?,
                origin,
                source: Ok(Source::new(path, text)),
            })
        };
        let files: Vec<ContentFile> = walk::embedded().into_iter().chain(mods.iter().filter_map(mod_file)).collect();
        Self::of(&files, Vec::new())
    }
}
