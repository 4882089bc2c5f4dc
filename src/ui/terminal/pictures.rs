//! Sends the parts of the real pictures that changed.
//!
//! The screen is cut into blocks. kitty keeps one image for each, and sixel is sent what changed within each.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use flate2::write::ZlibEncoder;
use kitty_graphics_protocol::{Action, Command, Compression, CursorPolicy, DeleteTarget, ImageFormat};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::pen::write_cells;
use super::sixel;
use crate::ui::pixels::{CLEAR, Image, Protocol, Surface, flatten, is_picture, pixel};

/// A sixel block pays for a palette of its own, and kitty's is always sent whole.
fn block_size(protocol: Protocol) -> Size {
    if protocol == Protocol::Sixel { Size::new(24, 12) } else { Size::new(12, 6) }
}

#[derive(Default)]
pub(super) struct PictureSender {
    /// The pixels that the terminal shows, under the cells that were pictures in the last frame.
    shown: Image,
    wanted: Image,
}

impl PictureSender {
    /// The text that changed from `last` to `frame` has been written already.
    pub(super) fn send(
        &mut self,
        out: &mut Vec<u8>,
        last: &Buffer,
        frame: &Buffer,
        surface: &Surface,
    ) -> io::Result<()> {
        let Some(protocol) = surface.protocol else { return Ok(()) };
        if self.shown.whole() != surface.patch(frame.area) {
            self.shown = surface.image_for(frame.area);
        }
        self.wanted = flatten(&surface.placements(), surface.patch(frame.area), pixel(surface.background, 1.0));
        // A sixel picture on the last row would scroll the screen.
        let mut screen = frame.area;
        if protocol == Protocol::Sixel {
            screen.height -= 1;
        }
        let size = block_size(protocol);
        let lefts = (0..screen.width).step_by(size.width.into());
        let corners = (0..screen.height).step_by(size.height.into()).flat_map(|y| lefts.clone().map(move |x| (x, y)));
        for ((x, y), id) in corners.zip(1..) {
            let block = Rect::new(x, y, size.width, size.height).intersection(screen);
            let pictured = bounds(block.positions().filter(|&at| is_picture(&frame[at])));
            let may_differ = pictured.is_some_and(|area| self.differs(area, surface));
            let mut changed = Vec::new();
            for at in block.positions() {
                let was_picture = is_picture(&last[at]);
                let has_changed = if is_picture(&frame[at]) {
                    let has_new_pixels = may_differ && self.take_cell(at, surface);
                    has_new_pixels || !was_picture || last[at] != frame[at]
                } else {
                    // Text wipes out a sixel picture, but kitty's stays until it is replaced.
                    was_picture && protocol == Protocol::Kitty
                };
                if has_changed {
                    changed.push(at);
                }
            }
            match (protocol, bounds(changed.into_iter())) {
                (_, None) => {}
                (Protocol::Sixel, Some(changed)) => self.sixel(out, changed, frame, surface)?,
                (Protocol::Kitty, Some(_)) => self.kitty(out, id, pictured, frame, surface)?,
            }
        }
        Ok(())
    }

    fn differs(&self, area: Rect, surface: &Surface) -> bool {
        let patch = surface.patch(area);
        let layer = &self.wanted;
        patch.rows().any(|y| layer.row(y, patch.columns()) != self.shown.row(y, patch.columns()))
    }

    /// Copies a cell's pixels from the surface, and says whether they had changed.
    fn take_cell(&mut self, at: Position, surface: &Surface) -> bool {
        let patch = surface.patch(cell(at));
        if !self.differs(cell(at), surface) {
            return false;
        }
        for y in patch.rows() {
            self.shown.row_mut(y, patch.columns()).copy_from_slice(self.wanted.row(y, patch.columns()));
        }
        true
    }

    fn part(&self, area: Rect, surface: &Surface) -> Image {
        let patch = surface.patch(area);
        let rows: Vec<_> = patch.rows().map(|y| self.shown.row(y, patch.columns())).collect();
        Image { width: patch.width, height: patch.height, pixels: rows.concat() }
    }

    /// Makes the cells that are text show one colour.
    fn blank_text(&mut self, area: Rect, frame: &Buffer, surface: &Surface, opacity: u8) {
        for at in area.positions().filter(|&at| !is_picture(&frame[at])) {
            let patch = surface.patch(cell(at));
            let [red, green, blue, _] = if opacity > 0 { pixel(frame[at].bg, 1.0) } else { CLEAR };
            for y in patch.rows() {
                self.shown.row_mut(y, patch.columns()).fill([red, green, blue, opacity]);
            }
        }
    }

    /// A sixel picture wipes out text, which is then written again.
    fn sixel(&mut self, out: &mut Vec<u8>, area: Rect, frame: &Buffer, surface: &Surface) -> io::Result<()> {
        self.blank_text(area, frame, surface, u8::MAX);
        queue!(out, MoveTo(area.x, area.y))?;
        sixel::write(out, &self.part(area, surface))?;
        write_cells(out, area.positions().filter(|&at| !is_picture(&frame[at])).map(|at| (at.x, at.y, &frame[at])))
    }

    fn kitty(
        &mut self,
        out: &mut Vec<u8>,
        id: u32,
        pictured: Option<Rect>,
        frame: &Buffer,
        surface: &Surface,
    ) -> io::Result<()> {
        let command = Command::builder().image_id(id).quiet(2);
        let Some(area) = pictured else {
            let delete = command.action(Action::Delete).delete_target(DeleteTarget::ById { free_data: true });
            return out.write_all(delete.build().serialize(&[]).map_err(io::Error::other)?.as_bytes());
        };
        self.blank_text(area, frame, surface, 0);
        let Image { width, height, pixels } = self.part(area, surface);
        let mut packed = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(pixels.as_flattened())?;
        let show = command
            .action(Action::TransmitAndDisplay)
            .placement_id(1)
            .cursor_policy(CursorPolicy::NoMove)
            .format(ImageFormat::Rgba)
            .compression(Compression::Zlib)
            .dimensions(width as u32, height as u32)
            .display_area(area.width.into(), area.height.into());
        queue!(out, MoveTo(area.x, area.y))?;
        let chunks = show.build().serialize_chunked(&packed.finish()?).map_err(io::Error::other)?;
        out.extend(chunks.flat_map(String::into_bytes));
        Ok(())
    }
}

fn cell(at: Position) -> Rect {
    Rect::new(at.x, at.y, 1, 1)
}

fn bounds(cells: impl Iterator<Item = Position>) -> Option<Rect> {
    cells.map(cell).reduce(Rect::union)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_part_of_a_picture_that_changed_is_sent() {
        for (protocol, part, removal) in
            [(Protocol::Sixel, "\x1b[2;31H\x1bP", ""), (Protocol::Kitty, "\x1b[1;25H\x1b_G", "a=d")]
        {
            let mut surface = Surface::default();
            let mut sender = PictureSender::default();
            surface.protocol = Some(protocol);
            surface.font = Some(Size::new(2, 4));
            let mut last = Buffer::empty(Rect::new(0, 0, 40, 4));
            let mut show = |dot: Option<u8>| {
                let mut frame = Buffer::empty(last.area);
                let mut out = Vec::new();
                surface.begin_frame(frame.area.as_size());
                if let Some(red) = dot {
                    let image = Image::from_fn(40, 3, |x, y| [if (x, y) == (30, 1) { red } else { 0 }, 0, 0, 255]);
                    surface.draw(&image.into(), Rect::new(0, 0, 40, 3), &mut frame);
                }
                sender.send(&mut out, &last, &frame, &surface).unwrap();
                last = frame;
                String::from_utf8(out).unwrap()
            };
            let [first, same, changed, gone] = [Some(0), Some(0), Some(255), None].map(&mut show);
            let pictures = [&first, &same, &changed].map(|sent| sent.matches("\x1b\\").count());
            assert_eq!(pictures, [40_usize.div_ceil(block_size(protocol).width.into()), 0, 1]);
            assert!(changed.starts_with(part), "{changed:?}");
            assert!(gone.contains(removal) && gone.is_empty() == removal.is_empty(), "{gone:?}");
        }
    }
}
