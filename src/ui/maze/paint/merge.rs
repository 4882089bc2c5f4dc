//! Merges nearby colours, so that a frame takes fewer bytes.
//!
//! A new colour takes up to 19 bytes, and a cell in the colours already set takes 1 or 3. So each cell is left as it
//! is, drawn in the last cell's colours, or given new ones. `tolerance` is the squared error that is accepted to save
//! one byte.

use glam::{Vec2, vec2};
use ratatui::style::Color;

use super::EncodedCell;
use super::palette::{self, ScreenRgb};

/// The background, then the foreground.
pub(super) type Pen = [ScreenRgb; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inks {
    TrueColour,
    Palette,
}

impl Inks {
    fn nearest(self, ink: ScreenRgb) -> ScreenRgb {
        match self {
            Self::TrueColour => (ink + 0.5).as_ivec3().as_vec3a(),
            Self::Palette => palette::ink(palette::nearest(ink)),
        }
    }

    /// The usual length of the sequence that sets a colour.
    fn usual_bytes(self) -> f32 {
        if self == Self::Palette { 11.0 } else { 16.0 }
    }

    fn bytes(self, ink: ScreenRgb) -> f32 {
        let at_least = |least: f32| ink.cmpge(ScreenRgb::splat(least)).bitmask().count_ones();
        if self == Self::Palette { self.usual_bytes() } else { (13 + at_least(10.0) + at_least(100.0)) as f32 }
    }

    fn colour(self, ink: ScreenRgb) -> Color {
        match self {
            Self::TrueColour => Color::Rgb(ink.x as u8, ink.y as u8, ink.z as u8),
            Self::Palette => Color::Indexed(palette::nearest(ink)),
        }
    }
}

/// The usual lengths of the sequences that move the cursor.
const JUMP_BYTES: f32 = 6.0;
const ROW_JUMP_BYTES: f32 = 9.0;

/// A cell as the terminal shows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    pen: Pen,
    /// Whether the upper and lower halves are in the foreground.
    is_inked: [bool; 2],
}

impl Block {
    /// Too far from any colour to be kept.
    pub(super) const UNKNOWN: Self = Self { pen: [ScreenRgb::splat(1e6); 2], is_inked: [false; 2] };

    fn error(&self, pixels: [ScreenRgb; 2]) -> f32 {
        let [background, foreground] = self.pen;
        let half = |half: usize| error(if self.is_inked[half] { foreground } else { background }, pixels[half]);
        half(0) + half(1)
    }

    /// What it takes to send, after a cell drawn with that pen.
    fn bytes(&self, last: Pen, inks: Inks) -> f32 {
        let colour = |side: usize| if self.pen[side] == last[side] { 0.0 } else { inks.bytes(self.pen[side]) };
        colour(0) + colour(1) + symbol_bytes(self.is_inked)
    }

    pub(super) fn glyph(&self, inks: Inks) -> EncodedCell {
        let [bg, fg] = self.pen.map(|ink| inks.colour(ink));
        EncodedCell { symbol: super::half_blocks(self.is_inked), fg, bg }
    }
}

/// An ink, and its errors for the upper and the lower pixel of a cell.
#[derive(Clone, Copy)]
struct Fit {
    ink: ScreenRgb,
    errors: Vec2,
}

/// A way to draw a cell.
struct Candidate {
    /// Its error, and its bytes weighed by the tolerance.
    cost: f32,
    block: Block,
}

/// Brings a row of cells near to two rows of pixels, and returns the most bytes that this will send.
pub(super) fn update_row(
    blocks: &mut [Block],
    [upper, lower]: [&[ScreenRgb]; 2],
    inks: Inks,
    tolerance: f32,
    pen: &mut Pen,
) -> f32 {
    let colour_bytes = inks.usual_bytes();
    let mut bytes = 0.0;
    let mut jump = ROW_JUMP_BYTES;
    for (x, block) in blocks.iter_mut().enumerate() {
        let fit = |ink| Fit { ink, errors: vec2(error(ink, upper[x]), error(ink, lower[x])) };
        let option = |paper: Fit, ink: Fit, changes: f32| {
            let is_inked = ink.errors.cmplt(paper.errors).into();
            let bytes = jump + changes * colour_bytes + symbol_bytes(is_inked);
            let cost = paper.errors.min(ink.errors).element_sum() + tolerance * bytes;
            Candidate { cost, block: Block { pen: [paper.ink, ink.ink], is_inked } }
        };
        // Stopping now means a jump later, so part of that is counted at once.
        let kept = block.error([upper[x], lower[x]]) + if jump == 0.0 { tolerance * JUMP_BYTES / 2.0 } else { 0.0 };
        let paper = fit(pen[0]);
        let ink = fit(pen[1]);
        let mut best = option(paper, ink, 0.0);
        if best.cost.min(kept) > tolerance * colour_bytes {
            let shared =
                |row: &[ScreenRgb]| fit(inks.nearest(shared_colour(&row[x..], tolerance * colour_bytes / 2.0)));
            let top = shared(upper);
            let bottom = shared(lower);
            let both = fit(inks.nearest(top.ink.midpoint(bottom.ink)));
            for (paper, ink, changes) in [
                (both, ink, 1.0),
                (top, ink, 1.0),
                (bottom, ink, 1.0),
                (paper, top, 1.0),
                (paper, bottom, 1.0),
                (bottom, top, 2.0),
            ] {
                let other = option(paper, ink, changes);
                if other.cost < best.cost {
                    best = other;
                }
            }
        }
        if kept <= best.cost {
            jump = jump.max(JUMP_BYTES);
        } else {
            *block = best.block;
            bytes += jump + block.bytes(*pen, inks);
            jump = 0.0;
            *pen = block.pen;
        }
    }
    bytes
}

fn error(one: ScreenRgb, other: ScreenRgb) -> f32 {
    let difference = one - other;
    (difference * difference).dot(ScreenRgb::new(0.35, 0.45, 0.2))
}

fn symbol_bytes(is_inked: [bool; 2]) -> f32 {
    if is_inked == [false; 2] { 1.0 } else { 3.0 }
}

/// The mean of the first pixel and the like ones after it: a colour that will serve for all of them.
fn shared_colour(row: &[ScreenRgb], most_error: f32) -> ScreenRgb {
    let alike = row.iter().take(6).take_while(|&&pixel| error(pixel, row[0]) <= most_error);
    let mut sum = ScreenRgb::ZERO;
    let mut count = 0.0;
    for pixel in alike {
        sum += pixel;
        count += 1.0;
    }
    sum / count
}
