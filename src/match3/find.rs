//! The first steps of a wave: find every match, and put them in order.

use super::pattern::{Match, Matches};
use super::{Detail, GameState, KindSet, Rules, ScriptFailure, Trigger, TriggerInfo};

/// Fills `matches`, which has been reset, with what would fire in that wave.
pub(super) fn find(
    state: &mut Box<GameState>,
    rules: &Rules,
    wave: u32,
    matches: &mut Matches,
) -> Result<(), ScriptFailure> {
    rules.check_deadline()?;
    rules.active.matcher.find(&state.board, matches);
    find_by_script(state, rules, matches)?;
    if let Some(last) = matches.list.last().filter(|_| matches.is_full()) {
        let rule = &rules[last.figure];
        let cause = format!("`{}` has too many matches: over {} cells in one wave", rule.id, Matches::MOST_CELLS);
        return Err(ScriptFailure { rule: last.figure, callback: None, problem: Box::new(rule.place.error(cause)) });
    }
    matches.sort();
    if rules.active.has_when { ask_when(state, rules, wave, matches) } else { Ok(()) }
}

fn find_by_script(state: &mut Box<GameState>, rules: &Rules, matches: &mut Matches) -> Result<(), ScriptFailure> {
    for &(id, callback) in &rules.active.finders {
        let Some(figure) = rules[id].figure() else { continue };
        for cells in rules.scripts.find(callback, state).map_err(ScriptFailure::of(id, callback))? {
            let sturdy = state.board.specials().iter().filter(|&pos| state.board.is_sturdy(state.board.get(pos)));
            let cells = &(&cells & state.board.open()) - &sturdy.collect();
            let Some(first) = cells.nth(0).filter(|_| !matches.is_full()) else { continue };
            let kind = state.board.get(first).kind();
            if kind.map_or(figure.kinds == KindSet::ALL, |kind| figure.kinds.has(kind)) {
                let priority = figure.priority;
                let cells = matches.store(cells.iter());
                matches.list.push(Match { figure: id, priority, kind, marked: None, direction: None, cells });
            }
        }
    }
    Ok(())
}

fn ask_when(state: &mut Box<GameState>, rules: &Rules, wave: u32, matches: &mut Matches) -> Result<(), ScriptFailure> {
    let mut kept = 0;
    for nth in 0..matches.list.len() {
        let found = &matches.list[nth];
        let holds = match rules[found.figure].figure().and_then(|figure| figure.when) {
            None => true,
            Some(when) => rules
                .scripts
                .when(when, state, trigger(matches, found, wave))
                .map_err(ScriptFailure::of(found.figure, when))?,
        };
        if holds {
            matches.list.swap(kept, nth);
            kept += 1;
        }
    }
    matches.list.truncate(kept);
    Ok(())
}

/// A match, as scripts are told of it.
pub(super) fn trigger<'a>(matches: &'a Matches, found: &Match, wave: u32) -> Trigger<'a> {
    let at = matches.anchor_of(found);
    let detail = Detail::Match { direction: found.direction };
    let info = TriggerInfo { rule: found.figure, wave, at, kind: found.kind, taken: None, detail };
    Trigger { info, cells: matches.cells_of(found) }
}
