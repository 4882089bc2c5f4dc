//! Pictures for terminals with 16 colours, or none.

use ratatui::style::Color;

use super::{EncodedCell, half_blocks, ink};
use crate::maze::Object;
use crate::ui::colour::Depth;
use crate::ui::maze::scene::{FramePixel, LinearRgb, Part, brightness};

/// A cell in the nearest of the 16 colours.
pub(super) fn coloured(halves: [LinearRgb; 2]) -> EncodedCell {
    let [fg, bg] = halves.map(|colour| {
        let [red, green, blue] = ink(colour).to_array().map(|channel| channel as u8);
        Depth::Basic.reduce(Color::Rgb(red, green, blue))
    });
    EncodedCell { symbol: half_blocks([fg != bg, false]), fg, bg }
}

/// Palettes have few dark colours, so the picture is lifted into the range that they do have.
pub(super) fn lifted(colour: LinearRgb) -> LinearRgb {
    colour * 1.4 / (1.0 + 0.4 * colour.max_element())
}

/// Sixteen colours cannot follow the light. So the ceiling is black, the floor grey, and walls have three shades.
pub(super) fn poster(FramePixel { colour, part, .. }: FramePixel, speckle: f32) -> LinearRgb {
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
pub(super) fn aerial_poster(FramePixel { colour, part, .. }: FramePixel) -> LinearRgb {
    match part {
        Part::Ceiling | Part::Floor => LinearRgb::ZERO,
        Part::Wall => LinearRgb::splat(0.45),
        Part::FixedWall => LinearRgb::splat(0.75),
        Part::Torch | Part::Marker | Part::Object(_) => colour / colour.max_element().max(0.01),
    }
}

/// A character that is as dense as the cell is bright, from a set that tells what it shows.
pub(super) fn lettered(pixels: [FramePixel; 2]) -> EncodedCell {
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
    EncodedCell { symbol: shades[shade.min(shades.len() - 1)], ..EncodedCell::default() }
}
