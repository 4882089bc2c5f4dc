//! What does not move on the level map: the ground, the path and what stands beside it.
//!
//! Each row of levels has a strip of its own, so that scrolling paints and sends only the one that comes into sight.

use glam::{Vec2, vec2};
use ratatui::layout::Size;
use ratatui::style::Color;

use super::MapScale;
use crate::content::Landscape;
use crate::ui::ViewContext;
use crate::ui::pixels::{Patch, Stamp};
use crate::ui::scenery::{Easel, curve, hex, paint_ground, paint_landmark, paint_trifle, painting, tone};

const SAND: Color = hex(0xecd09c);

/// All that a strip shows. Places are in characters, from its top left corner.
#[derive(Hash)]
pub(super) struct MapStrip {
    /// Its place among the rows of levels. There are strips before the first and after the last.
    pub row: i32,
    pub landscape: Landscape,
    pub above: Landscape,
    pub width: u16,
    pub scale: MapScale,
    /// The corner of each plot that the path passes here, with the one before and the one after, and whether it is open.
    pub stops: Vec<((i32, i32), bool)>,
    /// The columns that must be left clear of anything tall.
    pub clearing: std::ops::Range<i32>,
}

impl MapStrip {
    pub(super) fn image(&self, cx: &ViewContext) -> Stamp {
        let character = cx.surface.character();
        let width = i32::from(self.width) * i32::from(character.width);
        let height = i32::from(self.scale.pitch.height) * i32::from(character.height);
        let size = Patch { x: 0, y: 0, width, height };
        painting(("map strip", self), size, cx, |easel| self.paint(easel, character))
    }

    fn paint(&self, easel: &mut Easel, character: Size) {
        let row_height = 100.0 / f32::from(self.scale.pitch.height);
        let column_width = row_height * f32::from(character.width) / f32::from(character.height);
        let plot = vec2(self.scale.plot.width.into(), (self.scale.plot.height - 1).into());
        let middle = |(x, y): (i32, i32)| {
            let at = vec2(x as f32, y as f32) + plot / 2.0;
            vec2(at.x * column_width, 100.0 - at.y * row_height)
        };
        let seed = u64::from(self.row as u16);
        paint_ground(easel, self.landscape, self.above, seed);
        for (nth, pair) in self.stops.windows(2).enumerate() {
            let from = middle(pair[0].0);
            let to = middle(pair[1].0);
            paint_path(easel, [from, to], nth, plot.x * column_width, pair[1].1);
            if from.y == to.y && (to.x - from.x).abs() - plot.x * column_width > 45.0 && easel.shows(5.0) {
                let mut spot = easel.at(from.x.midpoint(to.x), 5.0, 29.0);
                paint_trifle(&mut spot, self.landscape, nth + seed as usize);
            }
        }
        let left = self.clearing.start as f32 * column_width;
        let right = self.clearing.end as f32 * column_width;
        for (nth, (away, share)) in easel.scatter(46.0, seed).into_iter().enumerate() {
            for (turn, x, share) in [(nth, left - away - 4.0, share), (nth + 1, right + away + 4.0, 1.0 - share)] {
                let mut spot = easel.at(x, 5.0 + 22.0 * share, 76.0 - 14.0 * share);
                paint_landmark(&mut spot, self.landscape, turn + seed as usize);
            }
        }
    }
}

/// From one stone to the next. It sways along a row, and swings out round the end of one.
fn paint_path(easel: &mut Easel, [from, to]: [Vec2; 2], nth: usize, stone_width: f32, is_open: bool) {
    let pulls = if from.y == to.y {
        let sway = vec2(0.0, if nth.is_multiple_of(2) { 12.0 } else { -7.0 });
        [from.lerp(to, 0.35) + sway, from.lerp(to, 0.65) + sway]
    } else {
        let outwards = vec2(stone_width * (from.x - easel.width() / 2.0).signum(), 0.0);
        [from + outwards, to + outwards]
    };
    let line = curve(&[from, pulls[0], pulls[1], to]);
    if is_open {
        easel.at(0.0, -3.0, 100.0).ribbon(&line, [18.0; 2], tone(SAND, -0.35));
        easel.ribbon(&line, [17.0; 2], SAND);
    } else {
        easel.sheer(0.22).ribbon(&line, [13.0; 2], hex(0x101820));
    }
}
