//! What a firing earns: its own points, and then every `add`, every `points` and every `times` of the adjustments.

use super::{Amount, Detail, GameState, Points, RuleId, Rules, ScriptFailure, Trigger};

/// The points that a trigger earns, and whether a script set or changed them.
#[inline]
pub(super) fn score(trigger: Trigger, state: &mut Box<GameState>, rules: &Rules) -> Result<(u32, bool), ScriptFailure> {
    let rule = trigger.info.rule;
    let by_default = trigger.info.taken.unwrap_or(0);
    let set = match (trigger.info.detail, rules[rule].points.first()) {
        (Detail::AfterTurn { .. }, _) => return Ok((by_default, false)),
        (Detail::Fire, _) | (_, None) => None,
        (_, Some(&Points::Fixed(points))) => Some(points),
        (_, Some(&Points::Scripted(callback))) => {
            Some(rules.scripts.points(callback, state, trigger, None).map_err(ScriptFailure::of(rule, callback))?)
        }
    };
    let mut points = set.unwrap_or(by_default);
    if !rules.active.adjustments.is_empty() {
        points = adjusted(points, trigger, state, rules)?;
    }
    Ok((points, set.is_some() || points != by_default))
}

fn adjusted(base: u32, trigger: Trigger, state: &mut Box<GameState>, rules: &Rules) -> Result<u32, ScriptFailure> {
    let adjustments = &rules.active.adjustments;
    let mut sum = f64::from(base);
    for &(rule, adjustment) in adjustments {
        sum += amount_of(adjustment.add, rule, trigger, state, rules)?.unwrap_or(0.0);
    }
    for &(rule, adjustment) in adjustments {
        if let Some(callback) = adjustment.points {
            let points = rules.scripts.points(callback, state, trigger, Some(whole_points(sum)));
            sum = points.map_err(ScriptFailure::of(rule, callback))?.into();
        }
    }
    let mut product = sum.max(0.0);
    for &(rule, adjustment) in adjustments {
        product *= amount_of(adjustment.times, rule, trigger, state, rules)?.unwrap_or(1.0);
    }
    Ok(whole_points(product))
}

#[inline]
fn amount_of(
    amount: Option<Amount>,
    rule: RuleId,
    trigger: Trigger,
    state: &mut Box<GameState>,
    rules: &Rules,
) -> Result<Option<f64>, ScriptFailure> {
    match amount {
        None => Ok(None),
        Some(Amount::Fixed(number)) => Ok(Some(number)),
        Some(Amount::Scripted(callback)) => {
            rules.scripts.amount(callback, state, trigger).map_err(ScriptFailure::of(rule, callback))
        }
    }
}

/// Rounds down, but not for the last digit of a float: 100 times 1.15 is 115, in whatever order factors come.
fn whole_points(points: f64) -> u32 {
    ((points + 1e-7) as u32).min(Points::MOST)
}
