//! Where the board, the panel and the line of text stand.

use ratatui::layout::{Rect, Size};

use super::hud::Hud;
use super::panel::Panel;
use super::scoreboard::Scoreboard;
use crate::match3::Board;
use crate::ui::board::{BoardFit, Extent};
use crate::ui::view_context::Zoom;
use crate::ui::widgets::centred;

/// Between the board and a panel beside it, at least and at most. The panel's plate takes one.
const GAPS: [u16; 2] = [1, 4];

pub(super) struct LevelLayout {
    pub panel: Panel,
    pub board: Rect,
    pub message: Rect,
    /// The cells that the board shows or scrolls through.
    pub cells: Extent,
    pub zoom: Zoom,
    /// Whether the other zoom would show anything else.
    pub can_zoom: bool,
    fit: BoardFit,
}

impl LevelLayout {
    pub(super) fn new(body: Rect, board: &Board, hud: &Hud, scoreboard: Option<&Scoreboard>) -> Self {
        let cells = Extent::cropped(board);
        let near = Self::at(Zoom::Near, body, cells, hud, scoreboard);
        if near.fit.is_whole() {
            return near;
        }
        let far = Self::at(Zoom::Far, body, cells, hud, scoreboard);
        match hud.cx.zoom.unwrap_or(BoardFit::usual_zoom(near.fit, far.fit)) {
            Zoom::Near => Self { can_zoom: true, ..near },
            Zoom::Far => Self { can_zoom: true, ..far },
        }
    }

    fn at(zoom: Zoom, body: Rect, cells: Extent, hud: &Hud, scoreboard: Option<&Scoreboard>) -> Self {
        let fit_in = |width: u16, height: u16| BoardFit::of(Size::new(width, height), cells, zoom, hud.rules, hud.cx);
        let room = body.height - 1;
        let [narrowest, widest] = match scoreboard {
            Some(_) if body.width >= 140 => [Scoreboard::ROOMY[1], Scoreboard::WIDEST],
            Some(_) if body.width >= 80 => [Scoreboard::NARROWEST, Scoreboard::WIDEST],
            _ => [Hud::NARROWEST, Hud::WIDEST],
        };
        let beside = fit_in(body.width - narrowest - GAPS[0], room);
        let strip = hud.strip(body.width.min(fit_in(body.width, room).size.width.max(80)), room / 2);
        let below = fit_in(body.width, room - strip.area.height);
        let message_under = |group: Rect| Rect { y: group.bottom() - 1, height: 1, ..body };

        let spare = body.width - beside.size.width;
        let gap = ((spare - narrowest) / 3).clamp(GAPS[0], GAPS[1]);
        let width = (spare - 2 * gap).clamp(narrowest, widest);
        // A board that scrolls needs the usual column, for its small map.
        let with_relics = match scoreboard {
            Some(scoreboard) if beside.is_whole() => scoreboard.column(hud, width, room.min(Scoreboard::HIGHEST)),
            _ => None,
        };
        if (with_relics.is_some() || is_better_beside(beside, below))
            && let Some(column) =
                with_relics.or_else(|| hud.column(width, room, beside.size.height, !beside.is_whole()))
        {
            let height = beside.size.height.max(column.area.height);
            let blank_rows = if height + 2 <= room { 1 } else { 0 };
            // The last column, if there is room for it, is for the rim of the plate.
            let group = centred(body, beside.size.width + gap + width + 1, height + blank_rows + 1);
            let top = group.y + (height - column.area.height) / 2;
            let panel = column.at(group.x + beside.size.width + gap, top);
            let board = Rect::new(group.x, group.y, beside.size.width, height);
            return Self { panel, board, message: message_under(group), cells, zoom, can_zoom: false, fit: beside };
        }
        let height = strip.area.height + below.size.height;
        let blank_rows = if height + 3 <= room { 1 } else { 0 };
        let group = centred(body, strip.area.width, height + 2 * blank_rows + 1);
        let board = Rect { y: group.y + strip.area.height + blank_rows, height: below.size.height, ..body };
        let panel = strip.at(group.x, group.y);
        Self { panel, board, message: message_under(group), cells, zoom, can_zoom: false, fit: below }
    }
}

/// The panel stands beside the board, unless much larger cells, or all of them, would show with it above.
fn is_better_beside(beside: BoardFit, below: BoardFit) -> bool {
    match (beside.is_whole(), below.is_whole()) {
        (true, true) => 3 * beside.size.width >= 2 * below.size.width,
        (true, false) => true,
        (false, true) => false,
        // Only a column has room for the small map, but that is not worth scrolling for one column.
        (false, false) => beside.hidden.col != 1 || below.hidden.col > 0,
    }
}
