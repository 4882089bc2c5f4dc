//! The pictures of what a contract asks for: beside their lines, and flying there from the board.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::words;
use crate::match3::{Rules, Target};
use crate::ui::looks::{badge, board_look, board_mark};
use crate::ui::theme::Look;
use crate::ui::widgets::{clear, draw_lines};
use crate::ui::{ViewContext, sprites};

/// The rows that a sprite needs.
pub(super) fn icon_rows(cx: &ViewContext) -> u16 {
    if cx.surface.has_pictures() { 2 } else { 3 }
}

/// Whether a line of the contract has a picture.
pub(super) fn has_icon(target: Target, rules: &Rules, cx: &ViewContext) -> bool {
    cx.theme.has_sprites()
        && match target {
            Target::Kind(_) | Target::Tile(_) => true,
            Target::Counter(rule) | Target::Fired(rule) => sprites::pictures_of(rule, 0, rules, cx) > 0,
            Target::Score => false,
        }
}

/// A target as a board of emoji shows it.
pub(super) fn emoji_of(target: Target, rules: &Rules, cx: &ViewContext) -> Option<Look> {
    match target {
        Target::Kind(kind) => Some(board_look(kind, false, rules, cx)),
        Target::Tile(tile) => Some(board_mark(&rules[tile], false, cx)),
        _ => None,
    }
}

/// Returns false if there is no picture for it, or no room.
pub(super) fn draw_icon(target: Target, rules: &Rules, area: Rect, buf: &mut Buffer, cx: &ViewContext) -> bool {
    match target {
        Target::Kind(kind) => sprites::draw_kind(kind, rules, area, buf, cx),
        Target::Tile(rule) | Target::Counter(rule) | Target::Fired(rule) if has_icon(target, rules, cx) => {
            sprites::draw(area, buf, cx, |side| sprites::rule(rule, 2, side, rules, cx))
        }
        _ => false,
    }
}

/// One of them, that share of its way along a curve. Over a board of emoji, a sprite would be larger than a cell.
pub(super) fn draw_flying(
    target: Target,
    [from, to]: [Position; 2],
    way: f32,
    has_emoji: bool,
    rules: &Rules,
    buf: &mut Buffer,
    cx: &ViewContext,
) {
    let point = |at: Position| vec2(at.x.into(), at.y.into());
    let at = (point(from).lerp(point(to), way * way) + Vec2::Y * 2.0 * (way * PI).sin()).round();
    let x = at.x as u16;
    let y = at.y as u16;
    let rows = icon_rows(cx);
    let square = Rect::new(x.saturating_sub(rows), y.saturating_sub(1), 2 * rows, rows);
    let emoji = if has_emoji { emoji_of(target, rules, cx) } else { None };
    if emoji.is_some() || !draw_icon(target, rules, square, buf, cx) {
        let glyph = badge(emoji.unwrap_or_else(|| words::target(target, rules, cx).0), cx);
        let place = Rect::new(x, y, glyph.width() as u16, 1).intersection(buf.area);
        clear(place, buf);
        draw_lines(place, buf, &[glyph.into()]);
    }
}
