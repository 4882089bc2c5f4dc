//! True colour on a budget.
//!
//! A new colour costs a terminal some 17 bytes, and a cell in the colours already set costs 1 or 3. So each cell is
//! left as it is, drawn in the last cell's colours, or given new ones: whichever is least, of its error plus a price
//! for each byte. The higher the price, the fewer the bytes.

use glam::Vec3A;
use ratatui::style::Color;

use super::Glyph;

/// Red, green and blue, in whole numbers up to 255.
pub(super) type Ink = Vec3A;

const COLOUR_BYTES: f32 = 16.0;
const JUMP_BYTES: f32 = 5.0;

/// A cell as the terminal shows it.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The background, then the foreground.
    pen: [Ink; 2],
    /// Whether the upper and lower halves are in the foreground.
    is_inked: [bool; 2],
}

impl Block {
    /// Too far from any colour to be kept.
    pub(super) const UNKNOWN: Self = Self { pen: [Ink::splat(1e6); 2], is_inked: [false; 2] };

    /// The nearest that a pen comes to two pixels.
    fn drawn(pen: [Ink; 2], pixels: [Ink; 2]) -> Self {
        Self { pen, is_inked: [0, 1].map(|half| error(pen[1], pixels[half]) < error(pen[0], pixels[half])) }
    }

    fn error(&self, pixels: [Ink; 2]) -> f32 {
        let half = |half: usize| error(self.pen[usize::from(self.is_inked[half])], pixels[half]);
        half(0) + half(1)
    }

    pub(super) fn glyph(&self) -> Glyph {
        let colour = |ink: Ink| Color::Rgb(ink.x as u8, ink.y as u8, ink.z as u8);
        Glyph { symbol: super::half_blocks(self.is_inked), fg: colour(self.pen[1]), bg: colour(self.pen[0]) }
    }
}

fn error(one: Ink, other: Ink) -> f32 {
    let difference = one - other;
    (difference * difference).dot(Ink::new(0.35, 0.45, 0.2))
}

/// Brings a row of cells near to two rows of pixels, and returns about how many bytes that will send.
/// `pen` is the colours of the last cell sent.
pub(super) fn update_row(blocks: &mut [Block], upper: &[Ink], lower: &[Ink], price: f32, pen: &mut [Ink; 2]) -> f32 {
    let (mut bytes, mut jump) = (0.0, JUMP_BYTES);
    for (x, block) in blocks.iter_mut().enumerate() {
        let pixels = [upper[x], lower[x]];
        let option = |pen, changes: f32| {
            let drawn = Block::drawn(pen, pixels);
            let bytes = jump + changes * COLOUR_BYTES + if drawn.is_inked == [false; 2] { 1.0 } else { 3.0 };
            (drawn.error(pixels) + price * bytes, bytes, drawn)
        };
        // Stopping now means a jump later, so part of that is charged at once.
        let kept = block.error(pixels) + price * (JUMP_BYTES - jump) / 2.0;
        let mut best = option(*pen, 0.0);
        if best.0.min(kept) > price * COLOUR_BYTES {
            let [top, bottom] = [upper, lower].map(|row| lasting_colour(&row[x..], price));
            let [paper, ink] = *pen;
            let both = whole(top.midpoint(bottom));
            let one_change = [[both, ink], [top, ink], [bottom, ink], [paper, top], [paper, bottom]];
            for other in one_change.into_iter().map(|pen| option(pen, 1.0)).chain([option([bottom, top], 2.0)]) {
                best = if other.0 < best.0 { other } else { best };
            }
        }
        if kept <= best.0 {
            jump = JUMP_BYTES;
        } else {
            (*block, *pen) = (best.2, best.2.pen);
            (bytes, jump) = (bytes + best.1, 0.0);
        }
    }
    bytes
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
