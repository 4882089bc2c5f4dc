//! Merges nearby colours, so that a frame in blocks takes fewer bytes.
//!
//! A new colour takes up to 19 bytes, and a cell in the colours already set takes 1 to 4. So each cell is left as it
//! is, drawn in the last cell's colours, or given new ones. `tolerance` is the squared error that is accepted to save
//! one byte. A colour here is red, green and blue, each up to 255.

use glam::{Vec2, Vec3A, vec2, vec3a};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;

use super::{Blocks, Image, Pixel};
use crate::ui::palette;

/// The usual lengths of the sequences that move the cursor.
const JUMP_BYTES: f32 = 6.0;
const ROW_JUMP_BYTES: f32 = 9.0;
/// How much an error in each channel counts.
const WEIGHTS: Vec3A = vec3a(0.35, 0.45, 0.2);

/// The background, then the foreground.
type Pen = [Vec3A; 2];

/// A cell's pixels, in two groups of like colours.
pub(super) struct TwoTones {
    /// The mean of each group.
    tones: [Vec3A; 2],
    /// The pixels of each group, one bit for each.
    groups: [u8; 2],
    /// The half cells that each covers.
    areas: Vec2,
}

impl TwoTones {
    /// Of each group, if it were all in that colour.
    fn errors(&self, colour: Vec3A) -> Vec2 {
        vec2(error(colour, self.tones[0]), error(colour, self.tones[1])) * self.areas
    }
}

/// A cell as the terminal shows it.
#[derive(Clone, Copy)]
pub(super) struct PaintedBlock {
    pen: Pen,
    /// The pixels that are in the foreground.
    inked: u8,
}

impl PaintedBlock {
    /// Too far from any colour to be kept.
    pub(super) const UNKNOWN: Self = Self { pen: [Vec3A::splat(1e6); 2], inked: 0 };

    fn error(&self, wanted: &TwoTones) -> f32 {
        let inked_share = |group: u8| match group & self.inked {
            // Nearly always one of these two, which need no counting.
            0 => 0.0,
            inked if inked == group => 1.0,
            inked => inked.count_ones() as f32 / group.count_ones() as f32,
        };
        let inked = Vec2::from(wanted.groups.map(inked_share));
        wanted.errors(self.pen[0]).dot(1.0 - inked) + wanted.errors(self.pen[1]).dot(inked)
    }
}

/// A colour, and its errors for the two groups of a cell.
#[derive(Clone, Copy)]
struct Fit {
    colour: Vec3A,
    errors: Vec2,
}

/// A way to draw a cell.
struct Candidate {
    /// Its error, and its bytes weighed by the tolerance.
    cost: f32,
    block: PaintedBlock,
}

#[derive(Clone, Copy)]
pub(super) struct Merger {
    pub blocks: Blocks,
    /// The terminal has 256 colours.
    pub is_in_palette: bool,
}

impl Merger {
    /// Each cell of an opaque image, row by row.
    pub(super) fn two_tones(self, image: &Image, area: Size) -> Vec<TwoTones> {
        let mut cells = Vec::with_capacity(usize::from(area.width) * usize::from(area.height));
        if self.blocks == Blocks::Halves {
            for two_rows in image.pixels.chunks(2 * usize::from(area.width)) {
                let (upper, lower) = two_rows.split_at(area.width.into());
                let halves =
                    |(&upper, &lower)| TwoTones { tones: [rgb(upper), rgb(lower)], groups: [1, 2], areas: Vec2::ONE };
                cells.extend(upper.iter().zip(lower).map(halves));
            }
        } else {
            cells.extend(Rect::from(area).positions().map(|at| self.parted(image, at)));
        }
        if self.is_in_palette {
            // The palette goes by hue, which an error in each channel does not, so it chooses first.
            for cell in &mut cells {
                cell.tones = cell.tones.map(|tone| self.nearest(tone));
            }
        }
        cells
    }

    /// Parts a cell's pixels across the middle of the channel in which they differ most, the darker first.
    fn parted(self, image: &Image, at: Position) -> TwoTones {
        let (dots, count) = self.blocks.dots(image, at);
        let mut colours = [Vec3A::ZERO; 8];
        let mut low = Vec3A::MAX;
        let mut high = Vec3A::ZERO;
        for (colour, &dot) in colours.iter_mut().zip(&dots[..count]) {
            *colour = rgb(dot);
            low = low.min(*colour);
            high = high.max(*colour);
        }
        let channel = ((high - low) * WEIGHTS).max_position();
        let middle = low.midpoint(high)[channel];
        let mut groups = [0_u8; 2];
        let mut sums = [Vec3A::ZERO; 2];
        for (nth, colour) in colours[..count].iter().enumerate() {
            let group = usize::from(colour[channel] > middle);
            groups[group] |= 1 << nth;
            sums[group] += colour;
        }
        let sizes = Vec2::from(groups.map(|group| group.count_ones() as f32));
        let dark = sums[0] / sizes.x;
        let light = if groups[1] == 0 { dark } else { sums[1] / sizes.y };
        TwoTones { tones: [dark, light], groups, areas: sizes * 2.0 / count as f32 }
    }

    /// Brings rows of cells near to what is wanted, and returns the most bytes that this will send.
    pub(super) fn update(self, painted: &mut [PaintedBlock], wanted: &[TwoTones], width: usize, tolerance: f32) -> f32 {
        let mut bytes = 0.0;
        let mut pen = [Vec3A::ZERO; 2];
        for (painted, wanted) in painted.chunks_mut(width).zip(wanted.chunks(width)) {
            let mut jump = ROW_JUMP_BYTES;
            for (x, block) in painted.iter_mut().enumerate() {
                // Stopping now means a jump later, so part of that is counted at once.
                let stop = if jump == 0.0 { JUMP_BYTES / 2.0 } else { 0.0 };
                let cost_of_keeping = block.error(&wanted[x]) + tolerance * (stop - jump);
                let best = self.best_way(&wanted[x..], pen, tolerance, cost_of_keeping);
                if cost_of_keeping <= best.cost {
                    jump = jump.max(JUMP_BYTES);
                } else {
                    *block = best.block;
                    bytes += jump + self.bytes(block, pen);
                    jump = 0.0;
                    pen = block.pen;
                }
            }
        }
        bytes
    }

    /// For the first of these cells. New colours are tried only if they could cost less than keeping it as it is.
    fn best_way(self, row: &[TwoTones], pen: Pen, tolerance: f32, cost_of_keeping: f32) -> Candidate {
        let wanted = &row[0];
        let colour_cost = tolerance * self.usual_colour_bytes();
        let fit = |colour| Fit { colour, errors: wanted.errors(colour) };
        let way = |paper: Fit, ink: Fit, changes: f32| {
            let is_inked = ink.errors.cmplt(paper.errors);
            let first = if is_inked.test(0) { wanted.groups[0] } else { 0 };
            let second = if is_inked.test(1) { wanted.groups[1] } else { 0 };
            let shaped = paper.errors.min(ink.errors).element_sum() + tolerance * self.symbol_bytes();
            let blank = paper.errors.element_sum() + tolerance;
            let (cost, inked) = if shaped < blank && self.blocks.has_symbol(first | second) {
                (shaped, first | second)
            } else {
                (blank, 0)
            };
            let block = PaintedBlock { pen: [paper.colour, ink.colour], inked };
            Candidate { cost: cost + changes * colour_cost, block }
        };
        let paper = fit(pen[0]);
        let ink = fit(pen[1]);
        let mut best = way(paper, ink, 0.0);
        if best.cost.min(cost_of_keeping) <= colour_cost {
            return best;
        }
        let first = fit(self.nearest(shared_colour(row, 0, colour_cost / 2.0)));
        let second = fit(self.nearest(shared_colour(row, 1, colour_cost / 2.0)));
        let both = fit(self.nearest(first.colour.lerp(second.colour, wanted.areas.y / 2.0)));
        // A few shapes can be had only with the colours the other way round.
        let (under, over) = if self.blocks.has_symbol(wanted.groups[1]) { (first, second) } else { (second, first) };
        for (paper, ink, changes) in [
            (both, ink, 1.0),
            (first, ink, 1.0),
            (second, ink, 1.0),
            (paper, first, 1.0),
            (paper, second, 1.0),
            (under, over, 2.0),
        ] {
            let other = way(paper, ink, changes);
            if other.cost < best.cost {
                best = other;
            }
        }
        best
    }

    pub(super) fn write(self, block: &PaintedBlock, cell: &mut Cell) {
        let [paper, ink] = block.pen.map(|colour| {
            let [red, green, blue] = colour.to_array().map(|channel| channel as u8);
            if self.is_in_palette { Color::Indexed(palette::nearest(colour)) } else { Color::Rgb(red, green, blue) }
        });
        cell.set_char(self.blocks.symbol(block.inked).unwrap_or(' ')).set_fg(ink).set_bg(paper);
    }

    fn nearest(self, colour: Vec3A) -> Vec3A {
        if self.is_in_palette {
            palette::rgb_of(palette::nearest(colour))
        } else {
            (colour + 0.5).as_ivec3().as_vec3a()
        }
    }

    /// What a cell takes to send, after one drawn with that pen.
    fn bytes(self, block: &PaintedBlock, last: Pen) -> f32 {
        let mut bytes = if block.inked == 0 { 1.0 } else { self.symbol_bytes() };
        for (colour, last) in block.pen.into_iter().zip(last) {
            if colour != last {
                bytes += self.colour_bytes(colour);
            }
        }
        bytes
    }

    fn symbol_bytes(self) -> f32 {
        if self.blocks == Blocks::Halves { 3.0 } else { 4.0 }
    }

    fn usual_colour_bytes(self) -> f32 {
        if self.is_in_palette { 11.0 } else { 16.0 }
    }

    fn colour_bytes(self, colour: Vec3A) -> f32 {
        let at_least = |least: f32| colour.cmpge(Vec3A::splat(least)).bitmask().count_ones();
        if self.is_in_palette { self.usual_colour_bytes() } else { (13 + at_least(10.0) + at_least(100.0)) as f32 }
    }
}

fn rgb([red, green, blue, _]: Pixel) -> Vec3A {
    vec3a(red.into(), green.into(), blue.into())
}

fn error(one: Vec3A, other: Vec3A) -> f32 {
    let difference = one - other;
    (difference * difference).dot(WEIGHTS)
}

/// The mean of a tone of the first cell and the like ones after it: a colour that will serve for all of them.
fn shared_colour(row: &[TwoTones], tone: usize, most_error: f32) -> Vec3A {
    let first = row[0].tones[tone];
    let mut sum = first;
    let mut count = 1.0;
    for cell in row[1..].iter().take(5).take_while(|cell| error(cell.tones[tone], first) <= most_error) {
        sum += cell.tones[tone];
        count += 1.0;
    }
    sum / count
}
