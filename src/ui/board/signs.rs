//! What is written on and round the cells: captions, and news from out of sight.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::{BoardScene, EffectShape, Viewport, arrow};
use crate::match3::Pos;
use crate::ui::ViewContext;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{clear, draw_lines, fit, wrap};

pub(super) fn draw(viewport: &Viewport, buf: &mut Buffer, cx: &ViewContext, scene: &BoardScene) {
    let room = viewport.area;
    for (side, at) in viewport.exits() {
        let place = Rect::new(at.x, at.y, 1, 1);
        clear(place, buf);
        buf.set_string(at.x, at.y, arrow(side), cx.theme.highlight(ColourRole::Accent));
    }
    let mut written: Vec<Rect> = Vec::new();
    let warnings = out_of_sight(viewport, scene, cx).into_iter().map(|sign| (sign, ColourRole::Warning));
    let captions = captions(viewport, scene).into_iter().map(|sign| (sign, ColourRole::Text));
    for (((x, y), words), role) in warnings.chain(captions) {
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
    for effect in &scene.effects {
        if viewport.scale.is_plain()
            && let EffectShape::Cheer(words) = &effect.shape
        {
            notice(words, viewport.area, buf, cx);
        }
    }
}

/// Words in a frame in the middle of a board, where large letters cannot be drawn.
pub(super) fn notice(words: &str, board: Rect, buf: &mut Buffer, cx: &ViewContext) {
    const NARROWEST: u16 = 30;
    let lines = wrap(&Line::styled(words, cx.theme.warning()).centered(), board.width.saturating_sub(8).max(NARROWEST));
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 6;
    let height = lines.len().min(board.height.into()) as u16 + 2;
    let x = (2 * board.x + board.width).saturating_sub(width);
    let y = (2 * board.y + board.height).saturating_sub(height);
    let place = Rect::new(x / 2, y / 2, width, height).clamp(buf.area);
    clear(place, buf);
    Block::bordered().border_type(BorderType::Rounded).border_style(cx.theme.warning()).render(place, buf);
    draw_lines(place.inner(Margin::new(1, 1)), buf, &lines);
}

/// Words, and the place on the screen that they are centred on.
type Sign = ((i32, i32), String);

/// The words that rise from the cells of a plain board.
fn captions(viewport: &Viewport, scene: &BoardScene) -> Vec<Sign> {
    let mut signs = Vec::new();
    for effect in scene.effects.iter().rev() {
        let (EffectShape::Text(words) | EffectShape::Shout(words, _)) = &effect.shape else { continue };
        if viewport.scale.is_plain() && viewport.shows(effect.at) {
            let (x, y) = viewport.middle_of(effect.at);
            let rows_above = (0.1 + 1.2 * effect.share) * f32::from(viewport.scale.height);
            signs.push(((x, y - rows_above.ceil() as i32), words.clone()));
        }
    }
    signs
}

/// On each side, how many cells beyond it are pointed out or being taken.
fn out_of_sight(viewport: &Viewport, scene: &BoardScene, cx: &ViewContext) -> Vec<Sign> {
    let hidden = &(&(&scene.figures | &scene.blasts) | &scene.active) - &viewport.cells();
    let side_of = |pos: Pos| match pos {
        _ if pos.row < viewport.seen.first.row => Pos::UP,
        _ if pos.row > viewport.seen.last().row => Pos::DOWN,
        _ if pos.col < viewport.seen.first.col => Pos::LEFT,
        _ => Pos::RIGHT,
    };
    let Rect { x, y, width, height } = viewport.area;
    let sign = |side: Pos| {
        let count = hidden.iter().filter(|&pos| side_of(pos) == side).count();
        let along = |start: u16, length: u16, side: i16| i32::from(start + length * (side + 1) as u16 / 2);
        let place = (along(x, width, side.col), along(y, height, side.row));
        (count > 0).then(|| (place, t!(cx, "board.out_of_sight", arrow = arrow(side), n = count)))
    };
    Pos::STEPS.into_iter().filter_map(sign).collect()
}
