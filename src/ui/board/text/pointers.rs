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
        if *selected == Some(pos) {
            Some(ColourRole::Selection)
        } else if *cursor == Some(pos) {
            Some(ColourRole::Cursor)
        } else if figures.has(pos) || arrows.iter().any(|&(at, _)| at == pos) {
            Some(ColourRole::Hint)
        } else if blasts.has(pos) {
            Some(ColourRole::Warning)
        } else {
            None
        }
    }

    /// What a flat cell is painted over with, for want of room for an outline.
    pub(super) fn highlight(&self, pos: Pos) -> Option<ColourRole> {
        if !self.scale.is_flat() {
            return None;
        }
        match self.emphasis(pos)? {
            role @ (ColourRole::Cursor | ColourRole::Selection) => Some(role),
            // Under a spotlight a figure stands out already, so its items keep the colours of their kinds.
            _ if self.is_monochrome() || self.has_spotlight => None,
            role => Some(role),
        }
    }

    /// Whether to dim a cell, because the blast that is previewed would spare it.
    pub(super) fn is_spared(&self, pos: Pos) -> bool {
        self.has_spotlight && self.emphasis(pos).is_none()
    }

    pub(super) fn outlines(&mut self) {
        for role in [ColourRole::Hint, ColourRole::Cursor, ColourRole::Selection] {
            // In monochrome, do not outline matches: they would look like the cursor.
            if role == ColourRole::Hint && self.is_monochrome() {
                continue;
            }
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
        let half_width = if self.scale.height > 2 && x > foot.x { 1 } else { 0 };
        if self.canvas.is_blank(x, y) || !self.scale.is_flat() {
            for x in x - half_width..=x + half_width {
                self.canvas.write(x, y, CROSS, ink_on(paper), paper);
            }
        }
    }

    pub(super) fn arrow(&mut self, pos: Pos, step: Pos) {
        self.write_on_edge(pos, step, arrow(step), self.role(ColourRole::Hint));
    }

    pub(super) fn lanes(&mut self) {
        for EdgeMark { pos, edge, sign } in marks(self.scene.board) {
            match sign {
                EdgeSign::Portal(number, colour) => self.write_on_edge(pos, edge, &(number % 10).to_string(), colour),
                EdgeSign::Arrow { step, is_major: true } => {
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
        let sides = if self.scale.is_flat() {
            [x - 1, x + i32::from(self.scale.glyph)]
        } else {
            [patch.x - 1, patch.x + patch.width]
        };
        // A bracket never hides an arrow. It hides a mark only if there would otherwise be no bracket at all.
        let [left, right] = sides.map(|x| self.canvas.is_blank(x, y));
        // Inside a frame, one bracket alone looks like a mistake.
        let has_both = left && right;
        if !self.scale.is_flat() && !has_both {
            return;
        }
        for ((x, glyph), has_room) in sides.into_iter().zip(pair).zip([left || !right, right]) {
            if self.viewport.shows(pos) && has_room && !self.canvas.holds(x, y, "←↑↓→") {
                self.canvas.write(x, y, glyph, ink_on(paper), paper);
            }
        }
    }
}
