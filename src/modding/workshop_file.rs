//! What the workshop was opened on: a level, a text board or nothing.

use std::path::{Path, PathBuf};

use crate::base::{Problem, Source};
use crate::content::{AnyLevel, Content, is_level_file, read, read_defaults};
use crate::match3::{Layout, Level, Rules};

const SIDE: usize = 9;

pub(crate) struct WorkshopFile {
    pub file: Option<PathBuf>,
    /// Its files as they were read, to tell their changes from those of scripts.
    sources: Vec<Source>,
    /// A board is a level that asks nothing.
    pub level: Level,
}

impl WorkshopFile {
    /// Without a `ruleset`, a level has its own, and a board the first campaign's.
    pub(crate) fn open(file: Option<&Path>, ruleset: Option<&str>, content: &Content) -> Result<Self, Problem> {
        let sources = read_sources(file)?;
        let mut level = match file.filter(|file| is_level_file(file)) {
            Some(file) => match content.read_level(file)? {
                crate::content::LevelFile { level: AnyLevel::Match3(level), .. } => Level::clone(&level),
                maze => return Err(maze.source.whole().error("this is a maze; the workshop is for match-3 boards")),
            },
            None => {
                let rules = content.rulebook.rules(ruleset.unwrap_or_else(|| usual_ruleset(content)))?;
                let drawn = sources.first().map(|source| Layout::read(source, &rules)).transpose()?;
                let layout = drawn.unwrap_or_else(|| Layout::random(SIDE, SIDE));
                Level { bonuses: Default::default(), ..Level::sandbox(layout, rules.ruleset.kinds.clone(), &rules) }
            }
        };
        if let Some(ruleset) = ruleset {
            level.rules = ruleset.to_lowercase();
        }
        Ok(Self { file: file.map(Path::to_owned), sources, level })
    }

    /// It as its files now stand, if they have changed.
    pub(crate) fn reopen(&self, content: &Content) -> Result<Option<Self>, Problem> {
        if read_sources(self.file.as_deref())? == self.sources {
            return Ok(None);
        }
        let is_board = self.level.contract == Default::default() && self.level.moves.is_none();
        let ruleset = if is_board { Some(&*self.level.rules) } else { None };
        Self::open(self.file.as_deref(), ruleset, content).map(Some)
    }

    /// The level's rules, with every bonus there is.
    pub(crate) fn rules(&self, content: &Content) -> Result<Rules, Problem> {
        let mut level = self.level.clone();
        for (_, rule) in content.rulebook.rules(&level.rules)?.all().filter(|(_, rule)| rule.bonus().is_some()) {
            level.with.push(rule.id.to_string());
            level.without.retain(|id| *id != *rule.id);
        }
        content.rulebook.rules_for(&level)
    }
}

/// The file and, for a level, its campaign's defaults.
fn read_sources(file: Option<&Path>) -> Result<Vec<Source>, Problem> {
    let Some(file) = file else { return Ok(Vec::new()) };
    let defaults = if is_level_file(file) { read_defaults(file)? } else { None };
    Ok([read(file)?].into_iter().chain(defaults).collect())
}

/// That of the first match-3 level on the menu.
pub(super) fn usual_ruleset(content: &Content) -> &str {
    let mut levels = content.campaigns.iter().flat_map(|campaign| &campaign.levels);
    let first = levels.find_map(|file| Some(&file.match3()?.rules));
    first.or(content.rulebook.rulesets().next().map(|ruleset| &ruleset.id)).map_or("", String::as_str)
}
