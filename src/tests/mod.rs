//! Tests that cross layers: scripts, levels and the engine together, on boards written as text.

mod api;
mod arcade;
mod bots;
mod call_cache;
mod cells;
mod chapters;
mod endless;
mod finale;
mod garden;
mod hints;
mod ledger;
mod levels;
mod libraries;
mod limits;
mod loading;
mod obstacles;
mod prices;
mod properties;
mod relics;
mod specifications;
mod swaps;
mod turns;

use std::sync::Arc;

use crate::base::Source;
use crate::content::{AnyLevel, Content};
use crate::match3::{EventLog, Game, Kind, Layout, Level, Refusal, RuleId, Rules, TurnError, Wave};

/// A game on a board whose rows are parted by spaces. Filler enters in place of items, so results hold no chance.
struct TestGame {
    game: Game,
    rules: Rules,
}

impl TestGame {
    fn new(ruleset: &str, board: &str) -> Self {
        Self::modded("", ruleset, board)
    }

    fn modded(script: &str, ruleset: &str, board: &str) -> Self {
        Self::with(script, ruleset, board, |_| ())
    }

    fn with(script: &str, ruleset: &str, board: &str, adapt: impl FnOnce(&mut Level)) -> Self {
        let rules = sound(&[("mod.lua", script)]).rulebook.rules(ruleset).unwrap();
        let layout = Layout::read(&Source::new("board", &board.replace(' ', "\n")), &rules).unwrap();
        let mut level = Level { refill: false, ..Level::sandbox(layout, Level::default_kinds(), &rules) };
        adapt(&mut level);
        Self { game: Game::as_drawn(&Arc::new(level), &rules, 1).unwrap(), rules }
    }

    /// A level with no refill, written as that package's own are.
    fn in_package(package: &str, keys: &str, board: &str) -> Self {
        let level = format!("moves = 20\nrefill = false\nboard = '''{}'''\n{keys}", board.replace(' ', "\n"));
        let header = format!("package = '{package}'\nrules = 'garden'");
        let content = sound(&[("levels/trial/1.toml", &level), ("levels/trial/campaign.toml", &header)]);
        let level = levels_of(&content, "trial").remove(0);
        let rules = content.rulebook.rules_for(&level).unwrap();
        Self { game: Game::as_drawn(&level, &rules, 1).unwrap(), rules }
    }

    /// A level with no refill, under the `ece` rules and with a score out of reach unless its keys say otherwise.
    fn of_level(script: &str, keys: &str, board: &str) -> Self {
        let level = format!("board = '''{}'''\n{keys}", board.replace(' ', "\n"));
        let defaults = "rules = 'ece'\nmoves = 20\nrefill = false\ncontract.score = 9999";
        let content = sound(&[("mod.lua", script), ("levels/a/1.toml", &level), ("levels/a/campaign.toml", defaults)]);
        let level = levels_of(&content, "a").remove(0);
        let rules = content.rulebook.rules_for(&level).unwrap();
        Self { game: Game::as_drawn(&level, &rules, 1).unwrap(), rules }
    }

    /// Why a turn is refused, which must cost nothing.
    #[track_caller]
    fn refusal(&mut self, turn: &str) -> Refusal {
        let before = self.game.snapshot(&self.rules);
        let Err(TurnError::Refused(refusal)) = self.game.play(&turn.parse().unwrap(), &self.rules, &mut ()) else {
            panic!("{turn} was not refused");
        };
        assert_eq!(self.game.snapshot(&self.rules), before, "{turn} cost something");
        refusal
    }

    fn id(&self, id: &str) -> RuleId {
        self.rules.find(id).unwrap()
    }

    fn counter(&self, id: &str) -> i64 {
        self.game.counters().get(id).copied().unwrap_or(0)
    }

    fn attempt(&mut self, turn: &str) -> Result<EventLog, TurnError> {
        self.game.attempt(&turn.parse().unwrap(), &self.rules)
    }

    /// Plays a turn or, given none, settles the board.
    fn play(&mut self, turn: &str) -> Vec<Wave> {
        let mut log = EventLog::default();
        if turn.is_empty() {
            self.game.resolve(None, &self.rules, &mut log).unwrap();
        } else {
            log = self.attempt(turn).unwrap();
        }
        log.waves().map(|(wave, _)| wave.clone()).collect()
    }

    fn fired(&self, wave: &Wave) -> String {
        wave.firings.iter().map(|firing| &*self.rules[firing.rule].id).collect::<Vec<_>>().join(" ")
    }

    /// The board, with `x` on what a wave took.
    fn taken(&self, wave: &Wave) -> String {
        let marks: Vec<char> =
            self.game.board().positions().map(|pos| if wave.cleared.has(pos) { 'x' } else { '.' }).collect();
        marks.chunks(self.game.board().cols()).map(String::from_iter).collect::<Vec<_>>().join(" ")
    }

    fn placed(&self, wave: &Wave) -> String {
        wave.placed
            .iter()
            .map(|(at, item)| format!("{} at {at}", item.text(&self.rules)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn board(&self) -> String {
        self.game.board().text(&self.rules).join(" ")
    }
}

fn sound(mods: &[(&str, &str)]) -> Content {
    let content = Content::with_mods(mods);
    assert_eq!(content.problems, []);
    content
}

fn messages(content: &Content) -> Vec<String> {
    content.problems.iter().map(ToString::to_string).collect()
}

fn kind(letter: char) -> Kind {
    Kind::from_letter(letter).unwrap()
}

fn levels_of(content: &Content, campaign: &str) -> Vec<Arc<Level>> {
    let level = |file: &crate::content::LevelFile| match &file.level {
        AnyLevel::Match3(level) => level.clone(),
        AnyLevel::Maze(_) => panic!("{campaign} is a maze"),
    };
    content.campaign(campaign).unwrap().levels.iter().map(level).collect()
}

/// Read as the test runs, so that an edit to the file recompiles nothing.
pub(crate) fn read_from_checkout(path: &str) -> String {
    std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}
