//! Where new items come from.

use super::find::find;
use super::pattern::Matches;
use super::{Cells, GameState, Rules, ScriptFailure};

/// How many times the cells of the matches that are left are drawn again.
const REDRAWS: usize = 100;

/// Gives each cell a random kind. A special stays where it is.
pub(super) fn at_random(state: &mut GameState, cells: &Cells) {
    for pos in cells.iter() {
        let kind = state.level.kinds[state.rng.below(state.level.kinds.len())];
        state.board.give_kind(pos, Some(kind));
    }
}

/// Gives each cell a kind that completes no line or shape, where any kind allows that. The cells have no kind yet.
pub(super) fn calmly(state: &mut GameState, rules: &Rules, cells: &Cells) {
    let mut kinds = state.level.kinds.clone();
    for pos in cells.iter() {
        // Out of time, any kind will do: the next search for figures ends the turn.
        if rules.check_deadline().is_err() {
            state.board.give_kind(pos, Some(kinds[0]));
            continue;
        }
        // Drawing without putting back is fair to every kind that fits.
        for untried in (1..=kinds.len()).rev() {
            kinds.swap(untried - 1, state.rng.below(untried));
            state.board.give_kind(pos, Some(kinds[untried - 1]));
            if !rules.active.matcher.touches(&state.board, pos) {
                break;
            }
        }
    }
}

/// Deals these cells so that the board holds no figure.
pub(super) fn without_figures(
    state: &mut Box<GameState>,
    rules: &Rules,
    cells: &Cells,
    matches: &mut Matches,
) -> Result<(), ScriptFailure> {
    let mut again = cells.clone();
    for round in 0.. {
        again.iter().for_each(|pos| state.board.give_kind(pos, None));
        calmly(state, rules, &again);
        matches.reset(None);
        find(state, rules, 1, matches)?;
        let matched = matches.list.iter().flat_map(|found| matches.cells_of(found));
        again = matched.copied().filter(|&pos| cells.has(pos)).collect();
        if again.is_empty() || round == REDRAWS {
            break;
        }
    }
    // If a mod's figure is among those left, it is the likelier cause.
    let left = matches.list.iter().min_by_key(|found| rules[found.figure].is_built_in);
    left.map_or(Ok(()), |found| {
        let (rule, at) = (&rules[found.figure], matches.anchor_of(found));
        let cause = format!("the board cannot be dealt without a figure: `{}` still matches at {at}", rule.id);
        Err(ScriptFailure { rule: found.figure, callback: None, problem: Box::new(rule.place.error(cause)) })
    })
}

/// Deals every item that has a kind again, so that the board holds no figure.
pub(super) fn again(state: &mut Box<GameState>, rules: &Rules, matches: &mut Matches) -> Result<(), ScriptFailure> {
    let items = state.board.open().iter().filter(|&pos| state.board.get(pos).kind().is_some()).collect();
    without_figures(state, rules, &items, matches)
}
