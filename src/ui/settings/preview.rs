//! A small board, which shows what the settings would make of a large one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::match3::{Board, Cell, Level, Pos};
use crate::ui::ViewContext;
use crate::ui::board::{BoardScene, BoardView};

const ROWS: usize = 5;
const COLUMNS: usize = 3;

pub(super) fn draw(area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let rules = &cx.definitions;
    let mut board = Board::new(ROWS, COLUMNS);
    let mut specials =
        rules.specials().filter(|(_, rule, special)| rule.is_built_in && !special.is_sturdy).map(|(id, ..)| id);
    for (pos, kind) in board.positions().zip(Level::default_kinds().into_iter().cycle()) {
        let special = if pos.row == 3 && pos.col != 1 { specials.next() } else { None };
        board.set(pos, Cell::Item { kind: Some(kind), special });
    }
    let scene = BoardScene { cursor: Some(Pos::new(1, 1)), ..BoardScene::of(&board) };
    BoardView::default().draw(area, buf, cx, rules, &scene);
}
