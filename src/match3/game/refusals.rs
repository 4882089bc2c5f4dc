//! Whether a turn can be played at all, before any script is asked.

use super::Game;
use crate::match3::{Asks, Board, Cell, Cells, Choice, Move, MoveStyle, Pos, Refusal, RuleId, Rules, Swap, SwapRule};

impl Game {
    /// Returns the combo that the swap sets off, if any.
    pub(super) fn check_swap(&self, Swap { from, to }: Swap, rules: &Rules) -> Result<Option<(RuleId, bool)>, Refusal> {
        let board = self.board();
        match (board.get(from), board.get(to)) {
            _ if rules.ruleset.swap == SwapRule::None => Err(Refusal::NoSwaps),
            _ if !board.contains(from) || !board.contains(to) => Err(Refusal::OffTheBoard),
            _ if !from.neighbours().contains(&to) => Err(Refusal::NotNeighbours),
            (Cell::Hole, _) | (_, Cell::Hole) => Err(Refusal::Hole),
            (Cell::Blocked, _) | (_, Cell::Blocked) => Err(Refusal::Blocked),
            (a, b) => match rules.combo_of(a, b) {
                None if board.are_identical(from, to) => Err(Refusal::Identical),
                combo => Ok(combo),
            },
        }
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
        match (bonus.asks, choice) {
            _ if self.status().stock_of(rule) == 0 => Err(Refusal::OutOfStock),
            (Asks::Nothing, None) if self.board().contains(at) => Ok(rule),
            (Asks::Aim | Asks::Nothing, None) => aim(at),
            (Asks::AimAndKind, Some(Choice::Kind(kind))) if self.level().kinds.contains(&kind) => aim(at),
            (Asks::AimAndCell, Some(Choice::Cell(second))) => aim(at).and(aim(second)),
            _ => Err(Refusal::WrongChoice),
        }
    }
}

impl Move {
    pub(in crate::match3) fn check_aim(&self, aim: &[Pos], board: &Board) -> Result<(), Refusal> {
        let is_unbroken = || {
            aim.windows(2).all(|pair| pair[0].neighbours().contains(&pair[1]))
                && aim.iter().copied().collect::<Cells>().len() == aim.len()
        };
        match (self.style, aim) {
            _ if !aim.iter().all(|&pos| board.contains(pos)) => Err(Refusal::OffTheBoard),
            _ if !aim.iter().all(|&pos| board.ground().has(pos)) => Err(Refusal::Hole),
            (MoveStyle::Tap, [_]) => Ok(()),
            (MoveStyle::Drag, [from, to]) if from != to => Ok(()),
            (MoveStyle::Chain, [_, ..]) if is_unbroken() => Ok(()),
            (MoveStyle::Chain, _) => Err(Refusal::BrokenChain),
            _ => Err(Refusal::WrongChoice),
        }
    }
}
