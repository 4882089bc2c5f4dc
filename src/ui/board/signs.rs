//! What is written on and round the cells: scroll bars, captions, and news from out of sight.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Scene, Window, arrow};
use crate::match3::Pos;
use crate::ui::Context;
use crate::ui::theme::Role;
use crate::ui::widgets::{clear, fit};

pub(super) fn draw(window: &Window, room: Rect, buf: &mut Buffer, cx: &Context, scene: &Scene) {
    let Window { first, seen, whole, .. } = *window;
    scroll_bar(window.right_bar(), [first.row, seen.row, whole.row], ["↑", "│", "┃", "↓"], buf, cx);
    scroll_bar(window.bottom_bar(), [first.col, seen.col, whole.col], ["←", "─", "━", "→"], buf, cx);
    let mut written: Vec<Rect> = Vec::new();
    let news = out_of_sight(window, scene, cx).into_iter().map(|sign| (sign, Role::Warning));
    for (((x, y), words), role) in news.chain(captions(window, scene).map(|sign| (sign, Role::Text))) {
        let words = fit(&format!(" {words} "), room.width);
        let width = words.width() as u16;
        let x = (x - i32::from(width / 2)).clamp(room.x.into(), (room.right() - width).into());
        let place = Rect::new(x as u16, y.clamp(room.y.into(), i32::from(room.bottom()) - 1) as u16, width, 1);
        if !written.iter().any(|other| other.intersects(place)) {
            clear(place, buf);
            buf.set_string(place.x, place.y, words, cx.theme.highlight(role));
            written.push(place);
        }
    }
}

/// Words, and the place on the screen that they are centred on.
type Sign = ((i32, i32), String);

fn captions(window: &Window, scene: &Scene) -> impl Iterator<Item = Sign> {
    scene.captions.iter().filter(|&&(pos, _)| window.shows(pos)).map(|(pos, words)| {
        let (x, y) = window.corner_of(*pos);
        ((x + i32::from(window.scale.width / 2), y - 1), words.clone())
    })
}

/// On each side, how many cells beyond it are pointed out or being taken.
fn out_of_sight(window: &Window, scene: &Scene, cx: &Context) -> Vec<Sign> {
    let hidden = &(&(&scene.figures | &scene.blasts) | &scene.astir) - &window.cells();
    let side_of = |pos: Pos| match pos {
        _ if pos.row < window.first.row => Pos::UP,
        _ if pos.row > window.last().row => Pos::DOWN,
        _ if pos.col < window.first.col => Pos::LEFT,
        _ => Pos::RIGHT,
    };
    let Rect { x, y, width, height } = window.area;
    let sign = |side: Pos| {
        let count = hidden.iter().filter(|&pos| side_of(pos) == side).count();
        let along = |start: u16, length: u16, side: i16| i32::from(start + length * (side + 1) as u16 / 2);
        let place = (along(x, width, side.col), along(y, height, side.row));
        (count > 0).then(|| (place, t!(cx, "board.out_of_sight", arrow = arrow(side), n = count)))
    };
    Pos::STEPS.into_iter().filter_map(sign).collect()
}

fn scroll_bar(bar: Rect, [first, seen, whole]: [i16; 3], symbols: [&str; 4], buf: &mut Buffer, cx: &Context) {
    let [before, track, thumb, after] = symbols;
    let [first, seen, whole, length] = [first.into(), seen.into(), whole.into(), bar.area() as i32];
    let span = (first * length + whole - 1) / whole..(first + seen) * length / whole;
    for (Position { x, y }, index) in bar.intersection(buf.area).positions().zip(0..) {
        let (symbol, style): (&str, Style) = match index {
            0 if first > 0 => (before, cx.theme.accent()),
            _ if index == length - 1 && first + seen < whole => (after, cx.theme.accent()),
            _ if span.contains(&index) => (thumb, cx.theme.accent()),
            _ => (track, cx.theme.dim()),
        };
        buf.set_string(x, y, symbol, style);
    }
}
