//! Sixel: the terminal keeps only what is on its screen, so the cells whose pixels changed are painted again.
//!
//! They are painted whole. A transparent pixel would cost less, but WezTerm shows the background through it, and not the
//! picture that was there.

use std::io;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::sixel_encoder;
use crate::ui::pixels::{Image, Surface, flatten, is_picture, pixel, rectangles};

/// In pixels. xterm drops a picture of more than a thousand, and a smaller one has a palette that suits it better.
const LONGEST_SIDE: u16 = 480;

#[derive(Default)]
pub(super) struct SixelDriver {
    /// For each cell, as the last frame was sent.
    digests: Vec<u64>,
    /// The pixels that were sent, under the cells that were pictures then.
    shown: Image,
}

impl SixelDriver {
    pub(super) fn send(
        &mut self,
        out: &mut Vec<u8>,
        last: &Buffer,
        frame: &Buffer,
        surface: &Surface,
    ) -> io::Result<()> {
        let digests = surface.cell_digests(frame.area);
        if self.shown.whole() != surface.patch(frame.area) {
            self.shown = surface.image_for(frame.area);
            self.digests = vec![0; digests.len()];
        }
        // A picture on the last row would scroll the screen.
        let screen = Rect { height: frame.area.height.saturating_sub(1), ..frame.area };
        let index = |at: Position| usize::from(at.y) * usize::from(screen.width) + usize::from(at.x);
        // A cell that differs was written as a space, which wiped out its pixels.
        let is_wiped = |nth: usize| last.content[nth] != frame.content[nth];
        let may_differ =
            |nth: usize| is_picture(&frame.content[nth]) && (digests[nth] != self.digests[nth] || is_wiped(nth));

        let mut is_due = vec![false; digests.len()];
        for area in rectangles(screen, |at| may_differ(index(at))) {
            let wanted = flatten(&surface.placements(), surface.patch(area), pixel(surface.background, 1.0));
            for at in area.positions() {
                let has_new_pixels = take_cell(&mut self.shown, &wanted, area, at, surface);
                is_due[index(at)] = has_new_pixels || is_wiped(index(at));
            }
        }
        self.digests = digests;

        for area in joined(rectangles(screen, |at| is_due[index(at)]), frame) {
            for part in parts(area, surface) {
                queue!(out, MoveTo(part.x, part.y))?;
                sixel_encoder::write(out, &self.shown, surface.patch(part))?;
            }
        }
        Ok(())
    }
}

/// Copies one cell from the pixels of an area to those of the screen, and says whether it had changed.
fn take_cell(shown: &mut Image, wanted: &Image, area: Rect, at: Position, surface: &Surface) -> bool {
    let to = surface.patch(Rect::new(at.x, at.y, 1, 1));
    let from = surface.patch(Rect::new(at.x - area.x, at.y - area.y, 1, 1));
    let mut has_changed = false;
    for (to_y, from_y) in to.rows().zip(from.rows()) {
        let old = shown.row_mut(to_y, to.columns());
        let new = wanted.row(from_y, from.columns());
        if old != new {
            old.copy_from_slice(new);
            has_changed = true;
        }
    }
    has_changed
}

/// Joins areas that almost make a rectangle together, unless text is in the way. Each picture pays for a palette.
fn joined(areas: Vec<Rect>, frame: &Buffer) -> Vec<Rect> {
    const MOST_NEEDLESS_CELLS: u32 = 6;
    let mut joined: Vec<Rect> = Vec::new();
    for mut area in areas {
        let can_join = |one: Rect, other: Rect| {
            let both = one.union(other);
            both.area() <= one.area() + other.area() + MOST_NEEDLESS_CELLS
                && both.positions().all(|at| one.contains(at) || other.contains(at) || is_picture(&frame[at]))
        };
        while let Some(nth) = joined.iter().position(|&other| can_join(area, other)) {
            area = area.union(joined.swap_remove(nth));
        }
        joined.push(area);
    }
    joined
}

/// An area, cut so that no side is too long.
fn parts(area: Rect, surface: &Surface) -> impl Iterator<Item = Rect> {
    let width = LONGEST_SIDE / surface.character().width;
    let height = LONGEST_SIDE / surface.character().height;
    (area.top()..area.bottom()).step_by(height.into()).flat_map(move |y| {
        let lefts = (area.left()..area.right()).step_by(width.into());
        lefts.map(move |x| Rect { x, y, width, height }.intersection(area))
    })
}
