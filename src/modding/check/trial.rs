//! A level played by a bot with moves to spare, to see which lines of its contract come to a halt.

use std::sync::Arc;

use crate::base::Rng;
use crate::bot::Bot;
use crate::match3::{Game, Goal, Level, Observer, Outcome, Rules, Target, TurnError, TurnExtent};
use crate::script::Deadline;

/// A trial has this many moves, or twice the level's if that is more.
const FEWEST_MOVES: u32 = 200;

pub(super) struct Trial {
    pub opening: Game,
    pub end: Game,
    /// For each line of the contract.
    progress: Vec<LineProgress>,
}

#[derive(Clone, Copy, Default)]
struct LineProgress {
    best: u64,
    /// The move that made `best`.
    last_gain: u32,
    /// For a tile: the most that were ever removed and on the board together.
    tiles_seen: u64,
}

struct WithoutFinale;

impl Observer for WithoutFinale {
    fn extent(&self) -> TurnExtent {
        TurnExtent::WithoutFinale
    }
}

impl Trial {
    /// Plays until the `watched` lines are filled, or the game ends. None if a script fails, or time runs out.
    pub(super) fn play(level: &Level, rules: &Rules, seed: u64, watched: &[Target]) -> Option<Self> {
        let moves = level.moves.unwrap_or(0).saturating_mul(2).clamp(FEWEST_MOVES, Level::MOST);
        let level = Arc::new(Level { moves: Some(moves), ..level.clone() });
        let (opening, _) = Game::start(&level, rules, seed).ok()?;
        let progress = vec![LineProgress::default(); opening.status().goals.len()];
        let mut trial = Self { end: opening.clone(), opening, progress };
        let mut rng = Rng::new(!seed);
        trial.note_progress();
        // Scripts can give moves without end.
        for _ in 0..2 * moves {
            let is_filled = watched.iter().all(|&target| trial.end.status().needed(target) == 0);
            if is_filled || trial.end.outcome().is_some() {
                break;
            }
            if Deadline::has_passed() {
                return None;
            }
            let Some(turn) = Bot::Casual.choose(&trial.end, rules, &mut rng).ok()? else { break };
            if let Err(TurnError::Failed(_)) = trial.end.play(&turn, rules, &mut WithoutFinale) {
                return None;
            }
            trial.note_progress();
        }
        Some(trial)
    }

    fn note_progress(&mut self) {
        let status = self.end.status();
        for (goal, line) in status.goals.iter().zip(&mut self.progress) {
            if goal.done > line.best {
                line.best = goal.done;
                line.last_gain = status.moves_made;
            }
            if let Target::Tile(tile) = goal.target {
                line.tiles_seen = line.tiles_seen.max(goal.done + self.end.board().tiles_of(tile).count() as u64);
            }
        }
    }

    fn line(&self, goal: Goal) -> LineProgress {
        let nth = self.end.status().goals.iter().position(|known| known.target == goal.target);
        nth.map_or_else(LineProgress::default, |nth| self.progress[nth])
    }

    /// The furthest that a line came.
    pub(super) fn best(&self, goal: Goal) -> u64 {
        self.line(goal).best
    }

    pub(super) fn tiles_seen(&self, goal: Goal) -> u64 {
        self.line(goal).tiles_seen
    }

    /// Whether the game ran its whole length, and the line stood still, unfilled, for the second half of it.
    pub(super) fn has_stalled(&self, goal: Goal) -> bool {
        let moves_made = self.end.status().moves_made;
        let line = self.line(goal);
        line.best < goal.asked && moves_made >= FEWEST_MOVES && line.last_gain <= moves_made / 2
    }

    /// Whether the bot found no move, with moves left.
    pub(super) fn is_stuck(&self) -> bool {
        let has_moves_to_make = self.end.status().moves_made < FEWEST_MOVES;
        self.end.outcome().map_or(has_moves_to_make, |outcome| outcome == Outcome::Stuck)
    }
}
