//! Landscapes: behind a board or a page, on the map, and in the banner above a menu.

mod banner;
mod easel;
mod emblems;
mod indoors;
mod outdoors;
mod places;
mod props;
mod sky;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::ViewContext;
use super::pixels::{Patch, Stamp};
use super::theme::ColourRole;
use crate::content::Landscape;
pub(crate) use banner::Banner;
pub(crate) use easel::{Easel, WHITE, curve, hex, tone};
pub(crate) use emblems::Emblem;
pub(crate) use places::{paint_ground, paint_landmark, paint_trifle};

/// A landscape of that size, taken some share of the way to a colour.
fn view(landscape: Landscape, size: Patch, (colour, share): (Color, f32), cx: &ViewContext) -> Stamp {
    let key = ("view", landscape, size.width, size.height, colour, share.to_bits());
    cx.surface.kept(key, |grain| {
        Easel::paint(size, grain, |easel| places::paint_view(&mut easel.veiled(colour, share), landscape))
    })
}

/// Behind a board. It is a little dimmed, so that the items stand out.
pub(crate) fn draw_scenery(landscape: Landscape, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    if cx.theme.has_sprites() {
        cx.surface.draw(&view(landscape, cx.surface.patch(area), (hex(0x081840), 0.1), cx), area, buf);
    }
}

/// A faint landscape over the whole screen, for a page to be drawn on.
pub(crate) fn draw_backdrop(buf: &mut Buffer, cx: &ViewContext) {
    if cx.theme.has_sprites() {
        let area = buf.area;
        let veil = (cx.theme.colour(ColourRole::Background), 0.45);
        cx.surface.draw(&view(Landscape::default(), cx.surface.patch(area), veil, cx), area, buf);
    }
}
