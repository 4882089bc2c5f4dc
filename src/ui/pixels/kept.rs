//! Images that are painted once and drawn in many frames.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use super::canvas::Stamp;
use super::image::Image;

/// The pixels that are taken in before old images go: a few screens' worth.
const MOST_PIXELS: usize = 6_000_000;
/// What an image counts for at least, so that there cannot be too many small ones.
const LEAST_PIXELS: usize = 2_000;

#[derive(Default)]
pub(super) struct KeptImages {
    /// By the hash of their keys, each with whether it has been asked for since old ones last went.
    images: HashMap<u64, (Stamp, bool)>,
    new_pixels: usize,
}

impl KeptImages {
    /// It is not borrowed while `paint` runs, which may ask for other images.
    pub(super) fn get_or_paint(kept: &RefCell<Self>, key: impl Hash, paint: impl FnOnce() -> Image) -> Stamp {
        let key = kept.borrow().images.hasher().hash_one(key);
        if let Some((stamp, is_used)) = kept.borrow_mut().images.get_mut(&key) {
            *is_used = true;
            return stamp.clone();
        }
        let stamp = Stamp::from(paint());
        let mut kept = kept.borrow_mut();
        kept.new_pixels += stamp.pixels.len().max(LEAST_PIXELS);
        kept.images.insert(key, (stamp.clone(), true));
        stamp
    }

    /// Call it between two frames, so that what the last one showed is never lost, however large.
    pub(super) fn forget_unused(&mut self) {
        if self.new_pixels > MOST_PIXELS {
            self.new_pixels = 0;
            self.images.retain(|_, (_, is_used)| std::mem::take(is_used));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_painted_again_only_after_long_disuse() {
        let kept = RefCell::default();
        let mut painted = Vec::new();
        for frame in [["sky", "a"], ["sky", "b"], ["sky", "c"], ["sky", "a"]] {
            for key in frame {
                KeptImages::get_or_paint(&kept, key, || {
                    painted.push(key);
                    Image::new(MOST_PIXELS as i32 + 1, 1)
                });
            }
            kept.borrow_mut().forget_unused();
        }
        assert_eq!(painted, ["sky", "a", "b", "c", "a"]);
    }
}
