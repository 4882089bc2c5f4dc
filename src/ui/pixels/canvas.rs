//! A drawing kept as a list of stamps, and not as pixels.
//!
//! A board is a few images, each in many places. From the list, kitty can be sent each image once, and what has changed
//! since the last frame is known without comparing pixels.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use glam::Vec2;

use super::image::{Image, Patch, Pixel};

/// An image that no longer changes, and is cheap to copy and to compare.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamp(Rc<StampData>);

#[derive(Debug, Default)]
struct StampData {
    image: Image,
    digest: OnceCell<u64>,
    is_opaque: OnceCell<bool>,
}

impl Stamp {
    /// Stamps with the same pixels have the same one, however they were made.
    pub(crate) fn digest(&self) -> u64 {
        *self.0.digest.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            hasher.write_i32(self.width);
            hasher.write(self.pixels.as_flattened());
            hasher.finish()
        })
    }

    pub(crate) fn is_opaque(&self) -> bool {
        *self.0.is_opaque.get_or_init(|| self.0.image.is_opaque())
    }

    /// One pixel, to be stretched.
    pub(crate) fn plain(paint: Pixel) -> Self {
        Image { width: 1, height: 1, pixels: vec![paint] }.into()
    }
}

impl From<Image> for Stamp {
    fn from(image: Image) -> Self {
        Self(Rc::new(StampData { image, ..StampData::default() }))
    }
}

impl Deref for Stamp {
    type Target = Image;

    fn deref(&self) -> &Image {
        &self.0.image
    }
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.digest() == other.digest()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placement {
    pub stamp: Stamp,
    /// The stamp is stretched to it.
    pub place: Patch,
    /// The part of that place which shows. It is never empty.
    pub clip: Patch,
}

/// The pixels that some placements make in a part of their canvas, over a background.
pub(crate) fn flatten(placements: &[Placement], part: Patch, background: Pixel) -> Image {
    let mut image = Image { width: part.width, height: part.height, pixels: Vec::new() };
    image.pixels.resize((part.width * part.height) as usize, background);
    for Placement { stamp, place, clip } in placements.iter().filter(|placement| placement.clip.overlaps(part)) {
        let clip = clip.moved(-part.x, -part.y);
        match stamp.pixels[..] {
            [paint] => image.fill(clip, paint),
            _ => image.draw_part(stamp, place.moved(-part.x, -part.y), clip, |pixel| pixel),
        }
    }
    image
}

/// A fill that goes on from the last one, to the right or downwards, is joined to it: each placement costs bytes.
pub(super) fn add_placement(placements: &mut Vec<Placement>, new: Placement) {
    if let Some(last) = placements.last_mut()
        && new.stamp.pixels.len() == 1
        && last.stamp.pixels == new.stamp.pixels
        && let Some(joined) = last.clip.joined(new.clip)
    {
        last.place = joined;
        last.clip = joined;
    } else {
        placements.push(new);
    }
}

pub(crate) struct Canvas {
    whole: Patch,
    /// From the bottom up.
    pub(super) placements: Vec<Placement>,
}

impl Canvas {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self { whole: Patch { x: 0, y: 0, width, height }, placements: Vec::new() }
    }

    pub(crate) fn whole(&self) -> Patch {
        self.whole
    }

    pub(crate) fn draw(&mut self, stamp: &Stamp, place: Patch) {
        self.draw_part(stamp, place, place);
    }

    pub(crate) fn draw_part(&mut self, stamp: &Stamp, place: Patch, clip: Patch) {
        let clip = clip.within(place).within(self.whole);
        if !clip.is_empty() && !stamp.pixels.is_empty() {
            add_placement(&mut self.placements, Placement { stamp: stamp.clone(), place, clip });
        }
    }

    /// At its own size, on whole pixels.
    pub(crate) fn draw_at(&mut self, stamp: &Stamp, middle: Vec2) {
        let corner = (middle - stamp.whole().middle()).round().as_ivec2();
        self.draw(stamp, stamp.whole().moved(corner.x, corner.y));
    }

    pub(crate) fn fill(&mut self, patch: Patch, paint: Pixel) {
        self.draw(&Stamp::plain(paint), patch);
    }

    /// The edge of a rectangle, inside it.
    pub(crate) fn outline(&mut self, patch: Patch, thickness: i32, paint: Pixel) {
        let row = Patch { height: thickness, ..patch };
        let column = Patch { width: thickness, ..patch };
        for side in [row, row.moved(0, patch.height - thickness), column, column.moved(patch.width - thickness, 0)] {
            self.fill(side, paint);
        }
    }

    /// A rectangle with round corners. However large, it is one small disc and three plain stretches.
    pub(crate) fn rounded(&mut self, patch: Patch, radius: i32, paint: Pixel) {
        let radius = radius.min(patch.width / 2).min(patch.height / 2);
        let mut disc = Image::new(2 * radius, 2 * radius);
        disc.disc(disc.whole().middle(), radius as f32, paint);
        let disc = Stamp::from(disc);
        let inner = patch.grown(-radius);
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let place = disc.whole().moved(patch.x + right * inner.width, patch.y + down * inner.height);
            let quarter = Patch { width: radius, height: radius, ..place }.moved(right * radius, down * radius);
            self.draw_part(&disc, place, quarter);
        }
        self.fill(Patch { y: patch.y, height: patch.height, ..inner }, paint);
        for x in [patch.x, inner.x + inner.width] {
            self.fill(Patch { x, width: radius, ..inner }, paint);
        }
    }

    /// Draws shapes that stay within `reach` of a point. `paint` gets an image, and that point in it.
    ///
    /// The point is rounded to whole pixels, so that the same shapes make the same stamp wherever they are.
    pub(crate) fn sketch(&mut self, middle: Vec2, reach: Vec2, paint: impl FnOnce(&mut Image, Vec2)) {
        let half = reach.ceil().as_ivec2() + 1;
        let mut image = Image::new(2 * half.x, 2 * half.y);
        paint(&mut image, half.as_vec2());
        self.draw_at(&image.into(), middle);
    }
}
