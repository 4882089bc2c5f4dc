//! Where things were last drawn, for the mouse.

use ratatui::layout::{Position, Rect};

use crate::match3::{Kind, RuleId};
use crate::ui::board::BoardView;

#[derive(Clone, Copy)]
pub(super) enum Clickable {
    Bonus(RuleId),
    Kind(Kind),
}

#[derive(Default)]
pub(super) struct ClickMap {
    pub board: BoardView,
    pub buttons: Vec<(Rect, Clickable)>,
}

impl ClickMap {
    pub(super) fn button_at(&self, at: Position) -> Option<Clickable> {
        self.buttons.iter().find(|(area, _)| area.contains(at)).map(|&(_, button)| button)
    }
}
