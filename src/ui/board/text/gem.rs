//! The body of an item on a large cell. Each kind has an outline of its own, so that shape tells it too.

use ratatui::style::Color;

use super::canvas::{Canvas, INK};
use crate::match3::Kind;
use crate::ui::pixels::Patch;
use crate::ui::theme::mix;

/// For each ninth of its height, how many ninths of its width are cut from either side.
#[derive(Clone, Copy)]
pub(super) struct Silhouette([u8; 9]);

impl Silhouette {
    pub(super) const BLOCK: Self = Self([0; 9]);
    pub(super) const BALL: Self = Self([2, 1, 0, 0, 0, 0, 0, 1, 2]);
    const ALL: [Self; 8] = [
        Self([2, 2, 0, 0, 0, 0, 0, 2, 2]),
        Self([3, 3, 2, 2, 1, 1, 0, 0, 0]),
        Self([4, 3, 2, 1, 0, 1, 2, 3, 4]),
        Self([0, 0, 1, 2, 2, 2, 1, 0, 0]),
        Self::BALL,
        Self([1, 0, 0, 0, 0, 1, 2, 2, 3]),
        Self([4, 3, 2, 1, 0, 0, 0, 0, 1]),
        Self([1, 0, 0, 0, 0, 0, 0, 0, 1]),
    ];

    pub(super) fn of(kind: Kind) -> Self {
        Self::ALL[kind.index() % Self::ALL.len()]
    }

    fn covers(self, patch: Patch, x: i32, y: i32) -> bool {
        if !(0..patch.height).contains(&y) {
            return false;
        }
        let cut = i32::from(self.0[((2 * y + 1) * 9 / (2 * patch.height)) as usize]);
        // The smallest bodies have too few pixels for any shape but a square.
        let cut = if patch.height < 5 { 0 } else { (cut * patch.height + (patch.height + 1) / 2) / 9 };
        (cut..patch.width - cut).contains(&x)
    }
}

pub(super) struct Gem {
    pub silhouette: Silhouette,
    pub face: Color,
    /// Its lower edge, if it is shaded.
    pub lip: Color,
    /// The colour of its edge. Without one it is lit from above, if `is_shaded`.
    pub rim: Option<Color>,
    pub is_shaded: bool,
}

impl Gem {
    pub(super) fn draw(&self, patch: Patch, canvas: &mut Canvas) {
        let covers = |x, y| self.silhouette.covers(patch, x, y);
        let is_small = patch.height < 5;
        for (x, y) in (0..patch.height).flat_map(|y| (0..patch.width).map(move |x| (x, y))) {
            if !covers(x, y) {
                continue;
            }
            let is_top = !covers(x, y - 1) && !is_small;
            let is_bottom = !covers(x, y + 1);
            let is_side = (!covers(x - 1, y) || !covers(x + 1, y)) && !is_small;
            let colour = match self.rim {
                Some(rim) if is_top || is_bottom || is_side => rim,
                None if is_top && is_bottom => self.face,
                None if self.is_shaded && is_bottom => self.lip,
                None if self.is_shaded && is_top => mix(self.face, INK, 0.3),
                _ => self.face,
            };
            canvas.dot(patch.x + x, patch.y + y, colour);
        }
    }
}
