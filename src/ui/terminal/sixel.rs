//! Writes an image as sixels: bands six pixels high, each painted once for each of its colours.
//!
//! The usual crate for this needs a newer Rust than the game does.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::ui::pixels::{Image, Pixel};

/// Each colour costs bytes, and one block of a picture seldom has more.
const MOST_COLOURS: usize = 128;
/// Colours that agree in the first five bits of each channel are one.
const BINS: usize = 1 << 15;

fn bin([red, green, blue, _]: Pixel) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

/// The commonest colours, and for each bin the number of the nearest.
fn palette(image: &Image) -> (Vec<[u32; 3]>, Vec<u8>) {
    // For each bin: its red, green and blue added up, and how many pixels it has.
    let mut sums = vec![[0_u32; 4]; BINS];
    let mut used = Vec::new();
    for run in image.pixels.chunk_by(|a, b| a == b) {
        let bin = bin(run[0]);
        let [red, green, blue, _] = run[0];
        if sums[bin][3] == 0 {
            used.push(bin);
        }
        for (sum, part) in sums[bin].iter_mut().zip([red, green, blue, 1]) {
            *sum += u32::from(part) * run.len() as u32;
        }
    }
    used.sort_by_key(|&bin| Reverse(sums[bin][3]));
    let mean = |bin: usize| [0, 1, 2].map(|channel| sums[bin][channel] / sums[bin][3]);
    let colours: Vec<_> = used.iter().take(MOST_COLOURS).map(|&bin| mean(bin)).collect();
    let mut nearest = vec![0; BINS];
    for bin in used {
        let wanted = mean(bin);
        let distance =
            |&nth: &usize| (0..3).map(|channel| colours[nth][channel].abs_diff(wanted[channel]).pow(2)).sum::<u32>();
        nearest[bin] = (0..colours.len()).min_by_key(distance).unwrap_or(0) as u8;
    }
    (colours, nearest)
}

pub(super) fn write(out: &mut Vec<u8>, image: &Image) -> io::Result<()> {
    let (colours, nearest) = palette(image);
    let width = image.width as usize;
    // The 1 leaves alone what lies under the last band, beyond the image.
    write!(out, "\x1bP0;1q\"1;1;{width};{}", image.height)?;
    for (nth, colour) in colours.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (channel * 100 + 127) / 255);
        write!(out, "#{nth};2;{red};{green};{blue}")?;
    }
    let mut passes = vec![Vec::new(); colours.len()];
    for (nth, band) in image.pixels.chunks(6 * width).enumerate() {
        if nth > 0 {
            out.push(b'-');
        }
        for (row, bit) in band.chunks(width).zip(0..) {
            for (x, &pixel) in row.iter().enumerate() {
                let pass = &mut passes[usize::from(nearest[bin(pixel)])];
                if pass.len() <= x {
                    pass.resize(x + 1, 0_u8);
                }
                pass[x] |= 1 << bit;
            }
        }
        for (colour, pass) in passes.iter_mut().enumerate().filter(|(_, pass)| !pass.is_empty()) {
            write!(out, "#{colour}")?;
            for run in pass.chunk_by(|a, b| a == b) {
                match (run.len(), b'?' + run[0]) {
                    (count @ ..4, sixel) => out.extend(&[sixel; 3][..count]),
                    (count, sixel) => write!(out, "!{count}{}", char::from(sixel))?,
                }
            }
            out.push(b'$');
            pass.clear();
        }
    }
    out.write_all(b"\x1b\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_is_painted_colour_by_colour() {
        let image = Image::from_fn(5, 7, |x, y| if (x, y) == (4, 1) { [0, 0, 255, 255] } else { [255, 128, 0, 255] });
        let mut out = Vec::new();
        write(&mut out, &image).unwrap();
        let expected = "\x1bP0;1q\"1;1;5;7#0;2;100;50;0#1;2;0;0;100#0!4~|$#1!4?A$-#0!5@$\x1b\\";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
