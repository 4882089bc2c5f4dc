//! The turns that can be played: the one list that bots, hints, `check` and the test for a stuck board draw from.

use super::board::Swaps;
use super::find::find;
use super::pattern::Matches;
use super::{Asks, Choice, GameState, Rules, ScriptFailure, Swap, SwapRule, Turn};
use crate::base::Rng;

/// Where only a script can tell whether a turn fires, it is asked as late as possible.
pub(crate) struct LegalTurns<'a> {
    state: &'a GameState,
    rules: &'a Rules,
    /// The swaps that fire something, or may.
    firing: Swaps,
    /// Those of them that have to be tried.
    doubtful: Option<Box<Swaps>>,
    /// Every swap, listed at the first need.
    all: Option<Box<Swaps>>,
}

impl<'a> LegalTurns<'a> {
    #[inline]
    pub(super) fn of(state: &'a GameState, rules: &'a Rules) -> Self {
        let mut turns = Self { state, rules, firing: Swaps::default(), doubtful: None, all: None };
        turns.list_firing_swaps();
        turns
    }

    /// Whether there is any turn to play, bonuses apart.
    pub(super) fn has_move(state: &'a GameState, rules: &'a Rules) -> Result<bool, ScriptFailure> {
        if rules.ruleset.swap == SwapRule::Free {
            return Ok(state.board.swaps().next().is_some());
        }
        if rules.active.matcher.sees_a_swap(&state.board) {
            return Ok(true);
        }
        let turns = Self::of(state, rules);
        if turns.sure().next().is_some() {
            return Ok(true);
        }
        let mut tries = turns.firing.iter().map(|swap| turns.makes_figure(swap));
        tries.find(|fires| !matches!(fires, Ok(false))).unwrap_or(Ok(false))
    }

    fn list_firing_swaps(&mut self) {
        let Self { state: GameState { board, .. }, rules, firing, doubtful, .. } = self;
        *doubtful = rules.active.matcher.completing_swaps(board, firing);
        for from in board.specials().iter() {
            let special = board.get(from);
            for to in from.neighbours() {
                if rules.combo_of(special, board.get(to)).is_some() {
                    firing.set(Swap { from, to }, true);
                }
            }
        }
        if !rules.active.finders.is_empty() {
            *doubtful = Some(Box::new(board.swaps().collect()));
        }
        if let Some(doubtful) = doubtful {
            firing.iter().for_each(|sure| doubtful.set(sure, false));
            doubtful.iter().for_each(|swap| firing.set(swap, true));
        }
    }

    /// Removes a turn that fires something, at random. Each try of a doubtful one has a budget of its own.
    pub(crate) fn draw_firing(&mut self, rng: &mut Rng) -> Result<Option<Turn>, ScriptFailure> {
        while let Some(swap) = self.firing.draw(rng) {
            if self.is_doubtful(swap) {
                self.rules.scripts.begin();
                if !self.makes_figure(swap)? {
                    continue;
                }
            }
            return Ok(Some(Turn::Swap(swap)));
        }
        Ok(None)
    }

    /// Removes a swap at random, whether or not it fires. There are none where a swap must make a figure.
    pub(crate) fn draw_free(&mut self, rng: &mut Rng) -> Option<Turn> {
        let board = (self.rules.ruleset.swap == SwapRule::Free).then_some(&self.state.board)?;
        self.all.get_or_insert_with(|| Box::new(board.swaps().collect())).draw(rng).map(Turn::Swap)
    }

    /// Each bonus in stock, aimed that many times at random.
    pub(crate) fn draw_bonuses(&self, aims: usize, rng: &mut Rng) -> Vec<Turn> {
        let (ground, kinds) = (self.state.board.ground(), &self.state.level.kinds);
        let anywhere = |rng: &mut Rng| ground.nth(rng.below(ground.len())).unwrap_or_default();
        let mut turns = Vec::new();
        for (_, rule, bonus) in self.rules.bonuses().filter(|&(id, ..)| self.state.status.stock_of(id) > 0) {
            for _ in 0..if bonus.asks == Asks::Nothing { 1 } else { aims } {
                let choice = match bonus.asks {
                    Asks::Aim | Asks::Nothing => None,
                    Asks::AimAndKind => Some(Choice::Kind(kinds[rng.below(kinds.len())])),
                    Asks::AimAndCell => Some(Choice::Cell(anywhere(rng))),
                };
                turns.push(Turn::Bonus { id: rule.id.to_string(), at: anywhere(rng), choice });
            }
        }
        turns
    }

    /// The turns that fire whatever any script says.
    pub(crate) fn sure(&self) -> impl Iterator<Item = Turn> {
        self.firing.iter().filter(|&swap| !self.is_doubtful(swap)).map(Turn::Swap)
    }

    pub(crate) fn is_sure(&self, turn: &Turn) -> bool {
        matches!(*turn, Turn::Swap(swap) if self.firing.has(swap) && !self.is_doubtful(swap))
    }

    fn is_doubtful(&self, swap: Swap) -> bool {
        self.doubtful.as_ref().is_some_and(|doubtful| doubtful.has(swap))
    }

    fn makes_figure(&self, swap: Swap) -> Result<bool, ScriptFailure> {
        let mut trial = Box::new(self.state.clone());
        trial.turn = trial.turn.saturating_add(1);
        trial.board.exchange(swap.from, swap.to);
        let mut matches = Matches::default();
        matches.reset(Some(swap));
        find(&mut trial, self.rules, 1, &mut matches)?;
        Ok(!matches.list.is_empty())
    }
}
