//! Square textures, and the noise that they are made of.

use glam::{IVec2, Vec2, Vec4, ivec2, vec2};

use super::frame::LinearRgb;

const TEXELS: usize = 64;

/// One point of a surface.
#[derive(Clone, Copy)]
pub(super) struct StoneGrain {
    pub colour: LinearRgb,
    /// From 0 in a joint to 1 on a stone's face.
    pub relief: f32,
    /// The light that it gives by itself.
    pub glow: f32,
}

impl StoneGrain {
    pub(super) fn new(colour: LinearRgb, relief: f32) -> Self {
        Self { colour, relief, glow: 0.0 }
    }
}

/// A summed-area table of colour and glow. It gives the mean of any rectangle in four look-ups, so a far or slanting
/// surface blurs where single samples would shimmer.
pub(super) struct Texture(Vec<Vec4>);

impl Texture {
    /// `grain` is asked for points from (0, 0), top left, to (1, 1). Its relief is lit from above.
    pub(super) fn new(grain: impl Fn(Vec2) -> StoneGrain) -> Self {
        let middle = |index| (vec2((index % TEXELS) as f32, (index / TEXELS) as f32) + 0.5) / TEXELS as f32;
        let grains: Vec<StoneGrain> = (0..TEXELS * TEXELS).map(|index| grain(middle(index))).collect();
        let relief = |x: usize, y: usize| grains[y % TEXELS * TEXELS + x % TEXELS].relief;

        let mut sums = vec![Vec4::ZERO; (TEXELS + 1) * (TEXELS + 1)];
        for y in 0..TEXELS {
            let mut along_row = Vec4::ZERO;
            for x in 0..TEXELS {
                let StoneGrain { colour, glow, .. } = grains[y * TEXELS + x];
                let down = relief(x, y + 1) - relief(x, y + TEXELS - 1);
                let across = relief(x + 1, y) - relief(x + TEXELS - 1, y);
                along_row += (colour * (1.0 + 0.38 * down + 0.15 * across)).extend(glow);
                sums[(y + 1) * (TEXELS + 1) + x + 1] = sums[y * (TEXELS + 1) + x + 1] + along_row;
            }
        }
        Self(sums)
    }

    /// The colour, under that light, of a patch of that size round a point.
    pub(super) fn lit(&self, point: Vec2, size: Vec2, light: LinearRgb) -> LinearRgb {
        let side = IVec2::splat(TEXELS as i32);
        let texel = |corner: Vec2| (corner * TEXELS as f32 + 0.5).as_ivec2();
        let low = texel(point - size / 2.0).clamp(IVec2::ZERO, side - 1);
        let high = texel(point + size / 2.0).max(low + 1).min(side);
        let sum = |x: i32, y: i32| self.0[y as usize * (TEXELS + 1) + x as usize];
        let total = sum(high.x, high.y) - sum(low.x, high.y) - sum(high.x, low.y) + sum(low.x, low.y);
        let mean = total / (high - low).element_product() as f32;
        LinearRgb::from_vec4(mean) * (light + mean.w)
    }
}

/// A number from 0 to 1 that looks random, and depends on the arguments alone.
pub(super) fn hash(point: IVec2, salt: u32) -> f32 {
    let mixed = (point.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (point.y as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0xc2b2_ae3d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// Smooth hills from 0 to 1, about one to a unit square.
pub(super) fn noise(point: Vec2, salt: u32) -> f32 {
    let corner = point.floor().as_ivec2();
    let within = point - point.floor();
    let ease = within * within * (3.0 - 2.0 * within);
    let along = |y| {
        let left = hash(corner + ivec2(0, y), salt);
        let right = hash(corner + ivec2(1, y), salt);
        left + (right - left) * ease.x
    };
    along(0) + (along(1) - along(0)) * ease.y
}

/// From 0 at `low` to 1 at `high`, and level beyond them.
pub(crate) fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
