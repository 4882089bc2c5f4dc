//! Writes an image as sixels: bands six pixels high, each painted once for each of its colours.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::ui::pixels::{Image, Patch, Pixel};

const MOST_COLOURS: usize = 255;
/// How far the colour of a lone pixel may be changed, to save the palette an entry. In a run it is less, by its length.
const TOLERANCE: u32 = 40;
/// Colours that agree in the first six bits of each channel are one shade. Sixel itself has little more.
const BINS: usize = 1 << 18;
const BAND: usize = 6;

fn bin([red, green, blue, _]: Pixel) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

/// Squared.
fn distance(one: Pixel, other: Pixel) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}

/// What an image has of one bin.
struct Shade {
    /// Of its longest run, so that a flat stretch is the same in each picture that has a part of it.
    colour: Pixel,
    longest_run: u32,
    pixels: u32,
    runs: u32,
}

/// One colour's pixels in a band.
#[derive(Clone, Default)]
struct Pass {
    /// From the left, each with a bit for each row.
    columns: Vec<(usize, u8)>,
    pixels: u32,
}

#[derive(Default)]
pub(super) struct SixelEncoder {
    /// For each bin: 0, or the number of its shade, counted from 1. It is kept because it is large.
    shade_numbers: Vec<u32>,
    /// For each bin of the image: its colour's number in the palette.
    colour_numbers: Vec<u8>,
}

impl SixelEncoder {
    /// Writes a part of an opaque image.
    pub(super) fn write(&mut self, out: &mut Vec<u8>, image: &Image, part: Patch) -> io::Result<()> {
        let rows: Vec<&[Pixel]> = part.rows().map(|y| image.row(y, part.columns())).collect();
        let shades = self.shades(&rows);
        let palette = self.palette(shades);
        // The 1 leaves alone what lies under the last band, beyond the image.
        write!(out, "\x1bP0;1q\"1;1;{};{}", part.width, part.height)?;
        for (nth, colour) in palette.iter().enumerate() {
            let [red, green, blue, _] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
            write!(out, "#{nth};2;{red};{green};{blue}")?;
        }
        let mut passes = vec![Pass::default(); palette.len()];
        for (nth, band) in rows.chunks(BAND).enumerate() {
            if nth > 0 {
                out.push(b'-');
            }
            self.split(band, &mut passes);
            write_band(out, &mut passes, vec![(1 << band.len()) - 1; part.width as usize]);
        }
        out.write_all(b"\x1b\\")
    }

    fn shades(&mut self, rows: &[&[Pixel]]) -> Vec<Shade> {
        self.shade_numbers.resize(BINS, 0);
        let mut shades = Vec::new();
        for run in rows.iter().flat_map(|row| row.chunk_by(|a, b| a == b)) {
            let number = &mut self.shade_numbers[bin(run[0])];
            if *number == 0 {
                shades.push(Shade { colour: run[0], longest_run: 0, pixels: 0, runs: 0 });
                *number = shades.len() as u32;
            }
            let shade = &mut shades[*number as usize - 1];
            let length = run.len() as u32;
            shade.pixels += length;
            shade.runs += 1;
            if length > shade.longest_run {
                shade.longest_run = length;
                shade.colour = run[0];
            }
        }
        for shade in &shades {
            self.shade_numbers[bin(shade.colour)] = 0;
        }
        shades
    }

    /// Most shades are the blends at the edges of shapes. They cost most of the bytes, and a near colour does as well.
    fn palette(&mut self, mut shades: Vec<Shade>) -> Vec<Pixel> {
        self.colour_numbers.resize(BINS, 0);
        shades.sort_by_key(|shade| Reverse(shade.pixels));
        let mut palette = Vec::new();
        for Shade { colour, pixels, runs, .. } in shades {
            let tolerance = TOLERANCE * runs / pixels;
            let nearest = palette.iter().map(|&known| distance(known, colour)).zip(0..).min();
            self.colour_numbers[bin(colour)] = match nearest {
                Some((distance, nth)) if distance <= tolerance.pow(2) || palette.len() == MOST_COLOURS => nth,
                _ => {
                    palette.push(colour);
                    palette.len() as u8 - 1
                }
            };
        }
        palette
    }

    /// Shares out a band's pixels by their colours.
    fn split(&self, band: &[&[Pixel]], passes: &mut [Pass]) {
        for x in 0..band[0].len() {
            for (row, bit) in band.iter().zip(0..) {
                let pass = &mut passes[usize::from(self.colour_numbers[bin(row[x])])];
                pass.pixels += 1;
                match pass.columns.last_mut() {
                    Some((last, bits)) if *last == x => *bits |= 1 << bit,
                    _ => pass.columns.push((x, 1 << bit)),
                }
            }
        }
    }
}

/// Empties the passes. `unpainted` has a bit for each pixel of the band.
///
/// The commonest colour goes first. To make its runs longer, a colour spills over pixels that a later one will paint.
fn write_band(out: &mut Vec<u8>, passes: &mut [Pass], mut unpainted: Vec<u8>) {
    let mut order: Vec<usize> = (0..passes.len()).filter(|&colour| passes[colour].pixels > 0).collect();
    order.sort_by_key(|&colour| Reverse(passes[colour].columns.len()));
    let mut pen = 0;
    for colour in order {
        let Pass { columns, pixels } = &mut passes[colour];
        if columns[0].0 < pen {
            out.push(b'$');
            pen = 0;
        }
        out.push(b'#');
        write_number(out, colour);
        let mut rest = &columns[..];
        while let Some(&(start, _)) = rest.first() {
            let (count, bits) = longest_run(rest, &unpainted);
            let end = rest[count - 1].0 + 1;
            write_run(out, start - pen, 0);
            write_run(out, end - start, bits);
            pen = end;
            rest = &rest[count..];
        }
        for (x, bits) in columns.drain(..) {
            unpainted[x] &= !bits;
        }
        *pixels = 0;
    }
}

/// How many of these columns, from the first on, one sixel can paint by being repeated; and that sixel.
fn longest_run(columns: &[(usize, u8)], unpainted: &[u8]) -> (usize, u8) {
    let mut needed = 0;
    let mut allowed = u8::MAX;
    let mut next = columns[0].0;
    for (count, &(x, bits)) in columns.iter().enumerate() {
        for unpainted in &unpainted[next..=x] {
            allowed &= unpainted;
            if (needed | bits) & !allowed != 0 {
                return (count, needed);
            }
        }
        needed |= bits;
        next = x + 1;
    }
    (columns.len(), needed)
}

fn write_run(out: &mut Vec<u8>, length: usize, bits: u8) {
    let sixel = b'?' + bits;
    if length > 3 {
        out.push(b'!');
        write_number(out, length);
        out.push(sixel);
    } else {
        out.extend(&[sixel; 3][..length]);
    }
}

/// `write!` would take most of the encoder's time.
fn write_number(out: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        write_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}
