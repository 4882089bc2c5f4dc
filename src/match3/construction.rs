//! Building a figure on purpose, over several swaps that fire nothing until the last.

use std::collections::VecDeque;

use super::{Asks, Board, Cells, Choice, Figure, Game, Kind, Pos, Rules, Swap, SwapRule, Target, Turn};

/// How many sites are weighed, and how many of those are played out.
const SITES_WEIGHED: usize = 600;
const SITES_TRIED: usize = 60;
/// How far an item is fetched from, and how many items are tried for one gap.
const REACH: usize = 7;
const ITEMS_TRIED: usize = 4;
/// A bonus is scarce, so it counts for this many swaps.
const COST_OF_A_BONUS: usize = 3;

/// A place where a figure could stand, and the kind that it would have.
struct Site<'a> {
    outline: &'a [Pos],
    corner: Pos,
    kind: Kind,
}

impl Game {
    /// A short way to a figure that the contract still asks for, where swaps need not match. It may end on a bonus
    /// that asks for a kind, taken to give that kind to the last item.
    pub(crate) fn construction(&self, rules: &Rules) -> Option<Vec<Turn>> {
        // What an `allow` would say of the later swaps cannot be known without playing them.
        if rules.ruleset.swap != SwapRule::Free || !rules.active.allows.is_empty() {
            return None;
        }
        let status = self.status();
        let recolours = rules
            .bonuses()
            .find(|&(id, _, bonus)| bonus.asks == Asks::AimAndKind && self.check_means(id, rules).is_ok());
        let builder = Builder { board: self.board(), rules, bonus: recolours.map(|(_, rule, _)| &*rule.id) };
        rules
            .figures()
            .filter(|&(id, _, figure)| status.needed(Target::Fired(id)) > 0 && figure.when.is_none())
            .filter_map(|(.., figure)| builder.shortest(figure, &self.level().kinds))
            .min_by_key(|turns| cost(turns))
    }
}

fn cost(turns: &[Turn]) -> usize {
    turns.iter().map(|turn| if matches!(turn, Turn::Swap(_)) { 1 } else { COST_OF_A_BONUS }).sum()
}

impl Site<'_> {
    fn cells(&self) -> impl Iterator<Item = Pos> {
        self.outline.iter().map(|&cell| self.corner + cell)
    }

    fn gaps(&self, board: &Board) -> impl Iterator<Item = Pos> {
        self.cells().filter(|&pos| board.get(pos).kind() != Some(self.kind))
    }

    /// Ways from a gap to an item of its kind that is not yet part of it, the shortest first.
    fn ways(&self, board: &Board, gap: Pos) -> impl Iterator<Item = Vec<Pos>> {
        let mut seen = Cells::from_iter([gap]);
        let mut queue = VecDeque::from([vec![gap]]);
        std::iter::from_fn(move || {
            loop {
                let way = queue.pop_front()?;
                let end = way[way.len() - 1];
                if board.get(end).kind() == Some(self.kind) && self.cells().all(|pos| pos != end) {
                    return Some(way);
                }
                if way.len() > REACH {
                    continue;
                }
                for next in end.neighbours() {
                    if board.can_swap(Swap { from: end, to: next }) && !seen.has(next) {
                        seen.insert(next);
                        queue.push_back([&way[..], &[next]].concat());
                    }
                }
            }
        })
    }

    /// About the least that it costs to fill. None if a gap is out of reach.
    fn least_cost(&self, board: &Board, has_bonus: bool) -> Option<usize> {
        let swaps = |gap| self.ways(board, gap).next().map(|way| way.len() - 1);
        self.gaps(board).map(|gap| swaps(gap).or(has_bonus.then_some(COST_OF_A_BONUS))).sum()
    }
}

struct Builder<'a> {
    board: &'a Board,
    rules: &'a Rules,
    bonus: Option<&'a str>,
}

impl Builder<'_> {
    fn shortest(&self, figure: &Figure, kinds: &[Kind]) -> Option<Vec<Turn>> {
        let board = self.board;
        let outlines = figure.pattern.outlines();
        let mut sites = Vec::new();
        for outline in &outlines {
            if self.rules.check_deadline().is_err() {
                break;
            }
            let fits = |&corner: &Pos| outline.iter().all(|&cell| board.get(corner + cell).is_filled());
            for corner in board.positions().filter(fits) {
                for &kind in kinds.iter().filter(|&&kind| figure.kinds.has(kind)) {
                    let site = Site { outline, corner, kind };
                    let gaps = site.gaps(board).count();
                    // At least a third of the figure must be there already.
                    if 3 * gaps <= 2 * outline.len() {
                        sites.push((gaps, site));
                    }
                }
            }
        }
        sites.sort_by_key(|&(gaps, _)| gaps);
        let weighed = sites
            .iter()
            .take(SITES_WEIGHED)
            .filter_map(|(_, site)| Some((site.least_cost(board, self.bonus.is_some())?, site)));
        let mut weighed: Vec<_> = weighed.collect();
        weighed.sort_by_key(|&(least, _)| least);

        let mut best = None::<Vec<Turn>>;
        for (least, site) in weighed.into_iter().take(SITES_TRIED) {
            if best.as_ref().is_some_and(|best| cost(best) <= least) {
                break;
            }
            let plans = site.gaps(board).filter_map(|last| self.fill(site, last));
            best = best.into_iter().chain(plans).min_by_key(|turns| cost(turns));
        }
        best
    }

    /// Fills a site, keeping one gap for the end: until then, it holds apart what would fire too soon.
    fn fill(&self, site: &Site, last: Pos) -> Option<Vec<Turn>> {
        let mut board = self.board.clone();
        let mut turns = Vec::new();
        loop {
            let others: Vec<Pos> = site.gaps(&board).filter(|&gap| gap != last).collect();
            let fetch = |gap| site.ways(&board, gap).take(ITEMS_TRIED).find_map(|way| self.fetch(&board, site, &way));
            if others.is_empty() {
                match fetch(last) {
                    Some((_, swaps)) => turns.extend(swaps),
                    None => {
                        let choice = Some(Choice::Kind(site.kind));
                        turns.push(Turn::Bonus { id: self.bonus?.into(), at: last, choice });
                    }
                }
                return Some(turns);
            }
            let (after, swaps) = others.into_iter().find_map(fetch)?;
            board = after;
            turns.extend(swaps);
        }
    }

    /// Moves each item of the site's kind on a way up to the one before it. None if that fires anything too soon.
    fn fetch(&self, board: &Board, site: &Site, way: &[Pos]) -> Option<(Board, Vec<Turn>)> {
        let mut board = board.clone();
        let mut swaps = Vec::new();
        let mut gap = 0;
        for item in 1..way.len() {
            if board.get(way[item]).kind() != Some(site.kind) {
                continue;
            }
            for step in way[gap..=item].windows(2).rev() {
                board.exchange(step[0], step[1]);
                swaps.push(Turn::swap(step[1], step[0]));
                let fires = step.iter().any(|&pos| self.rules.active.matcher.touches(&board, pos));
                if fires && site.gaps(&board).next().is_some() {
                    return None;
                }
            }
            gap = item;
        }
        Some((board, swaps))
    }
}
