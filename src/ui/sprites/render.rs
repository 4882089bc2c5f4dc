//! Turns sprites into an image of a given size.

use glam::{IVec2, Vec2, vec2};
use ratatui::style::Color;

use super::SMALLEST;
use crate::base::Rgb;
use crate::sprite::{Ink, Sprite, SpritePicture};
use crate::ui::colour::shade;
use crate::ui::pixels::{CLEAR, Grain, Image, Patch, Pixel, faded, over, pixel, star_distance};

/// A sprite in a colour.
#[derive(Hash)]
pub(super) struct Art {
    pub sprite: Option<Sprite>,
    pub colour: Color,
    pub stand_in: StandIn,
}

/// The shape for what has no sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum StandIn {
    /// For the kind with this number.
    Gem(usize),
    /// For a special or a bonus.
    Halo,
    /// For a tile beside an item, and for one that blocks, holds or hides.
    Plate,
    Block,
    Bars,
    Cloud,
}

/// All that an image is made from.
#[derive(Hash)]
pub(super) struct ImageKey {
    /// From the bottom up.
    pub arts: Vec<Art>,
    /// Of a cell, in pixels.
    pub side: i32,
    /// How many cells it covers, across and down.
    pub cells: IVec2,
    pub layers: u8,
    /// How far it is lit, in hundredths of the way to white.
    pub glow: u8,
    pub grain: Grain,
    pub part: SpritePart,
}

/// A tile's sprite may have one part under its item, and one over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpritePart {
    Whole,
    Under,
    Above,
}

pub(super) fn image(key: &ImageKey) -> Image {
    // It is drawn in the rows that will be seen, and then stretched, so that the two which show as one are alike.
    let side = if key.grain == Grain::ThreeRowsInFour { (key.side * 3 / 4).max(1) } else { key.side };
    let mut image = Image::new(side * key.cells.x, side * key.cells.y);
    for art in &key.arts {
        match art.sprite.as_ref().and_then(|sprite| choose(sprite, art, side * key.cells.max_element(), key)) {
            Some(picture) => paint(&mut image, picture, art.colour, key),
            // Bars are seen over their item, whichever layer they are of.
            None if key.part == SpritePart::Above && art.stand_in != StandIn::Bars => {}
            None => paint_stand_in(&mut image, art, key.layers),
        }
    }
    if image.pixels.iter().all(|&pixel| pixel == CLEAR) && key.part == SpritePart::Above {
        return Image::default();
    }
    let mut stretched = Image::new(key.side * key.cells.x, key.side * key.cells.y);
    let whole = stretched.whole();
    stretched.draw_part(&image, whole, whole, |pixel| lit(pixel, f32::from(key.glow) / 100.0));
    stretched
}

/// A pixel that share of the way to white.
fn lit(pixel: Pixel, share: f32) -> Pixel {
    let light = faded(pixel.map(|channel| pixel[3].saturating_sub(channel)), share);
    std::array::from_fn(|nth| pixel[nth] + light[nth])
}

fn choose<'a>(sprite: &'a Sprite, art: &Art, side: i32, key: &ImageKey) -> Option<&'a SpritePicture> {
    /// From this side on, a fine picture shrinks well even into blocks.
    const ROOMY: usize = 14;
    let room = side as usize;
    let with_layers = |room: usize| sprite.pictures(room).take(key.layers.max(1).into()).last();
    let fitting = with_layers(room)?;
    let finest = with_layers(usize::MAX)?;
    let would_shrink_well = room >= ROOMY && fitting.side() != room && finest.side() >= 2 * room;
    let picture = if key.grain == Grain::Smooth || would_shrink_well { finest } else { fitting };
    // Fruit shrunk to a few pixels is a smudge, where a plain tile is bright.
    let is_smudge = side < SMALLEST && picture.side() > room && art.stand_in != StandIn::Block;
    (!is_smudge).then_some(picture)
}

fn paint(image: &mut Image, picture: &SpritePicture, colour: Color, key: &ImageKey) {
    let shades: [Pixel; 10] = std::array::from_fn(|step| pixel(shade(colour, step as u8), 1.0));
    let rgba = |colour: Rgb, opacity: u8| pixel(colour.into(), f32::from(opacity) / 255.0);
    let picture_side = picture.side() as i32;
    let width = picture.width as i32;
    let height = picture.height() as i32;
    // The most that the picture's longer side can be.
    let room = (image.width * picture_side / width).min(image.height * picture_side / height);
    let whole_times = room / picture_side * picture_side;
    let side = if key.grain != Grain::Smooth && 4 * whole_times >= 3 * room { whole_times } else { room };
    let place = image.whole().resized((width * side / picture_side).max(1), (height * side / picture_side).max(1));
    let layer_of = |paint_of: &dyn Fn(Ink) -> Pixel| {
        let pixels = picture.inks.iter().map(|&ink| paint_of(ink));
        let layer = Image { width, height, pixels: pixels.collect() };
        if layer.pixels.iter().all(|&pixel| pixel == CLEAR) {
            Image::default()
        } else {
            layer.resized(place.width, place.height)
        }
    };
    // Inks that are `inside` show only over what is painted already, as stripes on a fruit.
    let inside = layer_of(&|ink| match ink {
        Ink::Inside(colour, opacity) => rgba(colour, opacity),
        _ => CLEAR,
    });
    let above = layer_of(&|ink| match ink {
        Ink::Above(colour, opacity) if key.part != SpritePart::Under => rgba(colour, opacity),
        _ if key.part == SpritePart::Above => CLEAR,
        Ink::Colour(colour, opacity) => rgba(colour, opacity),
        Ink::Shade(step) => shades[usize::from(step)],
        _ => CLEAR,
    });
    for y in 0..place.height {
        for (pixel, x) in image.row_mut(place.y + y, place.columns()).iter_mut().zip(0..) {
            let stripe = faded(inside.get(x, y), f32::from(pixel[3]) / 255.0);
            *pixel = over(above.get(x, y), over(stripe, *pixel));
        }
    }
}

/// The points, waist and turn of each gem. Neighbours in the alphabet differ most.
const GEMS: [(u8, f32, f32); 9] = [
    (8, 1.0, 0.5),
    (3, 1.0, 0.0),
    (4, 1.0, 0.0),
    (5, 0.62, 0.0),
    (4, 1.0, 0.5),
    (3, 1.0, 0.5),
    (4, 0.6, 0.5),
    (5, 1.0, 0.0),
    (4, 0.6, 0.0),
];

/// For a definition that has no sprite, or in too few pixels for one.
fn paint_stand_in(image: &mut Image, art: &Art, layers: u8) {
    let whole = image.whole();
    let side = image.width.min(image.height) as f32;
    let tone = |step| pixel(shade(art.colour, step), 1.0);
    match art.stand_in {
        StandIn::Gem(_) if image.width < SMALLEST => {
            image.fill(whole, pixel(shade(art.colour, 1), 0.6));
            image.fill(Patch { width: whole.width - 1, height: whole.height - 1, ..whole }, tone(5));
            image.fill(Patch { width: 1, height: 1, ..whole }, tone(6));
        }
        StandIn::Gem(nth) => image.draw(&gem(GEMS[nth % GEMS.len()], art, image.width), whole),
        StandIn::Halo if image.width < SMALLEST => image.fill(whole.grown(-1), tone(9)),
        StandIn::Halo => image.frame(whole, side * 0.3, (side * 0.09).max(1.0), tone(5)),
        StandIn::Plate => image.rounded(whole, side * 0.1, pixel(art.colour, 0.25 + 0.2 * f32::from(layers.min(3)))),
        StandIn::Bars => {
            let thickness = (whole.width.min(whole.height) / 10).max(1);
            for x in [whole.width / 4, whole.width * 3 / 4] {
                image.fill(Patch { x: x - thickness / 2, width: thickness, ..whole }, tone(6));
            }
            for y in [0, whole.height - thickness] {
                image.fill(Patch { y, height: thickness, ..whole }, tone(4));
            }
        }
        StandIn::Cloud => {
            image.fill(whole, tone(4));
            for (x, y, radius) in [(0.32, 0.56, 0.2), (0.52, 0.42, 0.24), (0.7, 0.58, 0.18)] {
                image.disc(2.0 * whole.middle() * vec2(x, y), side * radius, tone(6));
            }
        }
        StandIn::Block => {
            let middle = whole.middle();
            let reach = side * 0.25;
            image.rounded(whole, side * 0.12, tone(2));
            image.rounded(whole.grown(-(whole.width / 12).max(1)), side * 0.08, tone(5));
            for arm in [vec2(reach, reach), vec2(reach, -reach)] {
                image.line(middle - arm, middle + arm, side * 0.05, tone(3));
            }
        }
    }
}

/// A cut stone, lit from the top left.
fn gem((points, waist, turn): (u8, f32, f32), art: &Art, side: i32) -> Image {
    // Edges are smoothed only where a pixel is too small to be seen.
    let fine = if side < 16 { side } else { 2 * side };
    // A triangle's middle is not half way up it.
    let (size, drop) = if points == 3 { (1.0, 0.22 - 0.88 * turn) } else { (0.92, 0.0) };
    let turn = Vec2::from_angle(turn * std::f32::consts::TAU / f32::from(points));
    let depth = |at: Vec2| -star_distance(turn.rotate(at - vec2(0.0, drop)) / size, points, waist) + 0.04;
    let stone = Image::from_fn(fine, fine, |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) * 2.0 / fine as f32 - 1.0;
        let slope = (depth(at + 0.05) - depth(at - 0.05)) * 10.0;
        let step = match depth(at) {
            ..0.0 => return CLEAR,
            ..0.06 if side >= 16 => 1.0,
            ..0.26 => 5.0 + 1.7 * slope,
            _ => 5.0,
        };
        pixel(shade(art.colour, step.round() as u8), 1.0)
    });
    stone.resized(side, side)
}
