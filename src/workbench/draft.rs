//! What the workshop was opened on: a level, a text board or nothing.

use std::path::{Path, PathBuf};

use crate::base::{Problem, Source};
use crate::content::{AnyLevel, Content, is_level_file, read};
use crate::match3::{Layout, Level, Rules};

const SIDE: usize = 9;

pub(crate) struct Draft {
    pub file: Option<PathBuf>,
    /// The file as it was read, to tell its own changes from those of scripts.
    source: Option<Source>,
    /// A board is a level that asks nothing.
    pub level: Level,
}

impl Draft {
    /// Without a `ruleset`, a level has its own, and a board the first campaign's.
    pub(crate) fn open(file: Option<&Path>, ruleset: Option<&str>, content: &Content) -> Result<Self, Problem> {
        let source = file.map(read).transpose()?;
        let mut level = match file.filter(|file| is_level_file(file)) {
            Some(file) => match content.read_level(file)? {
                crate::content::LevelFile { level: AnyLevel::Match3(level), .. } => Level::clone(&level),
                maze => return Err(maze.source.whole().error("this is a maze; the workshop is for match-3 boards")),
            },
            None => {
                let rules = content.book.rules(ruleset.unwrap_or_else(|| usual_ruleset(content)))?;
                let drawn = source.as_ref().map(|source| Layout::read(source, &rules)).transpose()?;
                let layout = drawn.unwrap_or_else(|| Layout::random(SIDE, SIDE));
                Level { bonuses: Default::default(), ..Level::sandbox(layout, Level::default_kinds(), &rules) }
            }
        };
        if let Some(ruleset) = ruleset {
            level.rules = ruleset.to_lowercase();
        }
        Ok(Self { file: file.map(Path::to_owned), source, level })
    }

    /// The draft as its file now stands, if that has changed.
    pub(crate) fn reopen(&self, content: &Content) -> Result<Option<Self>, Problem> {
        if self.file.as_deref().map(read).transpose()? == self.source {
            return Ok(None);
        }
        let is_board = self.level.contract == Default::default() && self.level.moves.is_none();
        Self::open(self.file.as_deref(), is_board.then_some(&self.level.rules), content).map(Some)
    }

    /// The level's rules, with every bonus there is.
    pub(crate) fn rules(&self, content: &Content) -> Result<Rules, Problem> {
        let mut level = self.level.clone();
        for (_, rule) in content.book.rules(&level.rules)?.all().filter(|(_, rule)| rule.bonus().is_some()) {
            level.with.push(rule.id.to_string());
            level.without.retain(|id| *id != *rule.id);
        }
        content.book.rules_for(&level)
    }
}

/// That of the first match-3 level on the menu.
pub(super) fn usual_ruleset(content: &Content) -> &str {
    let mut levels = content.campaigns.iter().flat_map(|campaign| &campaign.levels);
    let first =
        levels.find_map(|file| if let AnyLevel::Match3(level) = &file.level { Some(&level.rules) } else { None });
    first.or(content.book.rulesets().next().map(|ruleset| &ruleset.id)).map_or("", String::as_str)
}
