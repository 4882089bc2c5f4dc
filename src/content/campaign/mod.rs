//! A campaign is a folder of levels.

mod chapter;
mod front_page;
mod landscape;
mod parsed;
mod rewards;
mod template;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

pub(crate) use self::chapter::Chapter;
use self::chapter::ChapterKeys;
use self::front_page::FrontPageKeys;
pub(crate) use self::front_page::{FrontEntry, FrontPage, SpriteOwner};
pub(crate) use self::landscape::{Daylight, Landscape, Locality};
pub(super) use self::parsed::parse_all;
use self::parsed::{ParsedFolder, ParsedLevel, draw_template};
use self::rewards::RewardKeys;
pub(crate) use self::rewards::{Reward, Rewards};
use super::any_case::keys_of;
use super::level::LevelReader;
use super::listing::is_header;
use super::load_mods::ContentFile;
use super::toml_file::place_of;
use super::{parse_toml, read};
use crate::base::{
    Day, Location, Namespace, Problem, Rng, Source, Text, Translations, composed, did_you_mean, short_id,
};
use crate::match3;
use crate::maze;
use crate::script::{Origin, Rulebook};

#[derive(Clone, Debug)]
pub(crate) struct Campaign {
    /// Its folder's name, in lower case. In a package, `PACKAGE:NAME`, unless it replaces a built-in campaign.
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub origin: Origin,
    /// The id of its package, or else the name of its mod. `None` if it is built in.
    pub mod_id: Option<Arc<str>>,
    /// The built-in campaign that it stands in for.
    pub replaced: Option<ReplacedCampaign>,
    /// Never empty.
    pub levels: Vec<LevelFile>,
    pub mode: CampaignMode,
    /// Its `campaign.toml`.
    defaults: Option<Source>,
    /// In order. Most campaigns have none.
    pub chapters: Vec<Chapter>,
    pub rewards: Option<Rewards>,
    /// What each level past the last multiplies the score to reach by, if a player may go on after a victory.
    pub play_on: Option<f64>,
    pub front_page: FrontPage,
    order: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct ReplacedCampaign {
    pub name: Text,
    /// The mod has no `campaign.toml`, so its author more likely meant to add a level.
    pub seems_accidental: bool,
}

/// What the `mode` key says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CampaignMode {
    #[default]
    Levels,
    /// A level that is played for a score, until it is lost.
    Endless,
    /// Templates that take turns. Its `levels` are one draw of each.
    Daily,
}

#[derive(Clone, Debug)]
pub(crate) struct LevelFile {
    /// The file's name without `.toml`.
    pub stem: String,
    pub source: Source,
    pub level: AnyLevel,
    pub landscape: Landscape,
}

#[derive(Clone, Debug)]
pub(crate) enum AnyLevel {
    Match3(Arc<match3::Level>),
    Maze(Arc<maze::MazeLevel>),
}

impl LevelFile {
    /// `None` for a maze.
    pub(crate) fn match3(&self) -> Option<&Arc<match3::Level>> {
        if let AnyLevel::Match3(level) = &self.level { Some(level) } else { None }
    }
}

impl Campaign {
    /// The template for a day. Of seven, the first is Monday's.
    pub(crate) fn level_of_day(&self, day: Day) -> &LevelFile {
        &self.levels[((day.0 + 3) % self.levels.len() as u64) as usize]
    }

    /// Reads one of its templates again, with other choices.
    pub(crate) fn draw(&self, file: &LevelFile, rulebook: &Rulebook, rng: &mut Rng) -> Result<match3::Level, Problem> {
        let mut reader = level_reader(rulebook);
        reader.enter(Namespace::of(&self.id).0);
        reader.only_warns_of_unknown_ids = self.origin == Origin::BuiltIn;
        let (defaults, source) = draw_template(self.defaults.as_ref(), &file.source, rng)?;
        reader.read(defaults.as_ref(), &source, &file.stem)
    }

    pub(super) fn translate(&mut self, translations: &Translations) {
        if translations.is_empty() {
            return;
        }
        self.name.translate(translations);
        self.about.translate(translations);
        for chapter in &mut self.chapters {
            chapter.name.translate(translations);
        }
        for file in &mut self.levels {
            match &mut file.level {
                AnyLevel::Match3(level) => {
                    let level = Arc::make_mut(level);
                    level.name.translate(translations);
                    level.about.translate(translations);
                }
                AnyLevel::Maze(level) => {
                    let mut design = maze::Design::clone(level);
                    design.name.translate(translations);
                    design.about.translate(translations);
                    if let Ok(translated) = design.try_into() {
                        *level = Arc::new(translated);
                    }
                }
            }
        }
    }
}

/// What `campaign.toml` says of the campaign itself. Its other keys are for the levels.
#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct CampaignKeys {
    name: Option<Text>,
    about: Option<Text>,
    #[serde(default)]
    #[schemars(with = "Option<GameType>", !default)]
    game: GameType,
    /// Its place in the menu.
    order: Option<i64>,
    #[serde(default)]
    #[schemars(!default)]
    mode: CampaignMode,
    /// Its levels name ids and marks as this package's files do.
    package: Option<String>,
    #[serde(default)]
    #[schemars(!default)]
    chapters: Vec<ChapterKeys>,
    rewards: Option<RewardKeys>,
    /// Lets a run go on after its victory: each level asks for this many times the score of the one before.
    #[schemars(with = "Option<f64>")]
    play_on: Option<Spanned<f64>>,
    front_page: Option<FrontPageKeys>,
}

/// What the `game` key says.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum GameType {
    #[default]
    Match3,
    Maze,
}

impl CampaignKeys {
    /// It goes by the order of names, so that a file which is read alone has its chapter's too.
    fn landscape_of(&self, stem: &str) -> Landscape {
        let of_game = self.front_page.as_ref().map(FrontPageKeys::landscape).unwrap_or_default();
        let start = |chapter: &&ChapterKeys| natural_order(&chapter.first_stem());
        let place = natural_order(stem);
        let begun = self.chapters.iter().filter(|chapter| start(chapter) <= place);
        begun.max_by_key(start).map_or(of_game, |chapter| chapter.landscape(of_game))
    }

    fn package(&self, around: Option<&str>) -> Option<String> {
        self.package.as_deref().or(around).map(|id| id.trim().to_lowercase())
    }
}

/// One spelling for a folder's name, however the file system or the player writes it.
pub(super) fn id_of(name: &str) -> String {
    composed(&name.to_lowercase())
}

fn level_reader(rulebook: &Rulebook) -> LevelReader<'_> {
    LevelReader::new(rulebook, keys_of::<CampaignKeys>().to_vec())
}

#[derive(Default)]
pub(super) struct CampaignList {
    /// Those that can be played, in the menu's order.
    pub campaigns: Vec<Campaign>,
    /// Those that cannot, each with its first error.
    pub broken: Vec<(String, Problem)>,
    /// A warning for each built-in campaign that a mod seems to replace on purpose.
    pub replacements: Vec<Problem>,
}

pub(super) fn read_all(folders: Vec<ParsedFolder>, rulebook: &Rulebook, problems: &mut Vec<Problem>) -> CampaignList {
    let mut reader = level_reader(rulebook);
    let mut list = CampaignList::default();
    let mut built_in_names = BTreeMap::<String, Text>::new();
    for folder in folders {
        let name = id_of(&folder.path.file_name().unwrap_or_default().to_string_lossy());
        let place = Location::path(folder.path);
        let ContentFile { origin, package, .. } = folder.first_file;
        let is_built_in = *origin == Origin::BuiltIn;
        let mut replaced = None;
        if !is_built_in && let Some(built_in_name) = built_in_names.get(&name) {
            let has_header = folder.defaults.is_some();
            let warnings = if has_header { &mut list.replacements } else { &mut *problems };
            warnings.push(place.warning(format!(
                "this replaces the built-in campaign `{name}`, with all its levels. To play yours beside it, \
                 rename the folder; to add a level to it, copy the rest of the game's `levels/{name}` here too"
            )));
            replaced = Some(ReplacedCampaign { name: built_in_name.clone(), seems_accidental: !has_header });
        }
        let id = Namespace(package.as_deref()).define(&name, replaced.is_some());
        let mut replaced_order = None;
        if let Some(index) = list.campaigns.iter().position(|known| known.id == id) {
            let namesake = list.campaigns.remove(index);
            if let Origin::Mod(name) = namesake.origin {
                problems.push(place.warning(format!("this campaign replaces the one of the same name in {name}")));
            }
            replaced_order = Some(namesake.order);
        }
        reader.only_warns_of_unknown_ids = is_built_in;
        let read = read_campaign(&id, folder, &mut reader, replaced_order);
        if is_built_in && package.is_none() {
            let shown_name = read.as_ref().map_or_else(|_| Text::plain(&name), |campaign| campaign.name.clone());
            built_in_names.insert(name, shown_name);
        }
        match read {
            Ok(campaign) => list.campaigns.push(Campaign { replaced, ..campaign }),
            Err(errors) => {
                list.broken.insert(0, (id, errors[0].clone()));
                problems.extend(errors);
            }
        }
        problems.append(&mut reader.warnings);
    }
    list.campaigns.sort_by_key(|campaign| campaign.order);
    link_editions(&mut list.campaigns, problems);
    list
}

/// Gives each `edition_of` its full id. A campaign whose game is absent stands alone.
fn link_editions(campaigns: &mut [Campaign], problems: &mut Vec<Problem>) {
    let games = campaigns.iter().filter(|campaign| campaign.front_page.edition_of.is_none());
    let games: Vec<String> = games.map(|game| game.id.clone()).collect();
    for campaign in campaigns {
        let Some(name) = campaign.front_page.edition_of.take() else { continue };
        let find_game = |id: &str| games.iter().find(|game| *game == id).cloned();
        campaign.front_page.edition_of = Namespace::of(&campaign.id).find(&name, find_game);
        if campaign.front_page.edition_of.is_none()
            && let Some(place) = campaign.defaults.as_ref().and_then(|file| place_of("front_page.edition_of", file))
        {
            let nearest = did_you_mean(&name, &games);
            problems.push(place.warning(format!("no game with a front page of its own is called `{name}`{nearest}")));
        }
    }
}

fn read_campaign(
    id: &str,
    folder: ParsedFolder,
    reader: &mut LevelReader,
    replaced_order: Option<i64>,
) -> Result<Campaign, Vec<Problem>> {
    let ParsedFolder { path, first_file, defaults, header, levels: parsed_levels, unreadable: mut errors } = folder;
    let header = header.map_err(|error| vec![error])?;

    reader.enter(header.package(first_file.package.as_deref()).as_deref());

    let mut levels = Vec::new();
    for parsed in parsed_levels {
        match parsed.and_then(|parsed| parsed.read(reader)) {
            Ok(level) => levels.push(level),
            Err(warning) if !warning.is_error => reader.warnings.push(warning),
            Err(error) if errors.contains(&error) => {}
            Err(error) => errors.push(error),
        }
    }
    if levels.is_empty() && errors.is_empty() {
        errors.push(Location::path(path).error("this campaign has no level: add a file such as 1.toml"));
    }
    if let (Some(source), Some(growth)) = (defaults, &header.play_on)
        && !(1.0..=100.0).contains(growth.get_ref())
    {
        errors.push(source.at(growth.span().start).error("`play_on` is what multiplies each target, from 1 to 100"));
    }
    let mut chapters = Vec::new();
    let mut rewards = None;
    let mut front_page = FrontPage::default();
    if let Some(source) = defaults
        && errors.is_empty()
    {
        let stems = Vec::from_iter(levels.iter().map(|level| &*level.stem));
        let mut problems = Vec::new();
        let definitions = &reader.definitions;
        for keys in header.chapters {
            match keys.read(source, &stems, definitions) {
                Ok(chapter) => chapters.push(chapter),
                Err(error) => problems.push(error),
            }
        }
        chapters.sort_by_key(|chapter| chapter.first);
        if let Some(keys) = header.rewards {
            match keys.read(source, definitions) {
                Ok(read) => rewards = Some(read),
                Err(error) => problems.push(error),
            }
        }
        if let Some(keys) = header.front_page {
            front_page = keys.read(source, definitions, &mut problems);
        }
        for problem in problems {
            if let Err(error) = reader.report_unknown_id(problem) {
                errors.push(error);
            }
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let mod_id = match &first_file.origin {
        Origin::BuiltIn => None,
        Origin::Mod(name) => Some(first_file.package.clone().unwrap_or_else(|| name.clone())),
    };
    Ok(Campaign {
        id: id.into(),
        name: header.name.filter(|name| !name.is_empty()).unwrap_or_else(|| Text::plain(short_id(id))),
        about: header.about.unwrap_or_default(),
        origin: first_file.origin.clone(),
        mod_id,
        replaced: None,
        levels,
        mode: header.mode,
        defaults: defaults.cloned(),
        chapters,
        rewards,
        play_on: header.play_on.map(Spanned::into_inner),
        front_page,
        order: header.order.or(replaced_order).unwrap_or(i64::MAX),
    })
}

pub(super) fn read_alone(path: &Path, package: Option<&str>, rulebook: &Rulebook) -> Result<LevelFile, Problem> {
    let source = read(path)?;
    if is_header(path) {
        return Err(source.whole().error("this describes a campaign; give the campaign's name, or one of its levels"));
    }
    let defaults = read_defaults(path)?;
    let header: CampaignKeys = parse_toml(defaults.as_ref().unwrap_or(&source))?;
    let mut reader = level_reader(rulebook);
    reader.enter(header.package(package).as_deref());
    ParsedLevel::of(&header, defaults.as_ref(), &source)?.read(&mut reader)
}

/// The `campaign.toml` beside a level's file, if there is one.
pub(crate) fn read_defaults(level: &Path) -> Result<Option<Source>, Problem> {
    let siblings = std::fs::read_dir(level.with_file_name(".")).into_iter().flatten().flatten();
    let mut siblings = siblings.map(|entry| level.with_file_name(entry.file_name()));
    siblings.find(|path| is_header(path) && path.is_file()).as_deref().map(read).transpose()
}

/// A key under which `2` sorts before `10`: each run of digits is padded to one width.
fn natural_order(name: &str) -> Vec<u8> {
    const WIDTH: usize = 20;
    let name = name.to_lowercase();
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + WIDTH.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
