//! What an image's pixels will be, for art that is drawn differently when each of them can be seen.

use super::image::{Image, Patch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grain {
    /// Too small to be seen one by one.
    Smooth,
    Coarse,
    /// Coarse, and of each four rows, the two in the middle show as one.
    ThreeRowsInFour,
}

impl Grain {
    /// How many of that many rows of pixels can be told apart.
    pub(crate) fn rows_seen(self, height: i32) -> i32 {
        if self == Self::ThreeRowsInFour { (3 * height + 2) / 4 } else { height }
    }

    /// Repeats the rows of an image that will show as one, so that they do not blur into a third colour.
    pub(crate) fn spread(self, seen: Image) -> Image {
        if self != Self::ThreeRowsInFour {
            return seen;
        }
        let height = (4 * seen.height + 1) / 3;
        Image::from_fn(seen.width, height, |x, y| seen.get(x, y / 4 * 3 + [0, 1, 1, 2][y as usize % 4]))
    }

    /// The nearest place at which an image that was [spread](Self::spread) lines up with the characters.
    pub(crate) fn aligned(self, place: Patch) -> Patch {
        if self == Self::ThreeRowsInFour { Patch { y: (place.y + 2).div_euclid(4) * 4, ..place } } else { place }
    }
}
