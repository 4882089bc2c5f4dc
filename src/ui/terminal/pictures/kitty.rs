//! kitty's protocol: the terminal keeps each image, and is told only which placements came, moved or went.
//!
//! Terminals disagree on how a picture lies among text and its background, and on the order of two with the same z.
//! So pictures are cut to leave the cells of text bare, and two that overlap never have the same z.

use std::io;

use crossterm::cursor::{MoveTo, MoveToRow};
use crossterm::queue;
use kitty_graphics_protocol::{Action, Command, CursorPolicy, DeleteTarget};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use rustc_hash::FxHashMap;

use super::kitty_images::{ImageId, ImageStore, write_command};
use crate::ui::pixels::{Patch, Placement, Surface, is_picture, rectangles};

/// A rectangle of an image, at a place on the screen where there is no text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    image: ImageId,
    /// The part of the image, unless it is all of it.
    source: Option<Patch>,
    place: Patch,
    /// Whether the terminal is to stretch it to that place, which is then whole characters.
    is_stretched: bool,
    /// Tells apart two that are otherwise alike.
    copy: u32,
}

#[derive(Clone, Copy)]
struct TerminalPlacement {
    /// Among the placements of its image.
    id: u32,
    z: i32,
    /// The number of the last frame that had it.
    frame: u64,
}

#[derive(Default)]
pub(super) struct KittyDriver {
    images: ImageStore,
    shown: FxHashMap<Piece, TerminalPlacement>,
    frame: u64,
    pile: Pile,
    /// Where the last placement of this frame left it.
    cursor: Option<Position>,
}

impl KittyDriver {
    pub(super) fn send(&mut self, out: &mut Vec<u8>, frame: &Buffer, surface: &Surface) -> io::Result<()> {
        self.frame += 1;
        self.cursor = None;
        self.pile.reset(surface.patch(frame.area));
        let mut new = Vec::new();
        for piece in self.pieces(out, frame, surface)? {
            new.extend(self.lay(out, piece, surface.character())?);
        }

        // A new piece takes the id of one that has gone, if it can: one command then does for both.
        let mut spare_ids = FxHashMap::<ImageId, Vec<u32>>::default();
        for (piece, placed) in self.shown.extract_if(|_, placed| placed.frame != self.frame) {
            spare_ids.entry(piece.image).or_default().push(placed.id);
        }
        // Things fall in columns, and a move within a column is written shorter.
        new.sort_by_key(|piece| piece.place.x);
        for piece in new {
            let Some(placed) = self.shown.get_mut(&piece) else { continue };
            let spare = spare_ids.get_mut(&piece.image).and_then(Vec::pop);
            placed.id = spare.unwrap_or_else(|| self.images.take_placement_id(piece.image));
            place(out, piece, *placed, surface.character(), &mut self.cursor)?;
        }
        for (image, ids) in spare_ids {
            self.delete(out, image, &ids)?;
        }
        self.images.free_if_full(out)
    }

    /// Gives a piece a z over all that it covers. One that is shown already keeps its own, unless that is now too low.
    ///
    /// Returns a piece that is new, and has yet to be given an id and placed.
    fn lay(&mut self, out: &mut Vec<u8>, mut piece: Piece, character: Size) -> io::Result<Option<Piece>> {
        let lowest = self.pile.lowest_z_over(piece.place);
        while let Some(placed) = self.shown.get_mut(&piece) {
            if placed.frame == self.frame {
                piece.copy += 1;
                continue;
            }
            placed.frame = self.frame;
            if placed.z < lowest {
                placed.z = lowest;
                place(out, piece, *placed, character, &mut self.cursor)?;
            }
            self.pile.add(piece.place, placed.z);
            return Ok(None);
        }
        self.shown.insert(piece, TerminalPlacement { id: 0, z: lowest, frame: self.frame });
        self.pile.add(piece.place, lowest);
        Ok(Some(piece))
    }

    pub(super) fn clear(self, out: &mut Vec<u8>) -> io::Result<()> {
        self.images.free_all(out)
    }

    /// All that is to be seen, from the bottom up. Any image that the terminal lacks is sent.
    fn pieces(&mut self, out: &mut Vec<u8>, frame: &Buffer, surface: &Surface) -> io::Result<Vec<Piece>> {
        let mut pieces = Vec::with_capacity(self.shown.len());
        let pictured: Vec<bool> = frame.content.iter().map(is_picture).collect();
        let is_pictured =
            |at: Position| pictured[usize::from(at.y) * usize::from(frame.area.width) + usize::from(at.x)];
        for placement in surface.placements().iter() {
            let cells = surface.cells_under(placement.clip).intersection(frame.area);
            // Nearly all are whole, and a large board has thousands.
            let areas: &[Rect] = if !cells.is_empty() && cells.positions().all(is_pictured) {
                &[cells]
            } else {
                &rectangles(cells, is_pictured)
            };
            for &area in areas {
                let place = surface.patch(area).within(placement.clip);
                pieces.push(self.piece(out, placement, place, surface)?);
            }
        }
        Ok(pieces)
    }

    /// The part of a placement that is seen in `place`.
    fn piece(
        &mut self,
        out: &mut Vec<u8>,
        placement: &Placement,
        place: Patch,
        surface: &Surface,
    ) -> io::Result<Piece> {
        /// A stamp with fewer pixels is cheap at any size, and would be blurred by a terminal that smooths it.
        const FEWEST_TO_STRETCH: usize = 20_000;
        /// kitty refuses an image that is longer.
        const LONGEST_SIDE: i32 = 10_000;

        let Placement { stamp, place: whole, .. } = placement;
        let within_whole = place.moved(-whole.x, -whole.y);
        let is_stretched = stamp.pixels.len() >= FEWEST_TO_STRETCH
            && stamp.width < whole.width
            && surface.patch(surface.cells_under(place)) == place;
        let size = if is_stretched { stamp.whole() } else { Patch { x: 0, y: 0, ..*whole } };
        let source = if is_stretched { shrunk(within_whole, *whole, size) } else { within_whole };
        let mut piece = Piece { image: 0, source: None, place, is_stretched, copy: 0 };
        if stamp.pixels.len() == 1 {
            // One colour is the same throughout, so pieces of one size can share an image.
            let size = Patch { x: 0, y: 0, ..place };
            piece.image = self.images.id_of(out, stamp, size, size)?;
        } else if size.width.max(size.height) > LONGEST_SIDE {
            piece.image = self.images.id_of(out, stamp, size, source)?;
        } else {
            piece.image = self.images.id_of(out, stamp, size, size)?;
            piece.source = (source != size).then_some(source);
        }
        Ok(piece)
    }

    fn delete(&mut self, out: &mut Vec<u8>, image: ImageId, ids: &[u32]) -> io::Result<()> {
        let delete = || {
            let target = DeleteTarget::ById { free_data: false };
            Command::builder().action(Action::Delete).delete_target(target).image_id(image)
        };
        if ids.is_empty() {
            return Ok(());
        }
        self.images.return_placement_ids(image, ids);
        if !self.images.is_placed(image) {
            return write_command(out, delete());
        }
        for &id in ids {
            write_command(out, delete().placement_id(id))?;
        }
        Ok(())
    }
}

/// Where a part of something of one size lies in a smaller copy of it, to the nearest pixel.
fn shrunk(part: Patch, from: Patch, to: Patch) -> Patch {
    let across = |x: i32| (x * to.width + from.width / 2) / from.width;
    let down = |y: i32| (y * to.height + from.height / 2) / from.height;
    let x = across(part.x).min(to.width - 1);
    let y = down(part.y).min(to.height - 1);
    Patch { x, y, width: (across(part.columns().end) - x).max(1), height: (down(part.rows().end) - y).max(1) }
}

fn place(
    out: &mut Vec<u8>,
    piece: Piece,
    placed: TerminalPlacement,
    character: Size,
    cursor: &mut Option<Position>,
) -> io::Result<()> {
    let width = u32::from(character.width);
    let height = u32::from(character.height);
    let x = piece.place.x as u32;
    let y = piece.place.y as u32;
    let mut command = Command::builder()
        .action(Action::Place)
        .image_id(piece.image)
        .placement_id(placed.id)
        .z_index(placed.z)
        .cursor_policy(CursorPolicy::NoMove)
        .quiet(2);
    if let Some(source) = piece.source {
        command = command.source_rect(source.x as u32, source.y as u32, source.width as u32, source.height as u32);
    }
    if piece.is_stretched {
        command = command.display_area(piece.place.width as u32 / width, piece.place.height as u32 / height);
    }
    if (x % width, y % height) != (0, 0) {
        command = command.cell_offset(x % width, y % height);
    }
    let cell = Position::new((x / width) as u16, (y / height) as u16);
    match cursor.replace(cell) {
        Some(last) if last == cell => {}
        Some(last) if last.x == cell.x => queue!(out, MoveToRow(cell.y))?,
        _ => queue!(out, MoveTo(cell.x, cell.y))?,
    }
    write_command(out, command)
}

/// What has been laid on the screen so far, filed by squares so that each piece is compared only with its neighbours.
#[derive(Default)]
struct Pile {
    squares_across: usize,
    squares: Vec<Vec<(Patch, i32)>>,
}

impl Pile {
    /// In pixels.
    const SQUARE: usize = 32;

    /// Empties it.
    fn reset(&mut self, screen: Patch) {
        self.squares_across = (screen.width as usize).div_ceil(Self::SQUARE);
        self.squares.resize(self.squares_across * (screen.height as usize).div_ceil(Self::SQUARE), Vec::new());
        for square in &mut self.squares {
            square.clear();
        }
    }

    fn squares_under(&self, place: Patch) -> impl Iterator<Item = usize> + use<> {
        let across = self.squares_across;
        let columns = place.x as usize / Self::SQUARE..(place.columns().end as usize).div_ceil(Self::SQUARE);
        let rows = place.y as usize / Self::SQUARE..(place.rows().end as usize).div_ceil(Self::SQUARE);
        rows.flat_map(move |row| columns.clone().map(move |column| row * across + column))
    }

    fn lowest_z_over(&self, place: Patch) -> i32 {
        let mut lowest = 0;
        for square in self.squares_under(place) {
            for &(other, z) in &self.squares[square] {
                if z >= lowest && other.overlaps(place) {
                    lowest = z + 1;
                }
            }
        }
        lowest
    }

    fn add(&mut self, place: Patch, z: i32) {
        for square in self.squares_under(place) {
            self.squares[square].push((place, z));
        }
    }
}
