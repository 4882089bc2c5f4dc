//! Players made of code. They play any ruleset through the same call as a person, and try their ideas on forks,
//! so they never see the coming items, nor those that a tile hides.

mod evaluate;
mod fairness;
mod search;
mod shopping;
mod simulation;
mod spending;
mod stats;

use std::time::Duration;

use evaluate::Evaluator;
pub(crate) use fairness::with_fair_limits;
pub(crate) use shopping::Shopper;
pub(crate) use simulation::{Simulation, play_out, thread_pool};
pub(crate) use stats::{Histogram, Stats, StatsCollector};

use crate::base::Rng;
use crate::match3::{Game, Rules, ScriptFailure, Turn};
use crate::script::Deadline;

/// How long a hint may take.
pub(crate) const HINT_TIME: Duration = Duration::from_millis(300);
const MOST_TURNS_FOR_A_HINT: usize = 1000;
const MOST_GUESSES: usize = 1000;

/// All but `Random` first build any figure that the contract asks for: `Casual`, on one turn in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bot {
    /// Any swap that fires something.
    Random,
    /// The best of eight such swaps.
    Casual,
    /// The best of them all.
    Greedy,
    /// Looks ahead, sets figures up, and uses bonuses.
    Search,
}

impl Bot {
    pub(crate) const ALL: [Self; 4] = [Self::Random, Self::Casual, Self::Greedy, Self::Search];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Casual => "casual",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }

    /// The turn that it would play, or None if it has none. Where items are hidden it may be a guess, and be refused.
    /// `rules` should have a Lua state of their own.
    pub(crate) fn choose(self, game: &Game, rules: &Rules, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
        let game = &*game.as_seen();
        if rules.has_priced_bonus()
            && let Some(turn) = spending::on_a_bonus(self, game, rules, rng)?
        {
            return Ok(Some(turn));
        }
        if self != Self::Random
            && let Some(turn) = build(game, rules)
            && (self != Self::Casual || rng.below(2) == 0)
        {
            return Ok(Some(turn));
        }
        let turn = match self {
            Self::Random => game.legal_turns(rules).draw_firing(rng)?,
            Self::Casual => best_of(Some(8), game, rules, rng)?,
            Self::Greedy => best_of(None, game, rules, rng)?,
            Self::Search => search::choose(game, rules, rng)?,
        };
        if turn.is_some() { Ok(turn) } else { last_resort(game, rules, rng) }
    }

    /// The same, but a turn that is refused, which costs a player nothing, makes way for another.
    pub(crate) fn choose_until_accepted(
        self,
        game: &Game,
        rules: &Rules,
        rng: &mut Rng,
    ) -> Result<Option<Turn>, ScriptFailure> {
        for _ in 0..MOST_GUESSES {
            let Some(turn) = self.choose(game, rules, rng)? else { break };
            if game.clone().accepts(&turn, rules)? {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }
}

/// With nothing in sight that fires: any free swap, a guess at what is hidden, or any bonus that must be paid for.
fn last_resort(game: &Game, rules: &Rules, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
    let mut turns = game.legal_turns(rules);
    if let Some(turn) = turns.draw_free(rng)? {
        return Ok(Some(turn));
    }
    let mut others = turns.guesses()?;
    if others.is_empty() && rules.has_priced_bonus() {
        others = spending::priced_bonuses(1, game, rules, rng);
    }
    Ok(if others.is_empty() { None } else { Some(others.swap_remove(rng.below(others.len()))) })
}

/// A good turn to show a player: the best found in the time. A script that fails only makes the hint worse.
pub(crate) fn hint(game: &Game, rules: &Rules) -> Option<Turn> {
    let rng = &mut Rng::new(game.status().moves_made.into());
    let _deadline = Deadline::within(HINT_TIME);
    let game = &*game.as_seen();
    if let Some(turn) = build(game, rules) {
        return Some(turn);
    }
    if rules.has_priced_bonus()
        && let Ok(Some(turn)) = spending::on_a_bonus(Bot::Greedy, game, rules, rng)
    {
        return Some(turn);
    }
    let mut turns = game.legal_turns(rules);
    let mut best = None;
    let mut fallback = turns.sure().next();
    let evaluator = Evaluator::new(game, rules);
    for _ in 0..MOST_TURNS_FOR_A_HINT {
        if Deadline::has_passed() {
            break;
        }
        let Ok(Some(turn)) = turns.draw_firing(rng) else { break };
        fallback.get_or_insert_with(|| turn.clone());
        let Ok(evaluator) = &evaluator else { continue };
        let Ok(Some(after)) = evaluator.first_wave(game, &turn, rng) else { continue };
        let left = after.shortfall();
        if best.as_ref().is_none_or(|&(least, _)| left < least) {
            best = Some((left, turn));
        }
    }
    best.map(|(_, turn)| turn).or(fallback).or_else(|| turns.draw_quiet())
}

/// The next turn toward a figure that the contract asks for.
fn build(game: &Game, rules: &Rules) -> Option<Turn> {
    game.construction(rules)?.into_iter().next()
}

/// Of that many firing turns drawn at random, or of all, the one whose first wave does most for the contract.
fn best_of(count: Option<usize>, game: &Game, rules: &Rules, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
    let rated = rate_turns(count, game, rules, rng)?;
    Ok(rated.into_iter().min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, turn)| turn))
}

/// Up to that many firing turns, or all, in random order, each with the shortfall that its first wave leaves.
fn rate_turns(
    count: Option<usize>,
    game: &Game,
    rules: &Rules,
    rng: &mut Rng,
) -> Result<Vec<(f64, Turn)>, ScriptFailure> {
    let mut turns = game.legal_turns(rules);
    let evaluator = Evaluator::new(game, rules)?;
    let mut rated = Vec::new();
    while count.is_none_or(|count| rated.len() < count)
        && let Some(turn) = turns.draw_firing(rng)?
    {
        if let Some(after) = evaluator.first_wave(game, &turn, rng)? {
            rated.push((after.shortfall(), turn));
        }
    }
    Ok(rated)
}
