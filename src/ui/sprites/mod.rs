//! The images of kinds, specials, tiles and bonuses, as their scripts and the theme have them.

mod render;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::ViewContext;
use super::looks::{kind_look, mark_look, rule_colour};
use super::pixels::{Image, Patch, Stamp};
use super::theme::{Art, ImageKey, StandIn};
use crate::match3::{Board, Kind, Role, RuleId, Rules};

/// No fruit can be told in fewer pixels.
pub(crate) const SMALLEST: i32 = 6;

fn kind_art(kind: Kind, rules: &Rules, cx: &ViewContext) -> Art {
    let sprite = cx.theme.kind_sprite(kind.letter()).or_else(|| rules.look(kind).sprite);
    Art { sprite, colour: kind_look(kind, rules, cx).colour, stand_in: StandIn::Gem(kind.index()) }
}

/// `borrowed` is the colour for a rule that has none.
fn rule_art(rule: RuleId, borrowed: Option<Color>, rules: &Rules, cx: &ViewContext) -> Art {
    let rule = &rules[rule];
    let stand_in = match &rule.role {
        Role::Tile(tile) if tile.blocks => StandIn::Block,
        Role::Tile(_) => StandIn::Plate,
        _ => StandIn::Halo,
    };
    let colour = rule_colour(rule, cx).or(borrowed).unwrap_or_else(|| mark_look(rule, true, cx).colour);
    Art { sprite: cx.theme.rule_sprite(&rule.id).or_else(|| rule.sprite.clone()), colour, stand_in }
}

fn image(arts: Vec<Art>, side: i32, layers: u8, glow: f32, cx: &ViewContext) -> Stamp {
    let key = ImageKey { arts, side: side.max(1), layers, glow: (100.0 * glow) as u8, grain: cx.surface.grain() };
    cx.theme.image(key, render::image)
}

/// An item with its special over it, in a square of that side.
pub(crate) fn item(kind: Option<Kind>, special: Option<RuleId>, side: i32, rules: &Rules, cx: &ViewContext) -> Stamp {
    lit_item(kind, special, 0.0, side, rules, cx)
}

/// The same, that share of the way to white.
pub(crate) fn lit_item(
    kind: Option<Kind>,
    special: Option<RuleId>,
    glow: f32,
    side: i32,
    rules: &Rules,
    cx: &ViewContext,
) -> Stamp {
    let kind = kind.map(|kind| kind_art(kind, rules, cx));
    let special = special.map(|special| rule_art(special, kind.as_ref().map(|art| art.colour), rules, cx));
    let mut arts: Vec<_> = kind.into_iter().chain(special).collect();
    if arts.is_empty() {
        arts.push(Art { sprite: None, colour: Color::Rgb(140, 146, 150), stand_in: StandIn::Gem(0) });
    }
    image(arts, side, 1, glow, cx)
}

/// A tile with that many layers, or a special or a bonus by itself.
pub(crate) fn rule(rule: RuleId, layers: u8, side: i32, rules: &Rules, cx: &ViewContext) -> Stamp {
    image(vec![rule_art(rule, None, rules, cx)], side, layers, 0.0, cx)
}

/// The items of a small board, such as a figure's example, in a square of that side.
pub(crate) fn shape(board: &Board, side: i32, rules: &Rules, cx: &ViewContext) -> Stamp {
    let rows = board.rows() as i32;
    let cols = board.cols() as i32;
    let pitch = (side / rows.max(cols)).max(1);
    let mut image = Image::new(side, side);
    let Patch { x, y, .. } = image.whole().resized(cols * pitch, rows * pitch);
    for pos in board.positions().filter(|&pos| board.get(pos).is_item()) {
        let place =
            Patch { x, y, width: pitch, height: pitch }.moved(i32::from(pos.col) * pitch, i32::from(pos.row) * pitch);
        image.draw(&item(board.get(pos).kind(), None, pitch, rules, cx), place);
    }
    image.into()
}

/// How many pictures a rule's sprite has at that size: none if it has no sprite, and one for each layer that it shows.
pub(crate) fn pictures_of(rule: RuleId, side: i32, rules: &Rules, cx: &ViewContext) -> usize {
    rule_art(rule, None, rules, cx).sprite.map_or(0, |sprite| sprite.pictures(side as usize).count())
}

/// Draws an image, as large as fits, in the middle of an area. Returns false if the window or the room allows none.
pub(crate) fn draw(area: Rect, buf: &mut Buffer, cx: &ViewContext, image: impl FnOnce(i32) -> Stamp) -> bool {
    let mut canvas = cx.surface.canvas_for(area);
    let whole = canvas.whole();
    let side = whole.width.min(whole.height);
    let is_possible = cx.is_painted() && side >= SMALLEST;
    if is_possible {
        canvas.draw(&image(side), whole.resized(side, side));
        cx.surface.draw_canvas(canvas, area, buf);
    }
    is_possible
}
