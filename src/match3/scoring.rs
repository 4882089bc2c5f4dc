//! What something earns: its own points, and then every `add`, every `points` and every `times` of the adjustments.

use super::ledger::round_down;
use super::{Amount, Detail, GameState, Points, RuleId, Rules, ScoreChange, ScoreStep, ScriptFailure, Trigger};

/// What a trigger earns before any adjustment, and whether a script set that.
#[inline]
pub(super) fn own_points(
    trigger: Trigger,
    state: &mut Box<GameState>,
    rules: &Rules,
) -> Result<(i64, bool), ScriptFailure> {
    let rule = trigger.info.rule;
    // A delayed blast is the rest of something that has had its points.
    let given = if trigger.info.detail == Detail::Fire { &[] } else { &rules[rule].points[..] };
    let mut points = trigger.info.taken.unwrap_or(0);
    let mut factor = 1.0;
    for &entry in given {
        match entry {
            Points::Scaled(times) => {
                factor *= times;
                continue;
            }
            Points::Fixed(fixed) => points = fixed,
            Points::Scripted(callback) => {
                let answer = rules.scripts.points(callback, state, trigger, None);
                points = answer.map_err(ScriptFailure::of(rule, callback))?;
            }
        }
        break;
    }
    let points = i64::from(points) * i64::from(rules.ruleset.scale);
    Ok((if factor == 1.0 { points } else { within_limits(points as f64 * factor) }, !given.is_empty()))
}

/// Each adjustment that changes something is added to `steps`, if anybody is watching.
pub(super) fn adjusted(
    base: i64,
    trigger: Trigger,
    state: &mut Box<GameState>,
    rules: &Rules,
    steps: &mut Vec<ScoreStep>,
) -> Result<i64, ScriptFailure> {
    let adjustments = &rules.active.adjustments;
    let is_watched = state.is_watched;
    let mut note = |source, change| {
        if is_watched {
            steps.push(ScoreStep { source, change });
        }
    };
    let mut sum = base as f64;
    for &(rule, adjustment) in adjustments {
        let amount = amount_of(adjustment.add, rule, trigger, state, rules)?.unwrap_or(0.0);
        if amount != 0.0 {
            sum += amount;
            note(rule, ScoreChange::Add(amount));
        }
    }
    for &(rule, adjustment) in adjustments {
        if let Some(callback) = adjustment.points {
            let so_far = round_down(sum).clamp(0, Points::MOST.into()) as u32;
            let points = rules.scripts.points(callback, state, trigger, Some(so_far));
            let points = points.map_err(ScriptFailure::of(rule, callback))?;
            if f64::from(points) != sum {
                sum = points.into();
                note(rule, ScoreChange::Becomes(points));
            }
        }
    }
    let mut product = sum.max(0.0);
    for &(rule, adjustment) in adjustments {
        let factor = amount_of(adjustment.times, rule, trigger, state, rules)?.unwrap_or(1.0);
        if factor != 1.0 {
            product *= factor;
            note(rule, ScoreChange::Times(factor));
        }
    }
    Ok(within_limits(product))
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

fn within_limits(points: f64) -> i64 {
    round_down(points).clamp(0, Points::MOST_IN_A_LINE)
}
