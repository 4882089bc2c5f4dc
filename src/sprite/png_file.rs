//! A sprite from a paint program.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use png::{Decoder, Transformations};

use super::{Ink, LONGEST_SIDE, Sprite, SpritePicture};
use crate::base::Rgb;

const LONGEST_PNG_SIDE: u32 = 2048;

/// The sides that cells are mostly drawn at. A picture that is larger is reduced to each, once and with care.
const REDUCED_SIDES: [usize; 7] = [LONGEST_SIDE, 32, 24, 16, 12, 8, 6];

/// A file that is read only if a script names it. An error is the end of a sentence that starts with its name.
pub(crate) type LazyPngFile = Arc<LazyLock<Decoded, Box<dyn FnOnce() -> Decoded + Send>>>;
type Decoded = Result<Sprite, String>;

/// Red, green, blue and opacity, row by row.
struct Bitmap {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Sprite {
    pub(crate) fn from_png(bytes: &[u8]) -> Decoded {
        let bitmap = Bitmap::decode(bytes)?;
        if bitmap.pixels.iter().all(|&[.., opacity]| opacity == 0) {
            return Err("is wholly transparent".into());
        }
        let side = bitmap.width.max(bitmap.height);
        let mut pictures = Vec::new();
        if side <= LONGEST_SIDE {
            pictures.push(bitmap.reduced(side));
        }
        pictures.extend(REDUCED_SIDES.into_iter().filter(|&reduced| reduced < side).map(|side| bitmap.reduced(side)));
        Ok(Self::of(pictures))
    }
}

impl Bitmap {
    fn decode(bytes: &[u8]) -> Result<Self, String> {
        let unreadable = |error: png::DecodingError| format!("is no PNG picture, or a damaged one: {error}");
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if width.max(height) > LONGEST_PNG_SIDE {
            return Err(format!("is {width}×{height} pixels, over the limit of {LONGEST_PNG_SIDE} a side"));
        }
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        let pixel = |samples: &[u8]| match *samples {
            [grey, opacity] => [grey, grey, grey, opacity],
            [red, green, blue, opacity] => [red, green, blue, opacity],
            _ => [0; 4],
        };
        let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel).collect();
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    /// The picture with that longest side, each of whose pixels is the mean of those that it covers.
    fn reduced(&self, side: usize) -> SpritePicture {
        let longest = self.width.max(self.height);
        let width = (self.width * side).div_ceil(longest);
        let height = (self.height * side).div_ceil(longest);
        let covered = |nth: usize, count: usize, whole: usize| nth * whole / count..((nth + 1) * whole).div_ceil(count);
        let mut inks = Vec::new();
        for row in 0..height {
            for col in 0..width {
                let cols = covered(col, width, self.width);
                let rows = covered(row, height, self.height);
                inks.push(mean(rows.flat_map(|row| &self.pixels[row * self.width..][cols.clone()])));
            }
        }
        SpritePicture { width, inks }
    }
}

/// Each pixel weighs by its opacity, so that the colour of a clear one tints no edge.
fn mean<'a>(pixels: impl Iterator<Item = &'a [u8; 4]>) -> Ink {
    let mut colour = [0; 3];
    let mut weight = 0;
    let mut count = 0;
    for &[red, green, blue, opacity] in pixels {
        for (sum, channel) in colour.iter_mut().zip([red, green, blue]) {
            *sum += u64::from(channel) * u64::from(opacity);
        }
        weight += u64::from(opacity);
        count += 1;
    }
    if weight < count {
        return Ink::Clear;
    }
    let [red, green, blue] = colour.map(|sum| (sum / weight) as u8);
    Ink::Colour(Rgb(red, green, blue), (weight / count) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reduced_picture_keeps_its_transparency_and_takes_no_colour_from_it() {
        let red = [255, 0, 0, 255];
        let clear_green = [0, 255, 0, 0];
        let row = [red, red, red, clear_green, clear_green, clear_green];
        let bitmap = Bitmap { width: 6, height: 2, pixels: [row, row].concat() };
        let inks = [Ink::Colour(Rgb(255, 0, 0), 255), Ink::Colour(Rgb(255, 0, 0), 127), Ink::Clear];
        assert_eq!(bitmap.reduced(3).inks, inks);
    }
}
