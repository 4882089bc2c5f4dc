//! What points at cells. Each thing has a sign or a shape of its own, and not a colour alone.

use ratatui::style::Color;

use super::TextPainter;
use super::canvas::CROSS;
use crate::match3::Pos;
use crate::ui::board::lanes::{EdgeMark, EdgeSign, marks};
use crate::ui::board::{BoardScene, arrow};
use crate::ui::theme::{ColourRole, ink_on};

impl TextPainter<'_> {
    /// Why a cell stands out, if it does.
    fn emphasis(&self, pos: Pos) -> Option<ColourRole> {
        let BoardScene { cursor, selected, figures, blasts, arrows, .. } = self.scene;
        match Some(pos) {
            here if here == *selected => Some(ColourRole::Selection),
            here if here == *cursor => Some(ColourRole::Cursor),
            _ if figures.has(pos) || arrows.iter().any(|&(at, _)| at == pos) => Some(ColourRole::Hint),
            _ => blasts.has(pos).then_some(ColourRole::Warning),
        }
    }

    /// What a flat cell is painted over with, for want of room for an outline.
    pub(super) fn highlight(&self, pos: Pos) -> Option<ColourRole> {
        // Under a spotlight, a figure keeps the colours that it is told by.
        let stands_apart = |role: &ColourRole| {
            !(self.is_monochrome() || self.has_spotlight) || matches!(role, ColourRole::Cursor | ColourRole::Selection)
        };
        self.emphasis(pos).filter(|_| self.scale.is_flat()).filter(stands_apart)
    }

    /// What a blast would spare is set back.
    pub(super) fn is_spared(&self, pos: Pos) -> bool {
        self.has_spotlight && self.emphasis(pos).is_none()
    }

    /// With no colour, a figure has none: it would pass for the cursor.
    pub(super) fn outlines(&mut self) {
        for role in
            [ColourRole::Hint, ColourRole::Cursor, ColourRole::Selection].into_iter().skip(self.is_monochrome().into())
        {
            for pos in self.viewport.cells().iter() {
                if self.emphasis(pos) == Some(role) {
                    let frame = self.patch(pos).grown(1);
                    let colour = self.role(role);
                    if self.is_monochrome() {
                        self.canvas.fill(frame, colour)
                    } else {
                        self.canvas.outline(frame, colour)
                    }
                }
            }
        }
    }

    /// Tags a cell that would be taken, unless it stands out already as part of a figure.
    pub(super) fn cross(&mut self, pos: Pos) {
        if self.scene.figures.has(pos) && !self.is_monochrome() {
            return;
        }
        let patch = self.patch(pos);
        let paper = self.role(ColourRole::Warning);
        let (x, y) = self.middle(patch);
        let foot = patch.foot();
        let (x, y) = match self.scene.board.tile(pos) {
            _ if self.scale.is_flat() => (x + i32::from(self.scale.glyph), y),
            Some(_) => (foot.x, foot.y),
            None => (x, foot.y),
        };
        let more = i32::from(self.scale.height > 2 && x > foot.x);
        if self.canvas.is_blank(x, y) || !self.scale.is_flat() {
            (x - more..=x + more).for_each(|x| self.canvas.write(x, y, CROSS, ink_on(paper), paper));
        }
    }

    pub(super) fn arrow(&mut self, pos: Pos, step: Pos) {
        self.write_on_edge(pos, step, arrow(step), self.role(ColourRole::Hint));
    }

    pub(super) fn lanes(&mut self) {
        for EdgeMark { pos, edge, sign } in marks(self.scene.board) {
            match sign {
                EdgeSign::Portal(number, colour) => self.write_on_edge(pos, edge, &(number % 10).to_string(), colour),
                EdgeSign::Arrow { step, is_key: true } => {
                    self.write_on_edge(pos, edge, arrow(step), self.role(ColourRole::Board))
                }
                EdgeSign::Arrow { .. } => {}
            }
        }
    }

    fn write_on_edge(&mut self, pos: Pos, step: Pos, glyph: &str, paper: Color) {
        let patch = self.patch(pos);
        let (x, y) = self.middle(patch);
        let beside = patch.x + patch.width - 1 + self.gap();
        let (x, y) = match step {
            Pos::LEFT if self.scale.is_flat() => (x - 1, y),
            _ if self.scale.is_flat() => (beside, y + 2 * i32::from(step.row)),
            Pos::LEFT => (patch.x - 1, y),
            Pos::RIGHT => (beside, y),
            Pos::UP => (x, patch.y - 1),
            _ => (x, patch.y + patch.height),
        };
        if self.viewport.shows(pos) && (self.canvas.is_blank(x, y) || !self.scale.is_flat()) {
            self.canvas.write(x, y, glyph, ink_on(paper), paper);
        }
    }

    /// Some terminals lose reverse video, so the cursor and the selection are written as well as painted.
    pub(super) fn bracket(&mut self, pos: Pos, pair: [&str; 2], role: ColourRole) {
        let patch = self.patch(pos);
        let paper = self.role(role);
        let (x, y) = self.middle(patch);
        // Emoji that touch leave no room.
        if self.scale.width == self.scale.glyph {
            return;
        }
        let sides = match self.scale.is_flat() {
            true => [x - 1, x + i32::from(self.scale.glyph)],
            false => [patch.x - 1, patch.x + patch.width],
        };
        // Arrows keep their places. So do marks, but not at the cost of both brackets.
        let [left, right] = sides.map(|x| self.canvas.is_blank(x, y));
        // Inside a frame, one bracket alone looks like a mistake.
        if !(self.scale.is_flat() || left && right) {
            return;
        }
        for ((x, glyph), has_room) in sides.into_iter().zip(pair).zip([left || !right, right]) {
            if self.viewport.shows(pos) && has_room && !self.canvas.holds(x, y, "←↑↓→") {
                self.canvas.write(x, y, glyph, ink_on(paper), paper);
            }
        }
    }
}
