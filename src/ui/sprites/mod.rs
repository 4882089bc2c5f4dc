//! The images of kinds, specials, tiles and bonuses, as their scripts and the theme have them.

mod render;
#[cfg(test)]
mod tests;

use glam::{IVec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::ViewContext;
use super::looks::{kind_look, mark_look, rule_colour};
use super::pixels::{Image, Patch, Stamp};
use crate::match3::{Board, Kind, Role, RuleId, Rules, Tile};
pub(crate) use render::SpritePart;
use render::{Art, ImageKey, StandIn};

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
        Role::Tile(tile) if tile.form.blocks => StandIn::Block,
        Role::Tile(tile) if tile.form.hides => StandIn::Cloud,
        Role::Tile(tile) if tile.form.holds => StandIn::Bars,
        Role::Tile(_) => StandIn::Plate,
        _ => StandIn::Halo,
    };
    let colour = rule_colour(rule, cx).or(borrowed).unwrap_or_else(|| mark_look(rule, true, cx).colour);
    Art { sprite: cx.theme.rule_sprite(&rule.id).or_else(|| rule.sprite.clone()), colour, stand_in }
}

fn key(arts: Vec<Art>, side: i32, cx: &ViewContext) -> ImageKey {
    let cells = IVec2::ONE;
    ImageKey { arts, side: side.max(1), cells, layers: 1, glow: 0, grain: cx.surface.grain(), part: SpritePart::Whole }
}

fn image(key: ImageKey, cx: &ViewContext) -> Stamp {
    cx.surface.kept(("sprite", &key), |_| render::image(&key))
}

fn hundredths(share: f32) -> u8 {
    (100.0 * share) as u8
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
    image(ImageKey { glow: hundredths(glow), ..key(arts, side, cx) }, cx)
}

/// A tile with that many layers, or a special or a bonus by itself.
pub(crate) fn rule(rule: RuleId, layers: u8, side: i32, rules: &Rules, cx: &ViewContext) -> Stamp {
    image(ImageKey { layers, ..key(vec![rule_art(rule, None, rules, cx)], side, cx) }, cx)
}

/// One part of a tile on a board, that share of the way to white. It is empty if the tile has no such part.
pub(crate) fn tile(tile: Tile, part: SpritePart, glow: f32, side: i32, rules: &Rules, cx: &ViewContext) -> Stamp {
    let plain = key(vec![rule_art(tile.rule, None, rules, cx)], side, cx);
    let cells = ivec2(tile.form.size.col.into(), tile.form.size.row.into());
    image(ImageKey { layers: tile.layers, cells, part, glow: hundredths(glow), ..plain }, cx)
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

/// Draws an image, as large as fits, in the middle of an area. Returns false if the theme or the room allows none.
pub(crate) fn draw(area: Rect, buf: &mut Buffer, cx: &ViewContext, image: impl FnOnce(i32) -> Stamp) -> bool {
    let mut canvas = cx.surface.canvas_for(area);
    let whole = canvas.whole();
    let side = whole.width.min(whole.height);
    let is_possible = cx.theme.has_sprites() && side >= SMALLEST;
    if is_possible {
        canvas.draw(&image(side), whole.resized(side, side));
        cx.surface.draw_canvas(canvas, area, buf);
    }
    is_possible
}

/// Draws each kind's sprite over its emoji in some text, where two columns are room enough.
pub(crate) fn cover_emoji(area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let rules = &cx.definitions;
    for kind in rules.kinds().map(|look| look.kind) {
        let glyph = kind_look(kind, rules, cx).glyph;
        for at in area.positions() {
            if glyph.width() == 2 && buf[at].symbol() == glyph {
                draw(Rect::new(at.x, at.y, 2, 1), buf, cx, |side| item(Some(kind), None, side, rules, cx));
            }
        }
    }
}
