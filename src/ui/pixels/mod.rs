//! Images on the screen: as real pictures where the terminal has them, and else in half blocks.
//!
//! A screen draws an image into its buffer like any widget, and text that is written afterwards covers it. For a real
//! picture the buffer's cells are only marked, and the pixels wait in a layer for the terminal to be sent them.

mod image;
mod lettering;
mod shapes;
#[cfg(test)]
mod tests;

use std::cell::{Ref, RefCell};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

pub(crate) use image::{CLEAR, Image, Patch, Pixel, faded, over, pixel};
pub(crate) use lettering::Lettering;
pub(crate) use shapes::star_distance;

/// How a terminal is sent real pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Sixel,
    Kitty,
}

#[derive(Default)]
pub(crate) struct Surface {
    /// None for half blocks.
    pub protocol: Option<Protocol>,
    /// The pixels of one character, if the terminal tells.
    pub font: Option<Size>,
    /// What a cell with no colour of its own shows.
    pub background: Color,
    /// As large as the screen. Only the parts under marked cells mean anything.
    layer: RefCell<Image>,
}

impl Surface {
    const HALF_BLOCKS: Size = Size::new(1, 2);
    const USUAL_FONT: Size = Size::new(10, 20);

    pub(crate) fn has_pictures(&self) -> bool {
        self.protocol.is_some()
    }

    /// How many pixels a character has.
    pub(crate) fn character(&self) -> Size {
        if self.has_pictures() { self.font.unwrap_or(Self::USUAL_FONT) } else { Self::HALF_BLOCKS }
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

    /// Stretches an image over an area, and over what was drawn there before.
    pub(crate) fn draw(&self, image: &Image, area: Rect, buf: &mut Buffer) {
        let seen = area.intersection(buf.area);
        if seen.is_empty() || image.pixels.is_empty() {
            return;
        }
        for y in seen.top()..seen.bottom() {
            if let Some(cell) = buf.cell_mut((seen.x.wrapping_sub(1), y)).filter(|cell| cell.symbol().width() > 1) {
                cell.set_symbol(" ");
            }
        }
        if self.has_pictures() { self.draw_picture(image, area, buf) } else { self.draw_half_blocks(image, area, buf) }
    }

    fn draw_picture(&self, image: &Image, area: Rect, buf: &mut Buffer) {
        let mut layer = self.layer.borrow_mut();
        if layer.whole() != self.patch(buf.area) {
            *layer = self.image_for(buf.area);
        }
        for row in area.intersection(buf.area).rows() {
            let start = buf.index_of(row.x, row.y);
            let mut x = row.x;
            let cells = &mut buf.content[start..start + usize::from(row.width)];
            for run in cells.chunk_by_mut(|a, b| (a.bg, is_picture(a)) == (b.bg, is_picture(b))) {
                let place = Rect { x, width: run.len() as u16, ..row };
                if !is_picture(&run[0]) {
                    layer.fill(self.patch(place), pixel(self.or_background(run[0].bg), 1.0));
                    run.fill(Cell::EMPTY);
                    for cell in run {
                        cell.modifier = Modifier::HIDDEN;
                    }
                }
                x = place.right();
            }
            // Row by row, while what has just been filled is still in the processor's cache.
            layer.draw_part(image, self.patch(area), self.patch(row), |pixel| pixel);
        }
    }

    fn draw_half_blocks(&self, image: &Image, area: Rect, buf: &mut Buffer) {
        let place = self.patch(area);
        for at in area.intersection(buf.area).positions() {
            let Position { x, y } = at;
            let sample = |half: i32| {
                let x = i32::from(x) - place.x;
                let y = 2 * i32::from(y) + half - place.y;
                image.get(x * image.width / place.width, y * image.height / place.height)
            };
            let pixels = [sample(0), sample(1)];
            let cell = &mut buf[at];
            if pixels == [CLEAR; 2] {
                continue;
            }
            let behind = [if cell.symbol() == "▀" { cell.fg } else { cell.bg }, cell.bg];
            let [upper, lower] = [0, 1].map(|half| {
                let [red, green, blue, _] = over(pixels[half], pixel(self.or_background(behind[half]), 1.0));
                Color::Rgb(red, green, blue)
            });
            cell.set_symbol(if upper == lower { " " } else { "▀" });
            cell.fg = upper;
            cell.bg = lower;
            cell.modifier = Modifier::empty();
        }
    }

    /// Takes the real pictures in an area that share (0 to 1) of the way to the background.
    pub(crate) fn fade(&self, area: Rect, share: f32) {
        self.layer.borrow_mut().fill(self.patch(area), pixel(self.background, share));
    }

    pub(crate) fn layer(&self) -> Ref<'_, Image> {
        self.layer.borrow()
    }

    fn or_background(&self, colour: Color) -> Color {
        if colour == Color::Reset { self.background } else { colour }
    }
}

/// Whether a cell shows its part of the layer.
pub(crate) fn is_picture(cell: &Cell) -> bool {
    cell.modifier.contains(Modifier::HIDDEN) && cell.symbol() == " "
}
