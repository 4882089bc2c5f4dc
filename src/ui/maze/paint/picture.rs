//! Real pictures, for as long as the terminal keeps up with them.

use ratatui::layout::{Rect, Size};

use super::ink;
use crate::maze::TICKS_A_SECOND;
use crate::ui::maze::scene::Frame;
use crate::ui::pixels::{Image, Surface};

/// A picture is cast with about this many pixels at most, and then enlarged.
const MOST_PIXELS: f32 = 60_000.0;
const FEWEST_FRAMES_A_SECOND: u32 = 25;

/// The size to give a [`Frame`] that is to cover an area. Each of its rows is two pixels.
pub(crate) fn frame_size(area: Rect, surface: &Surface) -> Size {
    let patch = surface.patch(area);
    let scale = ((patch.width * patch.height) as f32 / MOST_PIXELS).sqrt().ceil().max(1.0) as i32;
    Size::new((patch.width / scale) as u16, (patch.height / scale / 2) as u16)
}

pub(crate) fn image(frame: &Frame) -> Image {
    let pixels = frame.pixels.iter().map(|pixel| ink(pixel.colour).extend(255.0).to_array().map(|part| part as u8));
    Image { width: frame.width as i32, height: frame.height as i32, pixels: pixels.collect() }
}

/// Counts the frames that are drawn in each second of movement.
#[derive(Default)]
pub(crate) struct FrameRate {
    ticks: u32,
    frames: u32,
    pub is_too_low: bool,
}

impl FrameRate {
    pub(crate) fn note_moving_tick(&mut self) {
        self.ticks += 1;
    }

    pub(crate) fn note_frame(&mut self) {
        self.frames += 1;
        if self.ticks >= TICKS_A_SECOND {
            let is_too_low = self.frames * TICKS_A_SECOND < FEWEST_FRAMES_A_SECOND * self.ticks;
            *self = Self { is_too_low, ..Self::default() };
        }
    }
}
