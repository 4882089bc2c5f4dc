//! Sky, hills and a bed of earth, at any size. Lengths are shares of the image's height.

use glam::vec2;
use ratatui::style::Color;

use crate::base::Rng;
use crate::content::Daylight;
use crate::ui::colour::mix;
use crate::ui::pixels::{Image, Patch, Pixel, pixel};

struct SceneColours {
    zenith: u32,
    horizon: u32,
    sun: u32,
    cloud: u32,
    /// From the furthest to the nearest.
    hills: [u32; 3],
    tree: u32,
    earth: u32,
}

impl SceneColours {
    #[rustfmt::skip]
    fn at(daylight: Daylight) -> Self {
        let (zenith, horizon, sun, cloud, hills, tree, earth) = match daylight {
            Daylight::Noon => (0x2f8fe6, 0xbfeaf7, 0xfff3a0, 0xffffff, [0x86c9b0, 0x63b865, 0x86d05a], 0x2f8a4c, 0x6b4226),
            Daylight::Dawn => (0x6a8fe0, 0xffe0b0, 0xfff6c8, 0xfff0ee, [0xa5b8b8, 0x74b070, 0x9ccf62], 0x3f8555, 0x6e4630),
            Daylight::Dusk => (0x45357e, 0xff9d66, 0xffe08a, 0xf7a8a0, [0x9a6688, 0x56705e, 0x5c8a4c], 0x34484a, 0x4a2e26),
            Daylight::Night => (0x0c1238, 0x35508f, 0xf4f1d8, 0x3d4f86, [0x263c6b, 0x1f4a52, 0x2a6048], 0x143538, 0x2e2226),
        };
        Self { zenith, horizon, sun, cloud, hills, tree, earth }
    }
}

/// The row at which the earth begins.
pub(super) fn ground(image: &Image) -> i32 {
    image.height - (image.height / 8).max(2)
}

/// Sixteen colours have no shades, and one green: an apple would be lost on a hill.
pub(super) fn draw_flat(image: &mut Image, daylight: Daylight) {
    let sky = if daylight == Daylight::Night { 0x000000 } else { 0x2040b0 };
    let colours =
        SceneColours { zenith: sky, horizon: sky, sun: 0xffff40, cloud: 0xffffff, ..SceneColours::at(daylight) };
    draw_sky(image, daylight, &colours, &mut Rng::new(daylight as u64));
    posterize(image, &[sky, colours.sun, colours.cloud].map(Color::from_u32));
    image.fill(Patch { y: ground(image), ..image.whole() }, pixel(Color::from_u32(0x20a020), 1.0));
}

/// Gives each pixel the nearest of a few colours. With only sixteen, a smooth edge is a fringe of other hues.
pub(crate) fn posterize(image: &mut Image, colours: &[Color]) {
    for dot in &mut image.pixels {
        let distance = |other: &Pixel| (0..3).map(|nth| u32::from(dot[nth].abs_diff(other[nth])).pow(2)).sum::<u32>();
        *dot = colours.iter().map(|&colour| pixel(colour, 1.0)).min_by_key(distance).unwrap_or(*dot);
    }
}

pub(super) fn draw(image: &mut Image, daylight: Daylight) {
    let colours = SceneColours::at(daylight);
    let mut rng = Rng::new(daylight as u64);
    draw_sky(image, daylight, &colours, &mut rng);
    let height = image.height as f32;
    let [far, middle, near] = [(0.56, 0.09, 2.3), (0.70, 0.06, 1.7), (0.80, 0.025, 1.1)].map(|(mean, swell, pace)| {
        let phase = share(&mut rng) * 6.0;
        move |x: f32| {
            let along = x / height * pace + phase;
            (mean + swell * (along.sin() + 0.4 * (2.3 * along).sin())) * height
        }
    });
    draw_hill(image, far, colours.hills[0]);
    for x in scatter(image, 0.8, &mut rng) {
        let radius = (0.05 + 0.03 * share(&mut rng)) * height;
        let paint = Color::from_u32(colours.tree);
        let crown = vec2(x, middle(x) - 1.2 * radius);
        image.line(crown, vec2(x, middle(x)), radius / 5.0, pixel(Color::from_u32(colours.earth), 1.0));
        image.disc(crown, radius, pixel(paint, 1.0));
        image.disc(crown - 0.3 * radius, 0.5 * radius, pixel(Color::from_u32(colours.hills[1]), 0.6));
    }
    draw_hill(image, middle, colours.hills[1]);
    draw_hill(image, near, colours.hills[2]);
    draw_earth(image, Color::from_u32(colours.earth), &mut rng);
}

fn draw_sky(image: &mut Image, daylight: Daylight, colours: &SceneColours, rng: &mut Rng) {
    let width = image.width as f32;
    let height = image.height as f32;
    for y in 0..image.height {
        let colour =
            mix(Color::from_u32(colours.zenith), Color::from_u32(colours.horizon), (y as f32 / height / 0.65).min(1.0));
        image.fill(Patch { y, height: 1, ..image.whole() }, pixel(colour, 1.0));
    }
    let stars = if daylight == Daylight::Night { scatter(image, 0.22, rng) } else { Vec::new() };
    for x in stars {
        let side = 1 + image.height / 120;
        let star = Patch { x: x as i32, y: (share(rng) * 0.5 * height) as i32, width: side, height: side };
        image.fill(star, pixel(Color::from_u32(colours.sun), 0.3 + 0.7 * share(rng)));
    }
    let is_low = matches!(daylight, Daylight::Dawn | Daylight::Dusk);
    let across = if daylight == Daylight::Dawn { 0.09 } else { 0.92 };
    let down = if is_low { 0.44 } else { 0.2 };
    let sun = vec2(across * width, down * height);
    for (radius, opacity) in [(0.13, 1.0), (0.19, 0.25), (0.27, 0.15)] {
        image.disc(sun, radius * height, pixel(Color::from_u32(colours.sun), opacity));
    }
    let clouds = if daylight == Daylight::Night { Vec::new() } else { scatter(image, 1.3, rng) };
    for x in clouds {
        let at = vec2(x, (0.16 + 0.24 * share(rng)) * height);
        let size = (0.045 + 0.025 * share(rng)) * height;
        let paint = pixel(Color::from_u32(colours.cloud), 1.0);
        image.line(at - vec2(2.6 * size, 0.0), at + vec2(2.6 * size, 0.0), 0.8 * size, paint);
        image.disc(at + vec2(-0.9, -0.7) * size, 1.4 * size, paint);
        image.disc(at + vec2(1.1, -0.4) * size, 1.1 * size, paint);
    }
}

fn draw_hill(image: &mut Image, crest: impl Fn(f32) -> f32, colour: u32) {
    for x in 0..image.width {
        let top = crest(x as f32);
        let edge = Patch { x, y: top as i32, width: 1, height: 1 };
        image.fill(edge, pixel(Color::from_u32(colour), 1.0 - top.fract()));
        image.fill(Patch { y: edge.y + 1, height: image.height, ..edge }, pixel(Color::from_u32(colour), 1.0));
    }
}

fn draw_earth(image: &mut Image, colour: Color, rng: &mut Rng) {
    let top = ground(image);
    let grain = 1 + image.height / 60;
    let light = mix(colour, Color::Rgb(255, 210, 150), 0.18);
    let dark = mix(colour, Color::Rgb(0, 0, 0), 0.22);
    image.fill(Patch { y: top, ..image.whole() }, pixel(colour, 1.0));
    image.fill(Patch { y: top, height: grain, ..image.whole() }, pixel(light, 1.0));
    for x in scatter(image, 0.14, rng) {
        let y = top + grain + rng.below((image.height - top).max(1) as usize) as i32;
        image.fill(Patch { x: x as i32, y, width: 2 * grain, height: grain }, pixel(dark, 1.0));
    }
}

/// Places from left to right, about `spacing` heights apart.
fn scatter(image: &Image, spacing: f32, rng: &mut Rng) -> Vec<f32> {
    let pitch = spacing * image.height as f32;
    (0..=(image.width as f32 / pitch) as u16).map(|nth| (f32::from(nth) + 0.1 + 0.8 * share(rng)) * pitch).collect()
}

fn share(rng: &mut Rng) -> f32 {
    rng.below(1000) as f32 / 1000.0
}
