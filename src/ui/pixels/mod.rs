//! Images on the screen. A screen draws each once, and this layer alone knows what the terminal makes of them: real
//! pictures, octants, sextants or half blocks.
//!
//! Drawing only marks the buffer's cells, and notes what lies there. Text that is written afterwards covers it. At the
//! end of the frame, the cells that are still marked become blocks, or the terminal is sent their pictures.

mod blocks;
mod canvas;
mod image;
mod lettering;
mod shapes;
#[cfg(test)]
mod tests;

use std::cell::{Ref, RefCell};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::colour::Depth;
pub(crate) use blocks::Blocks;
pub(crate) use canvas::{Canvas, Placement, Stamp, flatten};
pub(crate) use image::{CLEAR, Image, Patch, Pixel, faded, over, pixel};
pub(crate) use lettering::Lettering;
pub(crate) use shapes::star_distance;

/// Marks a cell that shows an image. Unicode sets it aside for such uses.
const PICTURE_MARK: &str = "\u{fdd0}";

/// How a terminal is sent real pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Sixel,
    Kitty,
}

/// What an image's pixels will be, for art that is drawn differently when each of them can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grain {
    /// Too small to be seen one by one.
    Smooth,
    Coarse,
    /// Coarse, and of each four rows, the two in the middle show as one.
    ThreeRowsInFour,
}

#[derive(Default)]
pub(crate) struct Surface {
    /// None for blocks.
    pub protocol: Option<Protocol>,
    pub blocks: Blocks,
    /// The pixels of one character, if the terminal tells.
    pub font: Option<Size>,
    /// What a cell with no colour of its own shows.
    pub background: Color,
    /// In characters.
    pub window: Size,
    /// Of this frame, from the bottom up, in the screen's pixels. They show only in marked cells.
    placements: RefCell<Vec<Placement>>,
}

impl Surface {
    const USUAL_FONT: Size = Size::new(10, 20);

    pub(crate) fn has_pictures(&self) -> bool {
        self.protocol.is_some()
    }

    pub(crate) fn grain(&self) -> Grain {
        match self.blocks {
            _ if self.has_pictures() => Grain::Smooth,
            Blocks::Sextants => Grain::ThreeRowsInFour,
            Blocks::Halves | Blocks::Octants => Grain::Coarse,
        }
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

    pub(crate) fn begin_frame(&mut self, window: Size) {
        self.window = window;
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
        for row in seen.rows() {
            self.mark_row(row, buf);
        }
        let Patch { x, y, .. } = self.patch(area);
        let mut placements = self.placements.borrow_mut();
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

    /// A fill that goes on from the last one is joined to it, so that an area takes one and not one a row.
    fn fill(&self, patch: Patch, paint: Pixel) {
        let mut placements = self.placements.borrow_mut();
        if let Some(last) = placements.last_mut()
            && last.stamp.pixels == [paint]
            && (last.clip.x, last.clip.width, last.clip.rows().end) == (patch.x, patch.width, patch.y)
        {
            last.clip.height += patch.height;
            last.place = last.clip;
        } else if !patch.is_empty() {
            placements.push(Placement { stamp: Stamp::plain(paint), place: patch, clip: patch });
        }
    }

    /// Takes the images in an area that share (0 to 1) of the way to the background.
    pub(crate) fn fade(&self, area: Rect, share: f32) {
        self.fill(self.patch(area), pixel(self.background, share));
    }

    pub(crate) fn placements(&self) -> Ref<'_, Vec<Placement>> {
        self.placements.borrow()
    }

    /// Turns the marked cells into blocks, in the terminal's colours, unless they are to be real pictures.
    pub(crate) fn finish(&self, frame: &mut Buffer, depth: Depth) {
        if self.has_pictures() || self.placements().is_empty() {
            return;
        }
        let image = flatten(&self.placements(), self.patch(frame.area), pixel(self.background, 1.0));
        for (at, cell) in frame.area.positions().zip(&mut frame.content) {
            if is_picture(cell) {
                self.blocks.write(&image, at, depth, cell);
            }
        }
    }
}

/// Whether a cell shows an image.
pub(crate) fn is_picture(cell: &Cell) -> bool {
    cell.symbol() == PICTURE_MARK
}
