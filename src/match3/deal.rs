//! Where new items come from.

use super::find::find;
use super::pattern::Matches;
use super::{Cells, Fault, Rules, Stage};

/// How many times the cells of the matches that are left are drawn again.
const REDRAWS: usize = 100;

/// Gives each cell a random kind. A special stays where it is.
pub(super) fn at_random(stage: &mut Stage, cells: &Cells) {
    for pos in cells.iter() {
        let kind = stage.level.kinds[stage.chance.below(stage.level.kinds.len())];
        stage.board.give_kind(pos, Some(kind));
    }
}

/// Gives each cell a kind that completes no line or shape, where any kind allows that. The cells have no kind yet.
pub(super) fn calmly(stage: &mut Stage, rules: &Rules, cells: &Cells) {
    let mut kinds = stage.level.kinds.clone();
    for pos in cells.iter() {
        // Drawing without putting back is fair to every kind that fits.
        for untried in (1..=kinds.len()).rev() {
            kinds.swap(untried - 1, stage.chance.below(untried));
            stage.board.give_kind(pos, Some(kinds[untried - 1]));
            if !rules.active.matcher.touches(&stage.board, pos) {
                break;
            }
        }
    }
}

/// Deals these cells so that the board holds no figure.
pub(super) fn without_figures(
    stage: &mut Box<Stage>,
    rules: &Rules,
    cells: &Cells,
    matches: &mut Matches,
) -> Result<(), Fault> {
    let mut again = cells.clone();
    for round in 0.. {
        again.iter().for_each(|pos| stage.board.give_kind(pos, None));
        calmly(stage, rules, &again);
        matches.reset(None);
        find(stage, rules, 1, matches)?;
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
        Err(Fault { rule: found.figure, callback: None, problem: Box::new(rule.place.error(cause)) })
    })
}

/// Deals every item that has a kind again, so that the board holds no figure.
pub(super) fn again(stage: &mut Box<Stage>, rules: &Rules, matches: &mut Matches) -> Result<(), Fault> {
    let items = stage.board.open().iter().filter(|&pos| stage.board.get(pos).kind().is_some()).collect();
    without_figures(stage, rules, &items, matches)
}
