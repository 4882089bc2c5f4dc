//! What bots do with counters that buy bonuses.

use super::Bot;
use super::evaluate::{Evaluator, price_of, shortfall};
use crate::base::Rng;
use crate::match3::{Game, Rules, ScriptFailure, Turn};

/// How many aims of each bonus are weighed.
const AIMS: usize = 12;
/// What one more move is worth, as a share of a line of the contract.
const WORTH_OF_A_MOVE: f64 = 0.04;

/// Each bonus that has a cost and can be paid for, aimed that many times at random.
pub(super) fn priced_bonuses(aims: usize, game: &Game, rules: &Rules, rng: &mut Rng) -> Vec<Turn> {
    let mut turns = game.legal_turns(rules).draw_bonuses(aims, rng);
    turns.retain(|turn| price_of(turn, rules) > 0);
    turns
}

/// A bonus takes no move, so one that can be paid for is used as soon as it helps: the best for its price.
/// `Random` takes any that is accepted.
pub(super) fn on_a_bonus(bot: Bot, game: &Game, rules: &Rules, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
    let mut turns = priced_bonuses(if bot == Bot::Random { 1 } else { AIMS }, game, rules, rng);
    if turns.is_empty() {
        return Ok(None);
    }
    rng.shuffle(&mut turns);
    let evaluator = Evaluator::new(game, rules)?;
    let moves = |game: &Game| f64::from(game.status().moves_left.unwrap_or(0));
    let mut best = None;
    let mut harmless = None;
    for turn in turns {
        let Some(after) = evaluator.first_wave(game, &turn, rng)? else { continue };
        // One that pays itself back could be used for ever, so it must do some good.
        let is_spent = means(&after.game, &turn, rules) < means(game, &turn, rules);
        if bot == Bot::Random && is_spent {
            return Ok(Some(turn));
        }
        let gain = shortfall(game) - after.shortfall() + (moves(&after.game) - moves(game)) * WORTH_OF_A_MOVE;
        let value = gain / after.price as f64;
        if value > 0.0 && best.as_ref().is_none_or(|&(most, _)| value > most) {
            best = Some((value, turn));
        } else if is_spent && shortfall(&after.game) <= shortfall(game) && after.game.loss().is_none() {
            harmless = Some(turn);
        }
    }
    // What a shield or a cure does shows in no contract. With nothing dearer to save for, it is worth a try.
    let is_saving =
        rules.bonuses().any(|(id, ..)| game.status().stock_of(id) != Some(0) && game.check_means(id, rules).is_err());
    Ok(best.map(|(_, turn)| turn).or(if is_saving { None } else { harmless }))
}

/// What the counters that a turn is paid from add up to.
fn means(game: &Game, turn: &Turn, rules: &Rules) -> i128 {
    rules.cost_of(turn).iter().map(|&(counter, _)| i128::from(game.counter(counter, rules))).sum()
}
