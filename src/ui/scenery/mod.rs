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

use std::hash::Hash;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::ViewContext;
use super::colour::Depth;
use super::pixels::{Patch, Pixel, Stamp};
use super::theme::ColourRole;
use crate::content::Landscape;
pub(crate) use banner::Banner;
pub(crate) use easel::{Easel, curve, hex, tone};
pub(crate) use emblems::Emblem;
pub(crate) use places::{paint_ground, paint_landmark, paint_trifle};

/// A piece of scenery of that size, which is painted once. The key has a name for its sort, and all that it shows.
pub(crate) fn painting(key: impl Hash, size: Patch, cx: &ViewContext, draw: impl FnOnce(&mut Easel)) -> Stamp {
    let has_few_colours = cx.theme.depth == Depth::Palette && !cx.surface.has_pictures();
    cx.surface.kept((key, size.width, size.height, has_few_colours), |grain| {
        let mut image = Easel::paint(size, grain, draw);
        if has_few_colours {
            for pixel in &mut image.pixels {
                *pixel = vivid(*pixel);
            }
        }
        image
    })
}

/// Among 256 colours, the nearest to a soft brown or green is a grey.
fn vivid([red, green, blue, opacity]: Pixel) -> Pixel {
    let mean = (i16::from(red) + i16::from(green) + i16::from(blue)) / 3;
    let richer = |channel: u8| (mean + (i16::from(channel) - mean) * 3 / 2).clamp(0, opacity.into()) as u8;
    [richer(red), richer(green), richer(blue), opacity]
}

/// A landscape of that size, taken some share of the way to a colour.
fn view(landscape: Landscape, size: Patch, (colour, share): (Color, f32), cx: &ViewContext) -> Stamp {
    let key = ("view", landscape, colour, share.to_bits());
    painting(key, size, cx, |easel| places::paint_view(&mut easel.veiled(colour, share), landscape))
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
