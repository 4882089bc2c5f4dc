//! An image that changes all over from one frame to the next, kept within what the terminal can take.
//!
//! It is a real picture for as long as the terminal keeps up with those. In blocks, an exact frame would set new
//! colours in nearly every cell, so nearby colours are merged until it fits its bytes.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::merge::{Merger, PaintedBlock, TwoTones};
use super::{Blocks, Grain, Image, Stamp, Surface};
use crate::ui::colour::Depth;

/// The limits below are for an area of up to this many cells, which is 120×40, and grow with a larger one.
const USUAL_CELLS: f32 = 4800.0;
/// The bytes that a frame aims at. It never takes a fifth more, unless it is already as coarse as can be.
const FRAME_BYTES: f32 = 32_000.0;
/// The bytes a second for ornaments.
const IDLE_BYTES: f32 = 16_000.0;
/// On a slow link, frames shrink until this many get through in a second.
const FRAMES_ON_A_SLOW_LINK: f32 = 30.0;
/// At this tolerance no error can be seen.
const LEAST_TOLERANCE: f32 = 0.4;
/// Beyond this one, walls could not be told from floors.
const MOST_TOLERANCE: f32 = 1500.0;

/// How an image differs from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Novelty {
    /// Everywhere, and the next will too.
    Movement,
    /// Only in a few places, such as flames.
    Ornaments,
    /// It is the first in a while, and may stay.
    Cut,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct FilmFormat {
    area: Size,
    character: Size,
    /// None for real pictures.
    blocks: Option<Blocks>,
    depth: Depth,
}

#[derive(Default)]
pub(crate) struct Film {
    format: FilmFormat,
    link_speed: Option<f32>,
    rate: PictureRate,
    /// The last image, where colours are not merged.
    stamp: Stamp,
    /// Where they are: each cell of the last image, and what the terminal shows for it.
    wanted: Vec<TwoTones>,
    painted: Vec<PaintedBlock>,
    /// How freely colours are merged. It follows the size of the last frames.
    tolerance: f32,
    is_blurred: bool,
    /// The bytes that ornaments have sent beyond their allowance.
    excess: f32,
}

impl Film {
    pub(crate) fn is_in_pictures(&self, surface: &Surface) -> bool {
        surface.has_pictures() && !surface.is_link_narrow && self.rate.since_drop.is_none()
    }

    /// How long ago real pictures were given up, if they are still too slow.
    pub(crate) fn since_drop(&self) -> Option<Duration> {
        self.rate.since_drop
    }

    /// To be called first in each frame. Says whether the last image will no longer do.
    pub(crate) fn prepare(&mut self, area: Rect, surface: &Surface, depth: Depth) -> bool {
        let blocks = if self.is_in_pictures(surface) { None } else { Some(surface.blocks) };
        let character = blocks.map_or(surface.character(), Blocks::character);
        let format = FilmFormat { area: area.as_size(), character, blocks, depth };
        self.link_speed = surface.link_speed;
        if format == self.format {
            return false;
        }
        *self = Self { format, link_speed: self.link_speed, rate: self.rate, ..Self::default() };
        true
    }

    pub(crate) fn grain(&self) -> Grain {
        self.format.blocks.map_or(Grain::Smooth, Blocks::grain)
    }

    /// The pixels that the area has. An image with fewer is stretched.
    pub(crate) fn size(&self) -> Size {
        let FilmFormat { area, character, .. } = self.format;
        Size::new(area.width.saturating_mul(character.width), area.height.saturating_mul(character.height))
    }

    pub(crate) fn pass(&mut self, time: Duration, is_moving: bool) {
        self.excess = (self.excess - time.as_secs_f32() * self.for_size(IDLE_BYTES)).max(0.0);
        self.rate.pass(time, is_moving && self.format.blocks.is_none(), self.link_speed);
    }

    /// Whether ornaments may move again.
    pub(crate) fn is_rested(&self) -> bool {
        self.excess == 0.0
    }

    /// Whether [`Self::sharpen`] has more to bring out.
    pub(crate) fn is_blurred(&self) -> bool {
        self.is_blurred
    }

    /// Takes the next image, which is opaque.
    pub(crate) fn show(&mut self, image: Image, novelty: Novelty) {
        if novelty == Novelty::Movement && self.format.blocks.is_none() {
            self.rate.count_frame();
        }
        let Some(merger) = self.merger() else {
            self.stamp = image.into();
            return;
        };
        let Size { width, height } = self.size();
        let mut image = image;
        if (image.width, image.height) != (width.into(), height.into()) {
            let mut stretched = Image::new(width.into(), height.into());
            stretched.draw(&image, stretched.whole());
            image = stretched;
        }
        self.wanted = merger.two_tones(&image, self.format.area);
        self.merge(merger, novelty);
    }

    /// Spends one more frame's bytes on the last image.
    pub(crate) fn sharpen(&mut self) {
        if let Some(merger) = self.merger() {
            self.merge(merger, Novelty::Movement);
        }
    }

    pub(crate) fn draw(&self, area: Rect, buf: &mut Buffer, surface: &Surface) {
        let Some(merger) = self.merger() else { return surface.draw(&self.stamp, area, buf) };
        for (at, block) in area.positions().zip(&self.painted) {
            merger.write(block, &mut buf[at]);
        }
    }

    /// Among 16 colours, none is near another.
    fn merger(&self) -> Option<Merger> {
        let FilmFormat { blocks, depth, area, .. } = self.format;
        let can_merge = matches!(depth, Depth::Full | Depth::Palette) && !Rect::from(area).is_empty();
        if can_merge { Some(Merger { blocks: blocks?, is_in_palette: depth == Depth::Palette }) } else { None }
    }

    fn for_size(&self, bytes: f32) -> f32 {
        bytes * (self.wanted.len() as f32 / USUAL_CELLS).max(1.0)
    }

    fn bytes_to_aim_at(&self, novelty: Novelty) -> f32 {
        let usual = self.for_size(FRAME_BYTES) * if self.format.depth == Depth::Palette { 0.75 } else { 1.0 };
        let speed = self.link_speed.unwrap_or(f32::INFINITY);
        if novelty == Novelty::Cut || self.painted.is_empty() {
            // All that is round the picture is written again too.
            (0.75 * usual).min(speed / 8.0)
        } else {
            usual.min(speed / FRAMES_ON_A_SLOW_LINK)
        }
    }

    fn merge(&mut self, merger: Merger, novelty: Novelty) {
        let aim = self.bytes_to_aim_at(novelty);
        let is_aiming = novelty != Novelty::Ornaments || self.painted.is_empty();
        self.painted.resize(self.wanted.len(), PaintedBlock::UNKNOWN);
        loop {
            let tolerance = self.tolerance.clamp(LEAST_TOLERANCE, MOST_TOLERANCE);
            let mut painted = self.painted.clone();
            let bytes = merger.update(&mut painted, &self.wanted, self.format.area.width.into(), tolerance);
            if is_aiming {
                self.tolerance = tolerance * (bytes / aim).powi(2).clamp(0.85, 3.0);
            }
            if !is_aiming || bytes <= 1.2 * aim || tolerance == MOST_TOLERANCE {
                self.excess = if is_aiming { 0.0 } else { bytes };
                self.is_blurred = tolerance > LEAST_TOLERANCE;
                self.painted = painted;
                return;
            }
        }
    }
}

/// Counts the real pictures in each second of movement, and gives them up for a while if they are few.
#[derive(Clone, Copy, Default)]
struct PictureRate {
    moving: Duration,
    frames: u32,
    /// Each doubles the wait, so that a slow terminal is seldom tried again.
    drops_in_a_row: u32,
    since_drop: Option<Duration>,
}

impl PictureRate {
    const FEWEST_A_SECOND: f32 = 25.0;
    const FIRST_WAIT: Duration = Duration::from_secs(5);
    /// In bytes a second. On a slower link there is no hope, and each try would put the screen behind.
    const SLOWEST_LINK: f32 = 1_500_000.0;

    fn pass(&mut self, time: Duration, is_moving: bool, link_speed: Option<f32>) {
        if is_moving {
            self.moving += time;
        }
        if let Some(since) = self.since_drop {
            let wait = Self::FIRST_WAIT.saturating_mul(2_u32.saturating_pow(self.drops_in_a_row - 1));
            let is_worth_a_try = since + time >= wait && link_speed.is_none_or(|speed| speed > Self::SLOWEST_LINK);
            self.since_drop = if is_worth_a_try { None } else { Some(since + time) };
        }
    }

    fn count_frame(&mut self) {
        self.frames += 1;
        if self.moving < Duration::from_secs(1) {
            return;
        }
        if (self.frames as f32) < Self::FEWEST_A_SECOND * self.moving.as_secs_f32() {
            self.drops_in_a_row += 1;
            self.since_drop = Some(Duration::ZERO);
        } else {
            self.drops_in_a_row = 0;
        }
        self.moving = Duration::ZERO;
        self.frames = 0;
    }
}
