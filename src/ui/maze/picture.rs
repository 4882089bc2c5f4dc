//! The scene's light as an image that suits the terminal's colours, or as characters where it has none.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::scene::{Frame, FramePixel, LinearRgb, Part, brightness};
use crate::maze::Object;
use crate::ui::colour::Depth;
use crate::ui::pixels::{Grain, Image, Pixel};

/// A real picture that moves is cast with about this many pixels at most, and then enlarged.
const MOVING_PIXELS: f32 = 60_000.0;
/// Blocks lose more by being enlarged.
const MOVING_PIXELS_IN_BLOCKS: f32 = 120_000.0;
/// The same for a picture that is cast only once.
const STILL_PIXELS: f32 = 700_000.0;

/// An empty frame, to be stretched over that many pixels.
pub(super) fn frame_for(pixels: Size, grain: Grain, is_moving: bool, colour: LinearRgb) -> Frame {
    let most = match grain {
        _ if !is_moving => STILL_PIXELS,
        Grain::Smooth => MOVING_PIXELS,
        _ => MOVING_PIXELS_IN_BLOCKS,
    };
    let scale = (f32::from(pixels.width) * f32::from(pixels.height) / most).sqrt().ceil().max(1.0) as u16;
    Frame::new(pixels.width / scale, pixels.height / scale, colour)
}

pub(super) fn from_the_ground(frame: &Frame, depth: Depth) -> Image {
    /// Added in a fixed pattern, they spread a shade between the two colours nearest to it.
    const SPECKLES: [[f32; 2]; 2] = [[-0.375, 0.375], [0.125, -0.125]];
    match depth {
        Depth::Full | Depth::None => image(frame, |pixel| pixel.colour),
        Depth::Palette => image(frame, |pixel| vivid(pixel.colour)),
        Depth::Basic => Image::from_fn(frame.width as i32, frame.height as i32, |x, y| {
            opaque(poster(frame[(x as usize, y as usize)], SPECKLES[x as usize % 2][y as usize % 2]))
        }),
    }
}

/// It has no speckles, which would blur its lines.
pub(super) fn from_above(frame: &Frame, depth: Depth) -> Image {
    if depth == Depth::Basic { image(frame, aerial_poster) } else { image(frame, |pixel| pixel.colour) }
}

/// The frame has two pixels for each character.
pub(super) fn draw_in_characters(frame: &Frame, area: Rect, buf: &mut Buffer) {
    for at in area.positions() {
        let x = usize::from(at.x - area.x) * frame.width / usize::from(area.width);
        let y = usize::from(at.y - area.y) * frame.height / usize::from(area.height);
        buf[at].set_char(character([frame[(x, y)], frame[(x, (y + 1).min(frame.height - 1))]]));
    }
}

fn image(frame: &Frame, colour: impl Fn(FramePixel) -> LinearRgb) -> Image {
    let pixels = frame.pixels.iter().map(|&pixel| opaque(colour(pixel))).collect();
    Image { width: frame.width as i32, height: frame.height as i32, pixels }
}

/// Light too bright for one channel spills into the others, as it does on film, and does not just clip.
fn opaque(colour: LinearRgb) -> Pixel {
    let spill = (colour.max_element() - 1.0).max(0.0) * 0.3;
    ((colour + spill) * 255.0).extend(255.0).to_array().map(|channel| channel as u8)
}

/// Among 256 colours, a dull one would become grey.
fn vivid(colour: LinearRgb) -> LinearRgb {
    let colour = lifted(colour);
    let grey = brightness(colour);
    grey + (colour - grey) * 1.4
}

/// Palettes have few dark colours, so the picture is lifted into the range that they do have.
fn lifted(colour: LinearRgb) -> LinearRgb {
    colour * 1.4 / (1.0 + 0.4 * colour.max_element())
}

/// Sixteen colours cannot follow the light. So the ceiling is black, the floor grey, and walls have three shades.
fn poster(FramePixel { colour, part, .. }: FramePixel, speckle: f32) -> LinearRgb {
    let strength = colour.max_element().max(0.01);
    let (hue, shade) = match part {
        Part::Ceiling => return LinearRgb::ZERO,
        Part::Floor => (LinearRgb::ONE, (strength - 0.2 + 0.5 * speckle).min(0.6)),
        Part::Wall | Part::FixedWall => (colour / strength, lifted(colour).max_element() + 0.3 * speckle),
        Part::Torch | Part::Marker | Part::Object(_) => return lifted(colour),
    };
    hue * match shade {
        ..0.33 => 0.0,
        ..0.72 => 0.55,
        _ => 0.85,
    }
}

/// From above, the floor is black, and each kind of wall has one shade, dimmer than any object.
fn aerial_poster(FramePixel { colour, part, .. }: FramePixel) -> LinearRgb {
    match part {
        Part::Ceiling | Part::Floor => LinearRgb::ZERO,
        Part::Wall => LinearRgb::splat(0.45),
        Part::FixedWall => LinearRgb::splat(0.75),
        Part::Torch | Part::Marker | Part::Object(_) => colour / colour.max_element().max(0.01),
    }
}

/// A character that is as dense as the cell is bright, from a set that tells what it shows.
fn character(pixels: [FramePixel; 2]) -> char {
    let rank = |pixel: &&FramePixel| match pixel.part {
        Part::Ceiling | Part::Floor => 0,
        Part::Wall | Part::FixedWall => 1,
        Part::Torch | Part::Marker | Part::Object(_) => 2,
    };
    let FramePixel { colour, part, .. } = *pixels.iter().max_by_key(rank).unwrap_or(&pixels[0]);
    let shades: &[char] = match part {
        Part::Ceiling => &[' '],
        Part::Floor => &[' ', ' ', '.', '.', '.', ':'],
        Part::Wall => &['░', '░', '▒', '▒', '▓', '▓'],
        Part::FixedWall => &['-', '+', '+', '#', '#'],
        Part::Torch | Part::Marker => &['|', '|', '*'],
        // Its head is green, and solid; the feathers are red, and hatched.
        Part::Object(Object::Arrow) if colour.x > 1.5 * colour.y => &['x'],
        Part::Object(Object::Arrow) => &['█'],
        Part::Object(Object::Treasure) => &['=', '=', '$'],
        Part::Object(Object::Teleporter) => &['%', '@'],
        Part::Object(Object::Receiver) => &['o', 'O'],
    };
    let shade = (brightness(colour) * 1.5 * shades.len() as f32) as usize;
    shades[shade.min(shades.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::palette;

    #[test]
    fn in_256_colours_lit_brick_is_neither_pink_nor_grey() {
        for light in 6..=12 {
            let brick = LinearRgb::new(0.7, 0.39, 0.27) * light as f32 / 10.0;
            let shown = palette::rgb_of(palette::nearest(vivid(brick) * 255.0));
            assert!(shown.x > shown.y && shown.y > shown.z, "{light}: {shown}");
        }
    }
}
