//! Hints. A level has a few, and an attempt that takes more is marked. A lesson's are its solution, and are free.

use super::playing::Session;
use super::recording::FREE_HINTS;
use crate::bot;
use crate::match3::{Game, Outcome, Rules, Turn};
use crate::script::Deadline;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// A good turn, and which of the level's hints this is, from 1.
    Counted(Turn, usize),
    /// The next turn of a lesson's solution.
    Solution(Turn),
    /// The free ones are spent. Asking again takes one more.
    Warning,
    /// The lesson's solution no longer wins from here.
    Astray,
    Nothing,
}

impl Session {
    /// Asking again before the next turn costs nothing.
    pub(crate) fn hint(&mut self) -> Hint {
        let Some(rules) = self.preview_rules() else { return Hint::Nothing };
        match solution(&self.game, rules) {
            Some(turn) => return Hint::Solution(turn.clone()),
            None if self.game.level().is_lesson() && self.recording.turns().len() > 0 => return Hint::Astray,
            None => {}
        }
        let Some(turn) = bot::hint(&self.game, rules) else { return Hint::Nothing };
        let now = self.recording.turns().len();
        let hints = &mut self.recording.hints;
        if hints.last() != Some(&now) {
            if hints.len() == FREE_HINTS && self.warned_at != Some(now) {
                self.warned_at = Some(now);
                return Hint::Warning;
            }
            hints.push(now);
        }
        Hint::Counted(turn, hints.len())
    }

    /// The turn that a level shows before any is played, if it does. It is free.
    pub(crate) fn first_move(&self) -> Option<Turn> {
        let is_shown = self.game.level().shows_first_move && self.recording.turns().len() == 0;
        if is_shown { bot::hint(&self.game, self.preview_rules()?) } else { None }
    }
}

/// The first turn of the shortest end of the level's solution that wins from here.
fn solution<'a>(game: &'a Game, rules: &Rules) -> Option<&'a Turn> {
    let turns = &game.level().solution;
    let _deadline = Deadline::within(bot::HINT_TIME);
    for first in (0..turns.len()).rev() {
        if Deadline::has_passed() {
            break;
        }
        let mut trial = game.clone();
        let is_playable = turns[first..].iter().all(|turn| trial.play(turn, rules, &mut ()).is_ok());
        if is_playable && trial.outcome() == Some(Outcome::Won) {
            return Some(&turns[first]);
        }
    }
    None
}
