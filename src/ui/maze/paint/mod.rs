//! Turns pixels into a terminal's cells, and keeps what that sends within bounds.

mod merge;
mod palette;
pub(super) mod picture;
mod plain;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::scene::{Frame, LinearRgb};
use crate::ui::colour::Depth;
use merge::{Block, Inks};
use palette::ScreenRgb;

/// The limits below are for a picture of up to this many cells, which is 120×40, and grow with a larger one.
const USUAL_CELLS: f32 = 4800.0;
/// The bytes that a moving picture aims at. It never takes a fifth more, unless it is already as coarse as can be.
const FRAME_BYTES: f32 = 32_000.0;
/// The bytes a second for the flames and objects that move while the player stands still.
const IDLE_BYTES: f32 = 16_000.0;
/// At this tolerance no error can be seen.
const LEAST_TOLERANCE: f32 = 0.4;
/// Beyond this one, walls could not be told from floors.
const MOST_TOLERANCE: f32 = 1500.0;
/// About what a changed cell takes in 16 colours.
const PLAIN_CELL_BYTES: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// A view that changes all over from one frame to the next.
    Moving,
    /// The same view as the last, with only its ornaments changed.
    Still,
    /// A picture to be shown faithfully, whatever it costs.
    Portrait,
    /// The maze from above, with no speckles to blur its lines. It has the byte limit of a moving view, and gets sharper
    /// each time that it is painted again.
    Aerial,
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
    /// How freely colours are merged. It follows the size of the last frames.
    tolerance: f32,
    /// The bytes that still pictures have sent beyond their allowance.
    excess: f32,
    /// What the terminal can take in a frame, if it has been seen to fall behind.
    pub frame_bytes: Option<f32>,
}

impl CellEncoder {
    /// Lets time pass, and says whether a still picture may send its next frame.
    pub(super) fn rest(&mut self, seconds: f32) -> bool {
        self.excess = (self.excess - seconds * self.for_size(IDLE_BYTES)).max(0.0);
        self.excess == 0.0
    }

    pub(super) fn paint(&mut self, frame: &Frame, subject: Subject, depth: Depth) {
        let format = (frame.width, frame.height, depth);
        let cells = frame.pixels.len() / 2;
        if self.format != format {
            let glyphs = vec![EncodedCell::default(); cells];
            let blocks = vec![Block::UNKNOWN; cells];
            *self = Self { format, glyphs, blocks, tolerance: LEAST_TOLERANCE, excess: 0.0, ..*self };
        }
        if cells > 0 {
            let bytes = match depth {
                Depth::Full => self.merged(frame, subject, Inks::TrueColour),
                Depth::Palette => self.merged(frame, subject, Inks::Palette),
                Depth::Basic | Depth::None => self.plainly(frame, subject),
            };
            self.excess = if subject == Subject::Still { bytes } else { 0.0 };
        }
    }

    /// Copies the last picture painted.
    pub(super) fn show(&self, area: Rect, buf: &mut Buffer) {
        for (position, glyph) in area.positions().zip(&self.glyphs) {
            buf[position].set_char(glyph.symbol).set_fg(glyph.fg).set_bg(glyph.bg);
        }
    }

    fn for_size(&self, bytes: f32) -> f32 {
        bytes * (self.glyphs.len() as f32 / USUAL_CELLS).max(1.0)
    }

    fn merged(&mut self, frame: &Frame, subject: Subject, inks: Inks) -> f32 {
        let shown = |colour| match inks {
            Inks::TrueColour => ink(colour),
            Inks::Palette if subject == Subject::Aerial => palette::ink(palette::nearest(ink(colour))),
            Inks::Palette => palette::vivid(ink(plain::lifted(colour))),
        };
        let pixels: Vec<ScreenRgb> = frame.pixels.iter().map(|pixel| shown(pixel.colour)).collect();
        let usual = self.for_size(FRAME_BYTES) * if inks == Inks::Palette { 0.75 } else { 1.0 };
        let mut aim = self.frame_bytes.unwrap_or(usual).min(usual);
        if self.blocks[0] == Block::UNKNOWN {
            // A change of view also rewrites all that is round the picture.
            aim *= 0.75;
        }

        let (blocks, bytes) = loop {
            let tolerance = if subject == Subject::Portrait { LEAST_TOLERANCE } else { self.tolerance };
            let mut blocks = self.blocks.clone();
            let mut pen = [ScreenRgb::ZERO; 2];
            let mut bytes = 0.0;
            for (row, two_rows) in blocks.chunks_mut(frame.width).zip(pixels.chunks(2 * frame.width)) {
                let (upper, lower) = two_rows.split_at(frame.width);
                bytes += merge::update_row(row, [upper, lower], inks, tolerance, &mut pen);
            }
            if matches!(subject, Subject::Still | Subject::Portrait) {
                break (blocks, bytes);
            }
            self.tolerance =
                (tolerance * (bytes / aim).powi(2).clamp(0.85, 3.0)).clamp(LEAST_TOLERANCE, MOST_TOLERANCE);
            if bytes <= 1.2 * aim || tolerance == MOST_TOLERANCE {
                break (blocks, bytes);
            }
        };
        self.glyphs = blocks.iter().map(|block| block.glyph(inks)).collect();
        self.blocks = blocks;
        bytes
    }

    fn plainly(&mut self, frame: &Frame, subject: Subject) -> f32 {
        /// Added in a fixed pattern, they spread a shade between the two colours nearest to it.
        const SPECKLES: [[f32; 2]; 2] = [[-0.375, 0.375], [0.125, -0.125]];
        let mut bytes = 0.0;
        for (index, shown) in self.glyphs.iter_mut().enumerate() {
            let x = index % frame.width;
            let y = index / frame.width * 2;
            let pixels = [frame[(x, y)], frame[(x, y + 1)]];
            let speckled = [0, 1].map(|half| (pixels[half], SPECKLES[x % 2][half]));
            let glyph = match (self.format.2, subject) {
                (Depth::None, _) => plain::lettered(pixels),
                (_, Subject::Aerial) => plain::coloured(pixels.map(plain::aerial_poster)),
                _ => plain::coloured(speckled.map(|(pixel, speckle)| plain::poster(pixel, speckle))),
            };
            if *shown != glyph {
                *shown = glyph;
                bytes += PLAIN_CELL_BYTES;
            }
        }
        bytes
    }
}

/// Light too bright for one channel spills into the others, as it does on film, and does not just clip.
fn ink(colour: LinearRgb) -> ScreenRgb {
    let spill = (colour.max_element() - 1.0).max(0.0) * 0.3;
    (colour + spill).clamp(LinearRgb::ZERO, LinearRgb::ONE) * 255.0
}

pub(super) fn half_blocks(is_inked: [bool; 2]) -> char {
    match is_inked {
        [false, false] => ' ',
        [true, false] => '▀',
        [false, true] => '▄',
        [true, true] => '█',
    }
}
