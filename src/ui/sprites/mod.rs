//! The images of kinds, specials, tiles and bonuses, as their scripts and the theme have them.

mod render;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::ViewContext;
use super::looks::{kind_look, mark_look, rule_colour};
use super::pixels::Image;
use super::theme::{Art, ImageKey, StandIn};
use crate::match3::{Kind, Role, RuleId, Rules};
use crate::sprite::Sprite;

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

fn image(arts: Vec<Art>, side: i32, layers: u8, cx: &ViewContext) -> Rc<Image> {
    let key = ImageKey { arts, side: side.max(1), layers, is_smooth: cx.surface.has_pictures() };
    cx.theme.image(key, render::image)
}

/// A sprite that no script has.
pub(crate) fn of(sprite: &Sprite, colour: Color, side: i32, cx: &ViewContext) -> Rc<Image> {
    image(vec![Art { sprite: Some(sprite.clone()), colour, stand_in: StandIn::Halo }], side, 1, cx)
}

/// An item with its special over it, in a square of that side.
pub(crate) fn item(
    kind: Option<Kind>,
    special: Option<RuleId>,
    side: i32,
    rules: &Rules,
    cx: &ViewContext,
) -> Rc<Image> {
    let kind = kind.map(|kind| kind_art(kind, rules, cx));
    let special = special.map(|special| rule_art(special, kind.as_ref().map(|art| art.colour), rules, cx));
    let mut arts: Vec<_> = kind.into_iter().chain(special).collect();
    if arts.is_empty() {
        arts.push(Art { sprite: None, colour: Color::Rgb(140, 146, 150), stand_in: StandIn::Gem(0) });
    }
    image(arts, side, 1, cx)
}

/// A tile with that many layers, or a special or a bonus by itself.
pub(crate) fn rule(rule: RuleId, layers: u8, side: i32, rules: &Rules, cx: &ViewContext) -> Rc<Image> {
    image(vec![rule_art(rule, None, rules, cx)], side, layers, cx)
}

/// How many pictures a rule's sprite has at that size: none if it has no sprite, and one for each layer that it shows.
pub(crate) fn pictures_of(rule: RuleId, side: i32, rules: &Rules, cx: &ViewContext) -> usize {
    rule_art(rule, None, rules, cx).sprite.map_or(0, |sprite| sprite.pictures(side as usize).count())
}

/// Draws an image, as large as fits, in the middle of an area. Returns false if the theme or the room allows none.
pub(crate) fn draw(area: Rect, buf: &mut Buffer, cx: &ViewContext, image: impl FnOnce(i32) -> Rc<Image>) -> bool {
    let mut canvas = cx.surface.image_for(area);
    let side = canvas.width.min(canvas.height);
    let is_possible = cx.theme.has_sprites() && side >= SMALLEST;
    if is_possible {
        canvas.draw(&image(side), canvas.whole().resized(side, side));
        cx.surface.draw(&canvas, area, buf);
    }
    is_possible
}

/// The same, for a plain item.
pub(crate) fn draw_kind(kind: Kind, rules: &Rules, area: Rect, buf: &mut Buffer, cx: &ViewContext) -> bool {
    draw(area, buf, cx, |side| item(Some(kind), None, side, rules, cx))
}
