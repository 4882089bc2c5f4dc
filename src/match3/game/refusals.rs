//! Whether a turn can be played at all, before any effect runs.

use super::Game;
use crate::match3::{
    Aim, Asks, Board, Cell, Cells, Choice, GameState, Move, MoveStyle, Pos, Refusal, RuleId, Rules, ScriptFailure,
    Swap, SwapRule,
};

impl Game {
    /// Returns the combo that the swap sets off, if any.
    #[inline]
    pub(super) fn check_swap(&self, swap: Swap, rules: &Rules) -> Result<Option<(RuleId, bool)>, Refusal> {
        let Swap { from, to } = swap;
        let board = self.board();
        if rules.ruleset.swap == SwapRule::None {
            return Err(Refusal::NoSwaps);
        }
        if !swap.is_of_neighbours() && board.contains(from) && board.contains(to) {
            return Err(Refusal::NotNeighbours);
        }
        board.check_exchange(swap)?;
        match rules.combo_of(board.get(from), board.get(to)) {
            None if board.are_identical(from, to) => {
                // To refuse it would tell the player what is hidden.
                if board.hiding().has(from) || board.hiding().has(to) { Ok(None) } else { Err(Refusal::Identical) }
            }
            combo => Ok(combo),
        }
    }

    /// Whether the player has a bonus in stock, and can pay for it or for a move.
    pub(crate) fn check_means(&self, rule: RuleId, rules: &Rules) -> Result<(), Refusal> {
        self.state.check_means(rule, rules)
    }

    pub(super) fn check_bonus(
        &self,
        id: &str,
        at: Pos,
        choice: Option<Choice>,
        rules: &Rules,
    ) -> Result<RuleId, Refusal> {
        let (rule, _, bonus) = rules.bonuses().find(|(_, rule, _)| *rule.id == *id).ok_or(Refusal::NoSuchBonus)?;
        let aim = |pos| match self.board().get(pos) {
            Cell::Hole if self.board().contains(pos) => Err(Refusal::Hole),
            Cell::Hole => Err(Refusal::OffTheBoard),
            _ => Ok(rule),
        };
        self.check_means(rule, rules)?;
        match (bonus.asks, choice) {
            (Asks::Nothing, None) if self.board().contains(at) => Ok(rule),
            (Asks::Aim | Asks::Nothing, None) => aim(at),
            (Asks::AimAndKind, Some(Choice::Kind(kind))) if self.level().kinds.contains(&kind) => aim(at),
            (Asks::AimAndCell, Some(Choice::Cell(second))) => aim(at).and(aim(second)),
            _ => Err(Refusal::WrongChoice),
        }
    }
}

impl GameState {
    pub(in crate::match3) fn check_means(&self, rule: RuleId, rules: &Rules) -> Result<(), Refusal> {
        if self.status.stock_of(rule) == Some(0) {
            return Err(Refusal::OutOfStock);
        }
        self.check_cost(&rules[rule].cost, rules)
    }

    /// What the first `allow` to refuse a swap says. It sees what the player sees, so that it gives nothing away.
    #[inline(always)]
    pub(in crate::match3) fn veto(
        self: &mut Box<Self>,
        swap: Swap,
        rules: &Rules,
    ) -> Result<Option<Refusal>, ScriptFailure> {
        if rules.active.allows.is_empty() {
            return Ok(None);
        }
        if self.board.hiding().is_empty() {
            return self.ask_allows(swap, rules);
        }
        let seen = self.board.as_seen();
        let whole = std::mem::replace(&mut self.board, seen);
        let refusal = self.ask_allows(swap, rules);
        self.board = whole;
        refusal
    }

    fn ask_allows(self: &mut Box<Self>, swap: Swap, rules: &Rules) -> Result<Option<Refusal>, ScriptFailure> {
        for &(rule, callback) in &rules.active.allows {
            let answer = rules.scripts.allow(callback, self, swap).map_err(ScriptFailure::of(rule, callback))?;
            if let Err(refusal) = answer.or_refuse(Refusal::NotAllowed) {
                return Ok(Some(refusal));
            }
        }
        Ok(None)
    }
}

impl Board {
    /// Whether a cell has something that can be picked up, to be swapped.
    pub(crate) fn check_movable(&self, pos: Pos) -> Result<(), Refusal> {
        match self.get(pos) {
            Cell::Hole if !self.contains(pos) => Err(Refusal::OffTheBoard),
            Cell::Hole => Err(Refusal::Hole),
            Cell::Blocked => Err(Refusal::Blocked),
            Cell::Empty => Err(Refusal::Empty),
            _ if self.is_held(pos) => Err(Refusal::Held),
            _ => Ok(()),
        }
    }

    /// Whether the board lets two cells trade what they hold, be they neighbours or not.
    #[inline(always)]
    pub(in crate::match3) fn check_exchange(&self, swap: Swap) -> Result<(), Refusal> {
        if swap.from == swap.to {
            return Err(Refusal::Identical);
        }
        if self.can_swap(swap) {
            return Ok(());
        }
        self.check_movable(swap.from)?;
        self.check_movable(swap.to)?;
        Err(Refusal::Wall)
    }
}

impl Move {
    /// Whether a chain can go from one cell straight to the other.
    fn links(&self, from: Pos, to: Pos) -> bool {
        let Pos { row, col } = to - from;
        Pos::STEPS.contains(&(to - from)) || (self.is_diagonal && row.abs() == 1 && col.abs() == 1)
    }

    /// Leads a chain that is being drawn to a cell, and says whether it could. Going back to a cell that it has cuts it
    /// there; if it may come back, only the cell before its last does.
    pub(crate) fn lead_chain(&self, chain: &mut Vec<Pos>, to: Pos, board: &Board) -> bool {
        let first_to_cut_at = if self.revisits { chain.len().saturating_sub(2) } else { 0 };
        if let Some(nth) = chain[first_to_cut_at..].iter().position(|&pos| pos == to) {
            chain.truncate(first_to_cut_at + nth + 1);
            return true;
        }
        let can_grow = board.ground().has(to) && chain.last().is_none_or(|&last| self.links(last, to));
        if can_grow {
            chain.push(to);
        }
        can_grow
    }

    pub(in crate::match3) fn check_aim(&self, aim: &Aim, board: &Board) -> Result<(), Refusal> {
        let cells = match (aim, self.style) {
            (Aim::Direction(_), MoveStyle::Direction) => return Ok(()),
            (Aim::Direction(_), _) => return Err(Refusal::WrongChoice),
            (Aim::Cells(cells), _) => &cells[..],
        };
        let is_unbroken = || {
            cells.windows(2).all(|pair| self.links(pair[0], pair[1]))
                && (self.revisits || cells.iter().copied().collect::<Cells>().len() == cells.len())
        };
        match (self.style, cells) {
            _ if !cells.iter().all(|&pos| board.contains(pos)) => Err(Refusal::OffTheBoard),
            _ if !cells.iter().all(|&pos| board.ground().has(pos)) => Err(Refusal::Hole),
            (MoveStyle::Tap, [_]) => Ok(()),
            (MoveStyle::Drag, [from, to]) if from != to => Ok(()),
            (MoveStyle::Chain, [_, ..]) if is_unbroken() => Ok(()),
            (MoveStyle::Chain, _) => Err(Refusal::BrokenChain),
            _ => Err(Refusal::WrongChoice),
        }
    }
}
