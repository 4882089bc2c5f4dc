//! Aiming a tap, a drag or a chain, by keys or by mouse.

use ratatui::layout::Position;

use super::clicks::ClickMap;
use super::selection::{Holding, MousePress, Request, Selection};
use crate::match3::{Board, MoveStyle, Pos, RuleId, Rules, Turn};
use crate::ui::board::walk;
use crate::ui::input::{Button, Mouse};

impl Selection {
    /// The move that is held or, with empty hands, the one that takes the place of the swap.
    pub(super) fn active_move(&self, rules: &Rules) -> Option<(RuleId, MoveStyle)> {
        match self.holding {
            Holding::Move(id) => Some((id, rules[id].as_move()?.style)),
            Holding::Nothing => rules.main_move().map(|(id, main_move)| (id, main_move.style)),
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
        if let Some(turn) = self.aimed_move(rules) {
            return Some(Request::Play(turn));
        }
        self.path = if self.path.is_empty() { vec![self.cursor] } else { Vec::new() };
        None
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
            let was_dragged = self.mouse_press == Some(MousePress::Dragged);
            self.mouse_press = None;
            return if was_dragged { self.aimed_move(rules).map(Request::Play) } else { None };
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
                self.mouse_press = if style == MoveStyle::Tap { None } else { Some(MousePress::Fresh) };
                if !is_chaining || pos == before {
                    return self.confirm_move(rules);
                }
            }
            Mouse::Drag(Button::Left) if self.mouse_press.is_some() => {
                self.lead_to(pos, style, board);
                if self.cursor != before {
                    self.mouse_press = Some(MousePress::Dragged);
                }
            }
            Mouse::Move if style != MoveStyle::Chain => self.cursor = pos,
            _ => {}
        }
        None
    }
}
