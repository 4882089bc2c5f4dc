//! The pictures of what a contract asks for: on its card, beside its lines, and flying there from the board.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::words;
use crate::match3::{Goal, Level, Rules, Target};
use crate::ui::guide::figure_shape;
use crate::ui::looks::badge;
use crate::ui::pixels::Stamp;
use crate::ui::scenery::Emblem;
use crate::ui::widgets::{centred, clear, draw_lines, shorten};
use crate::ui::{ViewContext, sprites};

/// Of the text on a level's card, and between two goals there.
const CARD_WIDTH: u16 = 52;
const GAP: u16 = 3;

fn icon(target: Target, side: i32, rules: &Rules, cx: &ViewContext) -> Stamp {
    let kinds = Level::default_kinds();
    let rule = match target {
        Target::Kind(kind) => return sprites::item(Some(kind), None, side, rules, cx),
        Target::Score => return Emblem::Star.image(Emblem::GOLD, side, cx),
        Target::Tile(rule) | Target::Counter(rule) | Target::Fired(rule) => rule,
    };
    if let Some(shape) = figure_shape(rule, &kinds, rules) {
        sprites::shape(&shape, side, rules, cx)
    } else if rules[rule].special().is_some_and(|special| special.emoji.is_none()) {
        sprites::item(kinds.first().copied(), Some(rule), side, rules, cx)
    } else if rules[rule].tile().is_some() || sprites::pictures_of(rule, side, rules, cx) > 0 {
        sprites::rule(rule, 2, side, rules, cx)
    } else {
        Emblem::Star.image(words::target(target, rules, cx).0.colour, side, cx)
    }
}

/// Returns false if the theme has no sprites, or the area no room for one.
pub(super) fn draw_icon(target: Target, rules: &Rules, area: Rect, buf: &mut Buffer, cx: &ViewContext) -> bool {
    sprites::draw(area, buf, cx, |side| icon(target, side, rules, cx))
}

/// The rows that a level's card needs for its contract: with signs alone, and at best.
pub(super) fn contract_rows(goals: &[Goal], rules: &Rules, cx: &ViewContext) -> [u16; 2] {
    let least = contract_lines(goals, false, rules, cx).len() as u16;
    let with_icons = contract_lines(goals, true, rules, cx).len() as u16 * cx.sprite_rows();
    [least, if cx.is_painted() { with_icons } else { least }]
}

/// Each goal's sign, or the room for its picture, with its name and its number. A row has as many as fit.
fn contract_lines(
    goals: &[Goal],
    has_icons: bool,
    rules: &Rules,
    cx: &ViewContext,
) -> Vec<Vec<(Target, Line<'static>)>> {
    let mut rows: Vec<Vec<(Target, Line)>> = Vec::new();
    for goal in goals {
        let (look, name) = words::target(goal.target, rules, cx);
        let sign = if has_icons { " ".repeat(2 * usize::from(cx.sprite_rows())).into() } else { badge(look, cx) };
        let mut line = shorten(Line::from(vec![sign, format!(" {name}").into()]), CARD_WIDTH - 12);
        line.push_span(Span::styled(format!(" {}", goal.asked), Style::new().bold()));
        match rows.last_mut() {
            Some(row) if row_width(row) + GAP + line.width() as u16 <= CARD_WIDTH => row.push((goal.target, line)),
            _ => rows.push(vec![(goal.target, line)]),
        }
    }
    rows
}

fn row_width(row: &[(Target, Line)]) -> u16 {
    row.iter().map(|(_, line)| line.width() as u16 + GAP).sum::<u16>() - GAP
}

/// With pictures, if the area has the rows for them.
pub(super) fn draw_contract(goals: &[Goal], rules: &Rules, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let [_, best] = contract_rows(goals, rules, cx);
    let has_icons = cx.is_painted() && area.height >= best;
    let height = if has_icons { cx.sprite_rows() } else { 1 };
    let tops = (area.y..area.bottom()).step_by(height.into());
    for (row, y) in contract_lines(goals, has_icons, rules, cx).into_iter().zip(tops) {
        let mut x = centred(area, row_width(&row), 1).x;
        for (target, line) in row {
            let width = line.width() as u16;
            draw_lines(Rect::new(x, y + height / 2, width, 1).intersection(area), buf, &[line]);
            if has_icons {
                draw_icon(target, rules, Rect::new(x, y, 2 * height, height), buf, cx);
            }
            x += width + GAP;
        }
    }
}

/// One of them, that share of its way along a curve. Over a plain board, a sprite would be larger than a cell.
pub(super) fn draw_flying(
    target: Target,
    [from, to]: [Position; 2],
    way: f32,
    is_plain: bool,
    rules: &Rules,
    buf: &mut Buffer,
    cx: &ViewContext,
) {
    let point = |at: Position| vec2(at.x.into(), at.y.into());
    let at = (point(from).lerp(point(to), way * way) + Vec2::Y * 2.0 * (way * PI).sin()).round();
    let x = at.x as u16;
    let y = at.y as u16;
    let rows = cx.sprite_rows();
    let square = Rect::new(x.saturating_sub(rows), y.saturating_sub(1), 2 * rows, rows);
    if is_plain || !draw_icon(target, rules, square, buf, cx) {
        let glyph = badge(words::target(target, rules, cx).0, cx);
        let place = Rect::new(x, y, glyph.width() as u16, 1).intersection(buf.area);
        clear(place, buf);
        draw_lines(place, buf, &[glyph.into()]);
    }
}
