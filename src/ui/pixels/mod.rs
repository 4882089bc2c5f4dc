//! Images on the screen. A screen draws each once, and this layer alone knows what the terminal makes of them: real
//! pictures, octants, sextants or half blocks.
//!
//! Drawing only marks the buffer's cells, and notes what lies there. Text that is written afterwards covers it. At the
//! end of the frame, the cells that are still marked become blocks, or the terminal is sent their pictures.

mod blocks;
mod canvas;
mod film;
mod grain;
mod image;
mod kept;
mod lettering;
mod merge;
mod rectangles;
mod shapes;
#[cfg(test)]
mod tests;

use std::cell::{Ref, RefCell};
use std::hash::{BuildHasher, Hash};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use rustc_hash::FxBuildHasher;
use unicode_width::UnicodeWidthStr;

use super::colour::Depth;
pub(crate) use blocks::Blocks;
use canvas::add_placement;
pub(crate) use canvas::{Canvas, Placement, Stamp, flatten};
pub(crate) use film::{Film, Novelty};
pub(crate) use grain::Grain;
pub(crate) use image::{CLEAR, Image, Patch, Pixel, faded, over, pixel};
use kept::KeptImages;
pub(crate) use lettering::{LetterStyle, Lettering};
pub(crate) use rectangles::rectangles;
pub(crate) use shapes::star_distance;

/// Marks a cell that shows an image. Unicode sets it aside for such uses.
const PICTURE_MARK: &str = "\u{fdd0}";

/// How a terminal is sent real pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Sixel,
    Kitty,
}

#[derive(Default)]
pub(crate) struct Surface {
    /// None for blocks.
    pub protocol: Option<Protocol>,
    pub blocks: Blocks,
    /// The pixels of one character, if the terminal tells.
    pub font: Option<Size>,
    /// In bytes a second, once it has been measured. The terminal's own slowness counts.
    pub link_speed: Option<f32>,
    /// The link is known to be too slow for a large real picture that moves.
    pub is_link_narrow: bool,
    /// What a cell with no colour of its own shows.
    pub background: Color,
    /// In characters.
    pub window: Size,
    kept: RefCell<KeptImages>,
    /// Of this frame, from the bottom up, in the screen's pixels. They show only in marked cells.
    placements: RefCell<Vec<Placement>>,
    last_blocks: RefCell<LastBlocks>,
}

/// The blocks that each cell last became. Most of a frame is as the one before was, and need not be worked out again.
#[derive(Default)]
struct LastBlocks {
    made_for: Option<(Rect, Blocks, Depth, Color)>,
    /// Each with its digest.
    cells: Vec<Option<(u64, Cell)>>,
}

impl Surface {
    const USUAL_FONT: Size = Size::new(10, 20);

    pub(crate) fn has_pictures(&self) -> bool {
        self.protocol.is_some()
    }

    pub(crate) fn grain(&self) -> Grain {
        if self.has_pictures() { Grain::Smooth } else { self.blocks.grain() }
    }

    /// How many pixels a character has.
    pub(crate) fn character(&self) -> Size {
        if self.has_pictures() { self.font.unwrap_or(Self::USUAL_FONT) } else { self.blocks.character() }
    }

    /// The pixels that an area has on the screen.
    pub(crate) fn patch(&self, area: Rect) -> Patch {
        let Size { width, height } = self.character();
        let across = |columns: u16| i32::from(columns) * i32::from(width);
        let down = |rows: u16| i32::from(rows) * i32::from(height);
        Patch { x: across(area.x), y: down(area.y), width: across(area.width), height: down(area.height) }
    }

    /// The cells that have any of those pixels.
    pub(crate) fn cells_under(&self, patch: Patch) -> Rect {
        let width = u32::from(self.character().width);
        let height = u32::from(self.character().height);
        let left = patch.x as u32 / width;
        let top = patch.y as u32 / height;
        let right = (patch.columns().end as u32).div_ceil(width);
        let bottom = (patch.rows().end as u32).div_ceil(height);
        Rect::new(left as u16, top as u16, (right - left) as u16, (bottom - top) as u16)
    }

    /// A clear image that would just cover an area.
    pub(crate) fn image_for(&self, area: Rect) -> Image {
        let Patch { width, height, .. } = self.patch(area);
        Image::new(width, height)
    }

    /// The same, for a drawing that is made anew for each frame.
    pub(crate) fn canvas_for(&self, area: Rect) -> Canvas {
        let Patch { width, height, .. } = self.patch(area);
        Canvas::new(width, height)
    }

    /// An image that is painted once for this surface's grain. The key has a name for its sort, and all that it shows.
    pub(crate) fn kept(&self, key: impl Hash, paint: impl FnOnce(Grain) -> Image) -> Stamp {
        KeptImages::get_or_paint(&self.kept, (key, self.grain()), || paint(self.grain()))
    }

    pub(crate) fn begin_frame(&mut self, window: Size) {
        self.window = window;
        self.kept.get_mut().forget_unused();
        self.placements.get_mut().clear();
    }

    /// Stretches an image over an area, and over what was drawn there before.
    pub(crate) fn draw(&self, stamp: &Stamp, area: Rect, buf: &mut Buffer) {
        let mut canvas = self.canvas_for(area);
        canvas.draw(stamp, canvas.whole());
        self.draw_canvas(canvas, area, buf);
    }

    /// Lays a canvas on the area that it was made for.
    pub(crate) fn draw_canvas(&self, canvas: Canvas, area: Rect, buf: &mut Buffer) {
        let seen = area.intersection(buf.area);
        if seen.is_empty() {
            return;
        }
        let count_before = self.placements().len();
        for row in seen.rows() {
            self.mark_row(row, buf);
        }
        let Patch { x, y, .. } = self.patch(area);
        let mut placements = self.placements.borrow_mut();
        // What an opaque image hides need not be filled.
        if canvas.placements.first().is_some_and(|first| first.clip == canvas.whole() && first.stamp.is_opaque()) {
            placements.truncate(count_before);
        }
        for Placement { stamp, place, clip } in canvas.placements {
            let clip = clip.moved(x, y).within(self.patch(seen));
            if !clip.is_empty() {
                placements.push(Placement { stamp, place: place.moved(x, y), clip });
            }
        }
    }

    /// Cells that held text keep their background, which hides whatever image that text had covered.
    fn mark_row(&self, row: Rect, buf: &mut Buffer) {
        if let Some(cut) = buf.cell_mut((row.x.wrapping_sub(1), row.y)).filter(|cell| cell.symbol().width() > 1) {
            cut.set_symbol(" ");
        }
        let start = buf.index_of(row.x, row.y);
        let cells = &mut buf.content[start..start + usize::from(row.width)];
        let mut x = row.x;
        for run in cells.chunk_by_mut(|a, b| (a.bg, is_picture(a)) == (b.bg, is_picture(b))) {
            let place = Rect { x, width: run.len() as u16, ..row };
            if !is_picture(&run[0]) {
                let colour = if run[0].bg == Color::Reset { self.background } else { run[0].bg };
                self.fill(self.patch(place), pixel(colour, 1.0));
                run.fill(Cell::new(PICTURE_MARK));
            }
            x = place.right();
        }
    }

    fn fill(&self, patch: Patch, paint: Pixel) {
        if !patch.is_empty() {
            let fill = Placement { stamp: Stamp::plain(paint), place: patch, clip: patch };
            add_placement(&mut self.placements.borrow_mut(), fill);
        }
    }

    /// Takes the images in an area that share (0 to 1) of the way to the background.
    pub(crate) fn fade(&self, area: Rect, share: f32) {
        self.fill(self.patch(area), pixel(self.background, share));
    }

    pub(crate) fn placements(&self) -> Ref<'_, Vec<Placement>> {
        self.placements.borrow()
    }

    /// For each cell of the window, a digest of all that was drawn there. While it stays the same, so do the pixels.
    pub(crate) fn cell_digests(&self, window: Rect) -> Vec<u64> {
        /// Any large odd number would do. It makes the order count.
        const STIR: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut digests = vec![0_u64; window.area() as usize];
        for Placement { stamp, place, clip } in self.placements().iter() {
            let placed = FxBuildHasher.hash_one((stamp.digest(), place, clip));
            for row in self.cells_under(*clip).intersection(window).rows() {
                let start = usize::from(row.y) * usize::from(window.width) + usize::from(row.x);
                for digest in &mut digests[start..][..row.width.into()] {
                    *digest = (digest.rotate_left(31) ^ placed).wrapping_mul(STIR);
                }
            }
        }
        digests
    }

    /// Turns the marked cells into blocks, in the terminal's colours, unless they are to be real pictures.
    pub(crate) fn finish(&self, frame: &mut Buffer, depth: Depth) {
        if self.has_pictures() || self.placements().is_empty() {
            return;
        }
        let digests = self.cell_digests(frame.area);
        let mut last = self.last_blocks.borrow_mut();
        let made_for = Some((frame.area, self.blocks, depth, self.background));
        if last.made_for != made_for {
            *last = LastBlocks { made_for, cells: vec![None; digests.len()] };
        }
        let mut changed = Vec::new();
        for (nth, at) in frame.area.positions().enumerate() {
            match &last.cells[nth] {
                _ if !is_picture(&frame.content[nth]) => {}
                Some((digest, cell)) if *digest == digests[nth] => frame.content[nth].clone_from(cell),
                _ => changed.push((nth, at)),
            }
        }
        let Some(area) = changed.iter().map(|(_, at)| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union) else { return };
        let image = flatten(&self.placements(), self.patch(area), pixel(self.background, 1.0));
        for (nth, at) in changed {
            let cell = &mut frame.content[nth];
            self.blocks.write(&image, Position::new(at.x - area.x, at.y - area.y), depth, cell);
            last.cells[nth] = Some((digests[nth], cell.clone()));
        }
    }
}

/// Whether a cell shows an image.
pub(crate) fn is_picture(cell: &Cell) -> bool {
    cell.symbol() == PICTURE_MARK
}
