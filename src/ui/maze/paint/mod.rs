//! Turns pixels into a terminal's cells, and keeps what that sends within bounds.

mod byte_limit;
mod plain;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::scene::{Frame, LinearRgb};
use crate::ui::theme::Depth;
use byte_limit::{Block, Ink};

/// The budgets below are for a picture of up to this many cells, which is 120×40, and grow with a larger one.
const BUDGETED_CELLS: f32 = 4800.0;
/// The bytes that a moving picture aims at, and those that it may never pass.
const FRAME_BYTES: f32 = 32_000.0;
const MOST_FRAME_BYTES: f32 = 38_500.0;
/// The bytes a second for the flames and objects that move while the player stands still.
const IDLE_BYTES: f32 = 16_000.0;
/// At this price for a byte, no error can be seen.
const LOWEST_PRICE: f32 = 0.4;
/// About what a changed cell costs in a palette.
const PALETTE_CELL_BYTES: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// A view that changes all over from one frame to the next.
    Moving,
    /// The same view as the last, with only its ornaments changed.
    Still,
    /// A picture to be shown faithfully, whatever it costs.
    Portrait,
    /// The same, and with no shading that would blur its lines.
    Map,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct EncodedCell {
    symbol: char,
    fg: Color,
    bg: Color,
}

#[derive(Default)]
pub(super) struct CellEncoder {
    /// The width and height in pixels, and the colours, that the cells are for.
    format: (usize, usize, Depth),
    glyphs: Vec<EncodedCell>,
    blocks: Vec<Block>,
    price: f32,
    /// The bytes that still pictures have sent beyond their allowance.
    debt: f32,
}

impl CellEncoder {
    /// Lets time pass, and says whether a still picture has earned its next frame.
    pub(super) fn rest(&mut self, seconds: f32) -> bool {
        self.debt = (self.debt - seconds * self.budget(IDLE_BYTES)).max(0.0);
        self.debt == 0.0
    }

    pub(super) fn paint(&mut self, frame: &Frame, subject: Subject, depth: Depth) {
        let (format, cells) = ((frame.width, frame.height, depth), frame.pixels.len() / 2);
        if self.format != format {
            let (glyphs, blocks) = (vec![EncodedCell::default(); cells], vec![Block::UNKNOWN; cells]);
            *self = Self { format, glyphs, blocks, price: LOWEST_PRICE, debt: 0.0 };
        }
        if cells > 0 {
            let bytes =
                if depth == Depth::Full { self.in_true_colour(frame, subject) } else { self.plainly(frame, subject) };
            self.debt = if subject == Subject::Still { bytes } else { 0.0 };
        }
    }

    /// Copies the last picture painted.
    pub(super) fn show(&self, area: Rect, buf: &mut Buffer) {
        for (position, glyph) in area.positions().zip(&self.glyphs) {
            buf[position].set_char(glyph.symbol).set_fg(glyph.fg).set_bg(glyph.bg);
        }
    }

    fn budget(&self, bytes: f32) -> f32 {
        bytes * (self.glyphs.len() as f32 / BUDGETED_CELLS).max(1.0)
    }

    fn in_true_colour(&mut self, frame: &Frame, subject: Subject) -> f32 {
        let inks: Vec<Ink> = frame.pixels.iter().map(|pixel| ink(pixel.colour)).collect();
        let (blocks, bytes) = loop {
            let price = if matches!(subject, Subject::Moving | Subject::Still) { self.price } else { LOWEST_PRICE };
            let (mut blocks, mut pen) = (self.blocks.clone(), [Ink::ZERO; 2]);
            let rows =
                blocks.chunks_mut(frame.width).zip(inks.chunks(2 * frame.width).map(|two| two.split_at(frame.width)));
            let bytes: f32 =
                rows.map(|(row, (upper, lower))| byte_limit::update_row(row, upper, lower, price, &mut pen)).sum();
            if subject != Subject::Moving {
                break (blocks, bytes);
            }
            self.price = (price * (bytes / self.budget(FRAME_BYTES)).powi(2).clamp(0.85, 3.0)).max(LOWEST_PRICE);
            if bytes <= self.budget(MOST_FRAME_BYTES) {
                break (blocks, bytes);
            }
        };
        self.glyphs = blocks.iter().map(Block::glyph).collect();
        self.blocks = blocks;
        bytes
    }

    fn plainly(&mut self, frame: &Frame, subject: Subject) -> f32 {
        /// Added in a fixed pattern, they spread a shade between the two colours nearest to it.
        const SPECKLES: [[f32; 2]; 2] = [[-0.375, 0.375], [0.125, -0.125]];
        let mut bytes = 0.0;
        for (index, shown) in self.glyphs.iter_mut().enumerate() {
            let (x, y) = (index % frame.width, index / frame.width * 2);
            let pixels = [frame[(x, y)], frame[(x, y + 1)]];
            let speckled = [0, 1].map(|half| (pixels[half], SPECKLES[x % 2][half]));
            let glyph = match (self.format.2, subject) {
                (Depth::None, Subject::Map) => plain::outlined(pixels),
                (Depth::None, _) => plain::lettered(pixels),
                (depth, Subject::Map) => plain::coloured(pixels.map(|pixel| pixel.colour), depth),
                (Depth::Basic, _) => {
                    plain::coloured(speckled.map(|(pixel, speckle)| plain::poster(pixel, speckle)), Depth::Basic)
                }
                (depth, _) => plain::coloured(
                    speckled.map(|(pixel, speckle)| plain::lifted(pixel.colour) + 0.045 * speckle),
                    depth,
                ),
            };
            if std::mem::replace(shown, glyph) != glyph {
                bytes += PALETTE_CELL_BYTES;
            }
        }
        bytes
    }
}

/// Light too bright for one channel spills into the others, as it does on film, and does not just clip.
fn ink(colour: LinearRgb) -> Ink {
    let spill = (colour.max_element() - 1.0).max(0.0) * 0.3;
    (colour + spill).clamp(LinearRgb::ZERO, LinearRgb::ONE) * 255.0
}

fn half_blocks(is_inked: [bool; 2]) -> char {
    match is_inked {
        [false, false] => ' ',
        [true, false] => '▀',
        [false, true] => '▄',
        [true, true] => '█',
    }
}
