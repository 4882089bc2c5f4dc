//! Writes an image as sixels: bands six pixels high, each painted once for each of its colours.
//!
//! On the frames of a cascade, icy_sixel 0.7 takes 1.8 times as long and writes 2.7 times the bytes. To write as few as
//! this does, it must be held to 16 colours.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::palette::PalettedImage;
use crate::ui::pixels::{Image, Patch};

const MOST_COLOURS: usize = 256;
/// Beyond this, the outlines of sprites grow ragged.
const TOLERANCE: usize = 60;
const BAND: usize = 6;

/// One colour's pixels in a band: the columns that have any, from the left, each with a bit for each row.
type Pass = Vec<(usize, u8)>;

/// Writes a part of an opaque image.
pub(super) fn write(out: &mut Vec<u8>, image: &Image, part: Patch) -> io::Result<()> {
    let PalettedImage { colours, numbers } = PalettedImage::of(image, part, TOLERANCE, MOST_COLOURS);
    let width = part.width as usize;
    // The 1 leaves alone what lies under the last band, beyond the image.
    write!(out, "\x1bP0;1q\"1;1;{width};{}", part.height)?;
    for (nth, colour) in colours.iter().enumerate() {
        let [red, green, blue, _] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        write!(out, "#{nth};2;{red};{green};{blue}")?;
    }
    let mut passes = vec![Pass::new(); colours.len()];
    for (nth, band) in numbers.chunks(BAND * width).enumerate() {
        if nth > 0 {
            out.push(b'-');
        }
        let rows: Vec<_> = band.chunks(width).collect();
        share_out(&rows, &mut passes);
        write_band(out, &mut passes, vec![(1 << rows.len()) - 1; width]);
    }
    out.write_all(b"\x1b\\")
}

fn share_out(rows: &[&[u16]], passes: &mut [Pass]) {
    for x in 0..rows[0].len() {
        for (row, bit) in rows.iter().zip(0..) {
            let pass = &mut passes[usize::from(row[x])];
            match pass.last_mut() {
                Some((last, bits)) if *last == x => *bits |= 1 << bit,
                _ => pass.push((x, 1 << bit)),
            }
        }
    }
}

/// Empties the passes. `unpainted` has a bit for each pixel of the band.
///
/// The commonest colour goes first. To make its runs longer, a colour spills over pixels that a later one will paint.
fn write_band(out: &mut Vec<u8>, passes: &mut [Pass], mut unpainted: Vec<u8>) {
    let mut order: Vec<usize> = (0..passes.len()).filter(|&colour| !passes[colour].is_empty()).collect();
    order.sort_by_key(|&colour| Reverse(passes[colour].len()));
    let mut pen = 0;
    for colour in order {
        let columns = &mut passes[colour];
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
