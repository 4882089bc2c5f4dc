//! The first steps of a wave: find every match, and put them in order.

use super::pattern::{Match, Matches};
use super::{Detail, Facts, Fault, KindSet, Occasion, Rules, Stage};

/// Fills `matches`, which has been reset, with what would fire in that wave.
pub(super) fn find(stage: &mut Box<Stage>, rules: &Rules, wave: u32, matches: &mut Matches) -> Result<(), Fault> {
    rules.active.matcher.find(&stage.board, matches);
    find_by_script(stage, rules, matches)?;
    if let Some(last) = matches.list.last().filter(|_| matches.is_full()) {
        let rule = &rules[last.figure];
        let cause = format!("`{}` has too many matches: over {} cells in one wave", rule.id, Matches::MOST_CELLS);
        return Err(Fault { rule: last.figure, callback: None, problem: Box::new(rule.place.error(cause)) });
    }
    matches.sort();
    if rules.active.has_when { ask_when(stage, rules, wave, matches) } else { Ok(()) }
}

fn find_by_script(stage: &mut Box<Stage>, rules: &Rules, matches: &mut Matches) -> Result<(), Fault> {
    for &(id, callback) in &rules.active.finders {
        let Some(figure) = rules[id].figure() else { continue };
        for cells in rules.scripts.find(callback, stage).map_err(Fault::of(id, callback))? {
            let cells = &cells & stage.board.open();
            let Some(first) = cells.nth(0).filter(|_| !matches.is_full()) else { continue };
            let kind = stage.board.get(first).kind();
            if kind.map_or(figure.kinds == KindSet::ALL, |kind| figure.kinds.has(kind)) {
                let (priority, cells) = (figure.priority, matches.store(cells.iter()));
                matches.list.push(Match { figure: id, priority, kind, marked: None, direction: None, cells });
            }
        }
    }
    Ok(())
}

fn ask_when(stage: &mut Box<Stage>, rules: &Rules, wave: u32, matches: &mut Matches) -> Result<(), Fault> {
    let mut kept = 0;
    for nth in 0..matches.list.len() {
        let found = &matches.list[nth];
        let holds = match rules[found.figure].figure().and_then(|figure| figure.when) {
            None => true,
            Some(when) => rules
                .scripts
                .when(when, stage, occasion(matches, found, wave))
                .map_err(Fault::of(found.figure, when))?,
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
pub(super) fn occasion<'a>(matches: &'a Matches, found: &Match, wave: u32) -> Occasion<'a> {
    let (at, detail) = (matches.anchor_of(found), Detail::Match { direction: found.direction });
    let facts = Facts { rule: found.figure, wave, at, kind: found.kind, taken: None, detail };
    Occasion { facts, cells: matches.cells_of(found) }
}
