//! Which swaps there are, and which of them fire something.

use super::find::find;
use super::pattern::Matches;
use super::{Board, Cell, Cells, GameState, Pos, Refusal, Rules, ScriptFailure, Swap};
use crate::base::Rng;

/// A set of swaps, each known by its upper or left cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Swaps {
    pub(super) across: Cells,
    pub(super) down: Cells,
}

impl Swaps {
    /// Every swap that the board allows, whether or not it makes a figure.
    pub(crate) fn legal(board: &Board) -> Self {
        let mut swaps = Self::default();
        legal_swaps(board).for_each(|swap| swaps.set(swap, true));
        swaps
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Swap> {
        self.across.iter().map(toward(Pos::RIGHT)).chain(self.down.iter().map(toward(Pos::DOWN)))
    }

    /// Removes one at random, and returns it.
    pub(crate) fn draw(&mut self, rng: &mut Rng) -> Option<Swap> {
        let across = self.across.len();
        let nth = rng.below(across + self.down.len());
        let swap = match nth.checked_sub(across) {
            None => self.across.nth(nth).map(toward(Pos::RIGHT)),
            Some(nth) => self.down.nth(nth).map(toward(Pos::DOWN)),
        }?;
        self.set(swap, false);
        Some(swap)
    }

    fn has(&self, Swap { from, to }: Swap) -> bool {
        if from.row == to.row { &self.across } else { &self.down }.has(from.min(to))
    }

    fn set(&mut self, Swap { from, to }: Swap, is_member: bool) {
        if from.row == to.row { &mut self.across } else { &mut self.down }.set(from.min(to), is_member);
    }
}

fn toward(step: Pos) -> impl Fn(Pos) -> Swap {
    move |from| Swap { from, to: from + step }
}

pub(super) fn legal_swaps(board: &Board) -> impl Iterator<Item = Swap> {
    let all = board.open().iter().flat_map(|from| [Pos::RIGHT, Pos::DOWN].map(|step| toward(step)(from)));
    all.filter(|&swap| check(board, swap).is_ok())
}

/// Whether the board allows a swap.
pub(super) fn check(board: &Board, Swap { from, to }: Swap) -> Result<(), Refusal> {
    match (board.get(from), board.get(to)) {
        _ if !board.contains(from) || !board.contains(to) => Err(Refusal::OffTheBoard),
        _ if !from.neighbours().contains(&to) => Err(Refusal::NotNeighbours),
        (Cell::Hole, _) | (_, Cell::Hole) => Err(Refusal::Hole),
        (Cell::Blocked, _) | (_, Cell::Blocked) => Err(Refusal::Blocked),
        (a, b) if a == b => Err(Refusal::Identical),
        _ => Ok(()),
    }
}

/// The swaps that fire something. Where only a script can tell, it is asked as late as possible.
#[derive(Clone, Debug)]
pub(crate) struct FiringSwaps {
    candidates: Swaps,
    /// The candidates that have to be tried.
    doubtful: Option<Box<Swaps>>,
}

impl FiringSwaps {
    #[inline]
    pub(super) fn on(board: &Board, rules: &Rules) -> Self {
        let mut swaps = Self { candidates: Swaps::default(), doubtful: None };
        swaps.gather(board, rules);
        swaps
    }

    fn gather(&mut self, board: &Board, rules: &Rules) {
        let Self { candidates, doubtful } = self;
        *doubtful = rules.active.matcher.completing_swaps(board, candidates);
        for from in board.specials().iter() {
            let special = board.get(from);
            for to in from.neighbours() {
                if rules.combo_of(special, board.get(to)).is_some() {
                    candidates.set(Swap { from, to }, true);
                }
            }
        }
        if !rules.active.finders.is_empty() {
            *doubtful = Some(Box::new(Swaps::legal(board)));
        }
        if let Some(doubtful) = doubtful {
            candidates.iter().for_each(|sure| doubtful.set(sure, false));
            doubtful.iter().for_each(|swap| candidates.set(swap, true));
        }
    }

    /// Removes one at random, and returns it. Each try of a doubtful swap is a preview, with a budget of its own.
    pub(super) fn draw(
        &mut self,
        state: &GameState,
        rules: &Rules,
        rng: &mut Rng,
    ) -> Result<Option<Swap>, ScriptFailure> {
        while let Some(swap) = self.candidates.draw(rng) {
            if !self.is_doubtful(swap) {
                return Ok(Some(swap));
            }
            rules.scripts.begin();
            if makes_figure(state, rules, swap)? {
                return Ok(Some(swap));
            }
        }
        Ok(None)
    }

    pub(super) fn any(&self, state: &GameState, rules: &Rules) -> Result<bool, ScriptFailure> {
        if self.sure().next().is_some() {
            return Ok(true);
        }
        let mut tries = self.candidates.iter().map(|swap| makes_figure(state, rules, swap));
        tries.find(|fires| !matches!(fires, Ok(false))).unwrap_or(Ok(false))
    }

    /// Those that fire whatever any script says.
    pub(crate) fn sure(&self) -> impl Iterator<Item = Swap> {
        self.candidates.iter().filter(|&swap| !self.is_doubtful(swap))
    }

    pub(crate) fn is_sure(&self, swap: Swap) -> bool {
        self.candidates.has(swap) && !self.is_doubtful(swap)
    }

    fn is_doubtful(&self, swap: Swap) -> bool {
        self.doubtful.as_ref().is_some_and(|doubtful| doubtful.has(swap))
    }
}

fn makes_figure(state: &GameState, rules: &Rules, swap: Swap) -> Result<bool, ScriptFailure> {
    let mut trial = Box::new(state.clone());
    trial.turn = trial.turn.saturating_add(1);
    trial.board.exchange(swap.from, swap.to);
    let mut matches = Matches::default();
    matches.reset(Some(swap));
    find(&mut trial, rules, 1, &mut matches)?;
    Ok(!matches.list.is_empty())
}
