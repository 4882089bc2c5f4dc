//! The palette of 256 colours, and the nearest of them to any other.
//!
//! It has few dark colours, so the nearest to a brick in RGB is grey or pink. Here a wrong hue counts for more than a
//! wrong shade. A colour is red, green and blue, each up to 255.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use glam::{Vec3A, Vec3Swizzles, vec3a};

/// The first 16 differ from one terminal to the next.
const FIRST: u8 = 16;
const LEVELS: [f32; 6] = [0.0, 95.0, 135.0, 175.0, 215.0, 255.0];

pub(super) fn rgb_of(index: u8) -> Vec3A {
    match index {
        232.. => Vec3A::splat(8.0 + 10.0 * f32::from(index - 232)),
        _ => Vec3A::from([36, 6, 1].map(|step| LEVELS[usize::from((index - FIRST) / step % 6)])),
    }
}

pub(super) fn nearest(colour: Vec3A) -> u8 {
    /// The answer for each colour of 6 bits a channel, or 0 until it is first asked for.
    static KNOWN: [AtomicU8; 1 << 18] = [const { AtomicU8::new(0) }; 1 << 18];
    let [red, green, blue] = colour.to_array().map(|channel| usize::from(channel as u8 >> 2));
    let known = &KNOWN[red << 12 | green << 6 | blue];
    if known.load(Ordering::Relaxed) == 0 {
        known.store(search(vec3a(red as f32, green as f32, blue as f32) * 4.0 + 1.5), Ordering::Relaxed);
    }
    known.load(Ordering::Relaxed)
}

fn search(colour: Vec3A) -> u8 {
    static PALETTE: LazyLock<Vec<Vec3A>> =
        LazyLock::new(|| (FIRST..=255).map(|index| opponents(rgb_of(index))).collect());
    let wanted = opponents(colour);
    let hue = wanted.yz().normalize_or_zero();
    let error = |&other: &Vec3A| {
        let lightness = other.x - wanted.x;
        let tint = other.yz() - wanted.yz();
        lightness.powi(2) + 0.6 * tint.length_squared() + 0.5 * tint.perp_dot(hue).powi(2)
    };
    let is_orange = colour.y > colour.z + 5.0;
    let errors =
        (FIRST..=255).zip(PALETTE.iter().map(error)).filter(|&(index, _)| !(is_orange && is_pink(rgb_of(index))));
    errors.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(FIRST, |(index, _)| index)
}

fn is_pink(colour: Vec3A) -> bool {
    colour.x > colour.y && colour.y == colour.z && colour.z > 0.0
}

/// Lightness, red against green, and yellow against blue.
fn opponents(colour: Vec3A) -> Vec3A {
    let lightness = colour.dot(vec3a(0.3, 0.55, 0.15));
    vec3a(lightness, 0.7 * (colour.x - colour.y), 0.6 * (colour.x.midpoint(colour.y) - colour.z))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_of_the_palette_is_its_own_nearest() {
        for index in FIRST..=255 {
            assert!(rgb_of(nearest(rgb_of(index))).abs_diff_eq(rgb_of(index), 3.0), "{index}");
        }
    }
}
