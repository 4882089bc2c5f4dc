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

const MOST_GOALS_IN_A_ROW: usize = 3;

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

/// Returns false if the window has no sprites, or the area no room for one.
pub(super) fn draw_icon(target: Target, rules: &Rules, area: Rect, buf: &mut Buffer, cx: &ViewContext) -> bool {
    sprites::draw(area, buf, cx, |side| icon(target, side, rules, cx))
}

/// The rows that a level's card needs for its contract: with signs alone, and at best.
pub(super) fn contract_rows(goals: &[Goal], cx: &ViewContext) -> [u16; 2] {
    let rows = goals.len().div_ceil(goals_in_a_row(goals)) as u16;
    [rows, if cx.is_painted() { rows * cx.sprite_rows() } else { rows }]
}

fn goals_in_a_row(goals: &[Goal]) -> usize {
    if goals.len() > 6 { MOST_GOALS_IN_A_ROW } else { 2 }
}

/// Each goal has its picture, its name and its number, or a sign for the picture if the area is low.
pub(super) fn draw_contract(goals: &[Goal], rules: &Rules, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let [_, best] = contract_rows(goals, cx);
    let has_icons = cx.is_painted() && area.height >= best;
    let height = if has_icons { cx.sprite_rows() } else { 1 };
    for (goals, y) in goals.chunks(goals_in_a_row(goals)).zip((area.y..area.bottom()).step_by(height.into())) {
        let width = area.width / goals.len() as u16;
        for (goal, x) in goals.iter().zip((area.x..).step_by(width.max(1).into())) {
            let (look, name) = words::target(goal.target, rules, cx);
            let sign = if has_icons { " ".repeat(2 * usize::from(height)).into() } else { badge(look, cx) };
            let asked = Span::styled(format!(" {}", goal.asked), Style::new().bold());
            let mut line =
                shorten(Line::from(vec![sign, format!(" {name}").into()]), width.saturating_sub(asked.width() as u16));
            line.push_span(asked);
            let place = centred(Rect::new(x, y, width, height), line.width() as u16, height);
            draw_lines(Rect { y: y + height / 2, height: 1, ..place }, buf, &[line]);
            if has_icons {
                draw_icon(goal.target, rules, Rect { width: 2 * height, ..place }, buf, cx);
            }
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
