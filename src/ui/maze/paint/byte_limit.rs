//! True colour on a budget.
//!
//! A new colour costs a terminal some 17 bytes, and a cell in the colours already set costs 1 or 3. So each cell is
//! left as it is, drawn in the last cell's colours, or given new ones: whichever is least, of its error plus a price
//! for each byte. The higher the price, the fewer the bytes.

use glam::{Vec2, Vec3A, vec2};
use ratatui::style::Color;

use super::EncodedCell;

/// Red, green and blue, up to 255.
pub(super) type Ink = Vec3A;

/// The background, then the foreground.
pub(super) type Pen = [Ink; 2];

/// What these usually cost, which is near enough to choose by.
const COLOUR_BYTES: f32 = 16.0;
const JUMP_BYTES: f32 = 6.0;
const ROW_JUMP_BYTES: f32 = 9.0;

/// A cell as the terminal shows it.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pen: Pen,
    /// Whether the upper and lower halves are in the foreground.
    is_inked: [bool; 2],
}

impl Block {
    /// Too far from any colour to be kept.
    pub(super) const UNKNOWN: Self = Self { pen: [Ink::splat(1e6); 2], is_inked: [false; 2] };

    fn error(&self, pixels: [Ink; 2]) -> f32 {
        let half = |half: usize| error(self.pen[usize::from(self.is_inked[half])], pixels[half]);
        half(0) + half(1)
    }

    /// What it takes to send, after a cell drawn with that pen.
    fn bytes(&self, last: Pen) -> f32 {
        let digits = |ink: Ink| {
            3 + ink.cmpge(Ink::splat(10.0)).bitmask().count_ones() + ink.cmpge(Ink::splat(100.0)).bitmask().count_ones()
        };
        let colour = |side: usize| if self.pen[side] == last[side] { 0 } else { 10 + digits(self.pen[side]) };
        (colour(0) + colour(1)) as f32 + symbol_bytes(self.is_inked)
    }

    pub(super) fn glyph(&self) -> EncodedCell {
        let colour = |ink: Ink| Color::Rgb(ink.x as u8, ink.y as u8, ink.z as u8);
        EncodedCell { symbol: super::half_blocks(self.is_inked), fg: colour(self.pen[1]), bg: colour(self.pen[0]) }
    }
}

/// An ink, and its errors for the upper and the lower pixel of a cell.
#[derive(Clone, Copy)]
struct Fit {
    ink: Ink,
    errors: Vec2,
}

/// Brings a row of cells near to two rows of pixels, and returns the most bytes that this will send.
pub(super) fn update_row(blocks: &mut [Block], upper: &[Ink], lower: &[Ink], price: f32, pen: &mut Pen) -> f32 {
    let (mut bytes, mut jump) = (0.0, ROW_JUMP_BYTES);
    for (x, block) in blocks.iter_mut().enumerate() {
        let fit = |ink| Fit { ink, errors: vec2(error(ink, upper[x]), error(ink, lower[x])) };
        let option = |paper: Fit, ink: Fit, changes: f32| {
            let is_inked = ink.errors.cmplt(paper.errors).into();
            let bytes = jump + changes * COLOUR_BYTES + symbol_bytes(is_inked);
            (paper.errors.min(ink.errors).element_sum() + price * bytes, Block { pen: [paper.ink, ink.ink], is_inked })
        };
        // Stopping now means a jump later, so part of that is charged at once.
        let kept = block.error([upper[x], lower[x]]) + if jump == 0.0 { price * JUMP_BYTES / 2.0 } else { 0.0 };
        let (paper, ink) = (fit(pen[0]), fit(pen[1]));
        let mut best = option(paper, ink, 0.0);
        if best.0.min(kept) > price * COLOUR_BYTES {
            let (top, bottom) = (fit(lasting_colour(&upper[x..], price)), fit(lasting_colour(&lower[x..], price)));
            let both = fit(whole(top.ink.midpoint(bottom.ink)));
            for (paper, ink, changes) in [
                (both, ink, 1.0),
                (top, ink, 1.0),
                (bottom, ink, 1.0),
                (paper, top, 1.0),
                (paper, bottom, 1.0),
                (bottom, top, 2.0),
            ] {
                let other = option(paper, ink, changes);
                best = if other.0 < best.0 { other } else { best };
            }
        }
        if kept <= best.0 {
            jump = jump.max(JUMP_BYTES);
        } else {
            *block = best.1;
            bytes += std::mem::take(&mut jump) + block.bytes(std::mem::replace(pen, block.pen));
        }
    }
    bytes
}

fn error(one: Ink, other: Ink) -> f32 {
    let difference = one - other;
    (difference * difference).dot(Ink::new(0.35, 0.45, 0.2))
}

fn symbol_bytes(is_inked: [bool; 2]) -> f32 {
    if is_inked == [false; 2] { 1.0 } else { 3.0 }
}

/// The mean of the first pixel and the like ones after it: a colour that will serve for all of them.
fn lasting_colour(row: &[Ink], price: f32) -> Ink {
    let alike = row.iter().take(6).take_while(|&&pixel| error(pixel, row[0]) <= price * COLOUR_BYTES / 2.0);
    let (sum, count) = alike.fold((Ink::ZERO, 0.0), |(sum, count), pixel| (sum + pixel, count + 1.0));
    whole(sum / count)
}

fn whole(ink: Ink) -> Ink {
    (ink + 0.5).as_ivec3().as_vec3a()
}
