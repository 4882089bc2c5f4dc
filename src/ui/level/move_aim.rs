//! Aiming a tap, a drag or a chain, by keys or by mouse.

use ratatui::layout::Position;

use super::clicks::ClickMap;
use super::selection::{Holding, Request, Selection};
use crate::match3::{Board, MoveStyle, Pos, RuleId, Rules, Turn};
use crate::ui::board::walk;
use crate::ui::input::{Button, Mouse};

impl Selection {
    /// The move that is held or, with empty hands, the one that takes the place of the swap.
    pub(super) fn active_move(&self, rules: &Rules) -> Option<(RuleId, MoveStyle)> {
        match self.holding {
            Holding::Move(id) => Some((id, rules[id].as_move()?.style)),
            Holding::Nothing => rules.main_move().map(|(id, own)| (id, own.style)),
            Holding::Item | Holding::Bonus(..) => None,
        }
    }

    /// The move that confirming would play, once it has the cells that it needs.
    pub(super) fn aimed_move(&self, rules: &Rules) -> Option<Turn> {
        let (id, style) = self.active_move(rules)?;
        let cells = match (style, &self.path[..]) {
            (MoveStyle::Tap, _) => vec![self.cursor],
            (MoveStyle::Drag, &[first]) if first != self.cursor => vec![first, self.cursor],
            (MoveStyle::Chain, [_, _, ..]) => self.path.clone(),
            _ => return None,
        };
        Some(Turn::aimed(&rules[id].id, &cells))
    }

    /// Plays the move, or else starts it on the cursor's cell, or gives up one that has gone nowhere.
    pub(super) fn confirm_move(&mut self, rules: &Rules) -> Option<Request> {
        let turn = self.aimed_move(rules);
        if turn.is_none() {
            self.path = if self.path.is_empty() { vec![self.cursor] } else { Vec::new() };
        }
        turn.map(Request::Play)
    }

    pub(super) fn step_move(&mut self, step: Pos, style: MoveStyle, board: &Board) -> Option<Request> {
        self.lead_to(walk(self.cursor, step, 1, board), style, board);
        None
    }

    /// A chain grows by a neighbour, and is cut back to any cell that it holds.
    fn lead_to(&mut self, to: Pos, style: MoveStyle, board: &Board) {
        if style == MoveStyle::Chain && !self.path.is_empty() {
            match self.path.iter().position(|&pos| pos == to) {
                Some(nth) => self.path.truncate(nth + 1),
                None if self.cursor.neighbours().contains(&to) && board.ground().has(to) => self.path.push(to),
                None => return,
            }
        }
        self.cursor = to;
    }

    /// A drag or a chain is drawn with the button down and played when it comes up, or else clicked cell by cell.
    pub(super) fn point_move(
        &mut self,
        mouse: Mouse,
        at: Position,
        style: MoveStyle,
        board: &Board,
        rules: &Rules,
        clicks: &mut ClickMap,
    ) -> Option<Request> {
        if mouse == Mouse::Up(Button::Left) {
            return self
                .press
                .take()
                .filter(|&has_moved| has_moved)
                .and_then(|_| self.aimed_move(rules))
                .map(Request::Play);
        }
        let pos = clicks.board.point(at)?;
        let before = self.cursor;
        match mouse {
            Mouse::Down(Button::Left) => {
                let is_chaining = style == MoveStyle::Chain && !self.path.is_empty();
                self.lead_to(pos, style, board);
                if is_chaining && self.cursor != pos {
                    self.cursor = pos;
                    self.path = vec![pos];
                }
                self.press = (style != MoveStyle::Tap).then_some(false);
                if !is_chaining || pos == before {
                    return self.confirm_move(rules);
                }
            }
            Mouse::Drag(Button::Left) if self.press.is_some() => {
                self.lead_to(pos, style, board);
                self.press = self.press.map(|has_moved| has_moved || self.cursor != before);
            }
            Mouse::Move if style != MoveStyle::Chain => self.cursor = pos,
            _ => {}
        }
        None
    }
}
