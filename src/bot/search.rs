//! The strongest bot: it draws up short plans, and races them against each other on forks.
//!
//! Every plan is played out with random refills. The worse half is dropped, the rest are played twice as often, and
//! so on until one is left: most of the effort goes to telling good plans apart.

use super::evaluate::{Evaluator, TrialResult, weighted_shortfall};
use super::rate_turns;
use crate::base::Rng;
use crate::match3::{Game, Outcome, Pos, Rules, ScriptFailure, Turn};

/// How many plans of each sort enter the race.
const BEST_SWAPS: usize = 24;
const DEEP_SWAPS: usize = 16;
const SET_UPS: usize = 8;
const AIMS: usize = 16;
/// How many free swaps are looked at for a set-up.
const QUIET_SWAPS: usize = 500;
/// What a special on the board is worth, in average moves.
const SPECIAL: f64 = 0.6;
/// The most moves over which the rest of a contract is spread, to give the worth of an average one.
const HORIZON: u32 = 30;

struct Plan {
    turns: Vec<Turn>,
    gain: f64,
    trials: u32,
}

pub(super) fn choose(game: &Game, rules: &Rules, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
    let mut searcher = Searcher { game, rules, evaluator: Evaluator::new(game, rules)?, rng };
    // A bonus costs no move, so it is kept until the contract shows what it is needed for.
    let status = game.status();
    if status.moves_left.is_none_or(|left| left <= status.moves_made.max(1)) {
        let bonuses = searcher.bonuses();
        if let Some(plan) = searcher.race(bonuses)?.filter(|plan| plan.gain > 0.0) {
            return Ok(plan.turns.into_iter().next());
        }
    }
    let mut plans = searcher.swaps()?;
    if status.moves_left != Some(1) {
        plans.extend(searcher.set_ups()?);
    }
    if plans.is_empty() {
        plans = searcher.bonuses();
    }
    Ok(searcher.race(plans)?.and_then(|plan| plan.turns.into_iter().next()))
}

struct Searcher<'a> {
    game: &'a Game,
    rules: &'a Rules,
    evaluator: Evaluator<'a>,
    rng: &'a mut Rng,
}

impl Searcher<'_> {
    /// The swaps with the best first waves, and the deepest of the others, which stir most of the board.
    fn swaps(&mut self) -> Result<Vec<Vec<Turn>>, ScriptFailure> {
        let mut rated = rate_turns(None, self.game, self.rules, self.rng)?;
        rated.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let best = BEST_SWAPS.min(rated.len());
        rated[best..].sort_by_key(|(_, turn)| -turn.ends()[1].row);
        Ok(rated.into_iter().take(BEST_SWAPS + DEEP_SWAPS).map(|(_, turn)| vec![turn]).collect())
    }

    /// A swap that fires nothing, and then the figure that it makes possible.
    fn set_ups(&mut self) -> Result<Vec<Vec<Turn>>, ScriptFailure> {
        let mut turns = self.game.legal_turns(self.rules);
        let mut rated = Vec::new();
        for _ in 0..QUIET_SWAPS {
            let Some(first) = turns.draw_free(self.rng)? else { break };
            if turns.is_sure(&first) {
                continue;
            }
            let Some(TrialResult { game: ready, .. }) = self.evaluator.first_wave(self.game, &first, self.rng)? else {
                continue;
            };
            let is_near = |second: &Turn| {
                let Pos { row, col } = second.ends()[0] - first.ends()[0];
                row.abs().max(col.abs()) <= 4
            };
            let opened = ready.legal_turns(self.rules);
            for second in opened.sure().filter(is_near).filter(|second| !turns.is_sure(second) || touch(&first, second))
            {
                if let Some(after) = self.evaluator.first_wave(&ready, &second, self.rng)? {
                    rated.push((after.shortfall(), vec![first.clone(), second]));
                }
            }
        }
        rated.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        Ok(rated.into_iter().take(SET_UPS).map(|(_, turns)| turns).collect())
    }

    fn bonuses(&mut self) -> Vec<Vec<Turn>> {
        self.game.legal_turns(self.rules).draw_bonuses(AIMS, self.rng).into_iter().map(|turn| vec![turn]).collect()
    }

    fn race(&mut self, plans: Vec<Vec<Turn>>) -> Result<Option<Plan>, ScriptFailure> {
        let mut plans: Vec<Plan> = plans.into_iter().map(|turns| Plan { turns, gain: 0.0, trials: 0 }).collect();
        for trials in (0..).map(|round| 2 << round) {
            let mut playable = Vec::new();
            for mut plan in plans {
                while plan.trials < trials
                    && let Some(gain) = self.play_out(&plan.turns)?
                {
                    plan.gain += gain;
                    plan.trials += 1;
                }
                if plan.trials == trials {
                    playable.push(plan);
                }
            }
            plans = playable;
            plans.sort_by(|a, b| b.gain.total_cmp(&a.gain));
            plans.truncate(plans.len().div_ceil(2));
            if plans.len() <= 1 {
                break;
            }
        }
        Ok(plans.pop())
    }

    /// What a plan gains for each of its turns, in one possible future. None if it is refused.
    fn play_out(&mut self, turns: &[Turn]) -> Result<Option<f64>, ScriptFailure> {
        let mut latest: Option<TrialResult> = None;
        for turn in turns {
            let game = latest.as_ref().map_or(self.game, |trial| &trial.game);
            let Some(trial) = self.evaluator.whole_turn(game, turn, self.rng)? else { return Ok(None) };
            latest = Some(trial);
        }
        Ok(latest.map(|trial| self.gain(&trial) / turns.len() as f64))
    }

    fn gain(&self, trial: &TrialResult) -> f64 {
        let left = weighted_shortfall(self.game);
        let moves = self.game.status().moves_left.map_or(HORIZON, |left| left.clamp(1, HORIZON));
        let average_move = left.abs() / f64::from(moves);
        let specials = |game: &Game| game.board().specials().len() as f64;
        match trial.game.outcome() {
            Some(Outcome::Won) => 2.0 * left,
            Some(_) => left - trial.weighted_shortfall(),
            None => {
                left - trial.weighted_shortfall()
                    + (specials(&trial.game) - specials(self.game)) * SPECIAL * average_move
            }
        }
    }
}

/// Whether two swaps lie on one row or column, so that the first may lengthen the second's line.
fn touch(first: &Turn, second: &Turn) -> bool {
    first.ends().iter().any(|a| second.ends().iter().any(|b| a.row == b.row || a.col == b.col))
}
