//! Turns sprites into an image of a given size.

use ratatui::style::Color;

use super::{SMALLEST, stand_in};
use crate::sprite::{Ink, Sprite, SpritePicture};
use crate::ui::pixels::{CLEAR, Image, Pixel, faded, over, pixel};
use crate::ui::theme::{Art, ImageKey, StandIn, shade};

pub(super) fn image(key: &ImageKey) -> Image {
    let mut image = Image::new(key.side, key.side);
    for art in &key.arts {
        match art.sprite.as_ref().and_then(|sprite| choose(sprite, art, key)) {
            Some(picture) => paint(&mut image, picture, art.colour, key.is_smooth),
            None => stand_in::paint(&mut image, art, key.layers),
        }
    }
    image
}

fn choose<'a>(sprite: &'a Sprite, art: &Art, key: &ImageKey) -> Option<&'a SpritePicture> {
    // A real picture shrinks well, so it starts from the finest. Half blocks need one drawn for their size.
    let room = if key.is_smooth { usize::MAX } else { key.side as usize };
    let picture = sprite.pictures(room).take(key.layers.max(1).into()).last()?;
    // Fruit shrunk to a few pixels is a smudge, where a plain tile is bright.
    let is_smudge = key.side < SMALLEST && picture.side() > room && art.stand_in != StandIn::Block;
    (!is_smudge).then_some(picture)
}

fn paint(image: &mut Image, picture: &SpritePicture, colour: Color, is_smooth: bool) {
    let shades: [Pixel; 10] = std::array::from_fn(|step| pixel(shade(colour, step as u8), 1.0));
    let rgba = |[red, green, blue, opacity]: [u8; 4]| pixel(Color::Rgb(red, green, blue), f32::from(opacity) / 255.0);
    let room = image.width;
    let picture_side = picture.side() as i32;
    let whole_times = room / picture_side * picture_side;
    let side = if !is_smooth && 4 * whole_times >= 3 * room { whole_times } else { room };
    let width = picture.width as i32;
    let height = picture.height() as i32;
    let place = image.whole().resized((width * side / picture_side).max(1), (height * side / picture_side).max(1));
    let [inside, above] = [true, false].map(|is_inside| {
        let pixels = picture.inks.iter().map(|&ink| match (ink, is_inside) {
            (Ink::Inside(colour), true) | (Ink::Colour(colour), false) => rgba(colour),
            (Ink::Shade(step), false) => shades[usize::from(step)],
            _ => CLEAR,
        });
        let layer = Image { width, height, pixels: pixels.collect() };
        if layer.pixels.iter().all(|&pixel| pixel == CLEAR) {
            Image::default()
        } else {
            layer.resized(place.width, place.height)
        }
    });
    for y in 0..place.height {
        for (pixel, x) in image.row_mut(place.y + y, place.columns()).iter_mut().zip(0..) {
            let stripe = faded(inside.get(x, y), f32::from(pixel[3]) / 255.0);
            *pixel = over(above.get(x, y), over(stripe, *pixel));
        }
    }
}
