//! Real pictures, for as long as the terminal keeps up with them.

use ratatui::layout::{Rect, Size};

use super::ink;
use crate::maze::TICKS_A_SECOND;
use crate::ui::maze::scene::Frame;
use crate::ui::pixels::{Image, Stamp, Surface};

/// A picture that moves is cast with about this many pixels at most, and then enlarged.
pub(crate) const MOVING_PIXELS: f32 = 60_000.0;
/// The same for one that is cast only once.
pub(crate) const STILL_PIXELS: f32 = 700_000.0;
const FEWEST_FRAMES_A_SECOND: u32 = 25;
/// How long half blocks stand in before real pictures are first tried again.
const FIRST_WAIT_TICKS: u32 = 5 * TICKS_A_SECOND;

/// The size to give a [`Frame`] that is to cover an area. Each of its rows is two pixels.
pub(crate) fn frame_size(area: Rect, surface: &Surface, most_pixels: f32) -> Size {
    let patch = surface.patch(area);
    let scale = ((patch.width * patch.height) as f32 / most_pixels).sqrt().ceil().max(1.0) as i32;
    Size::new((patch.width / scale) as u16, (patch.height / scale / 2) as u16)
}

pub(crate) fn image(frame: &Frame) -> Stamp {
    let pixels = frame.pixels.iter().map(|pixel| ink(pixel.colour).extend(255.0).to_array().map(|part| part as u8));
    Image { width: frame.width as i32, height: frame.height as i32, pixels: pixels.collect() }.into()
}

/// Counts the frames that are drawn in each second of movement, and drops real pictures for a while if they are few.
#[derive(Default)]
pub(crate) struct FrameRate {
    moving_ticks: u32,
    frames: u32,
    /// Each doubles the wait, so that a slow terminal is seldom tried again.
    drops_in_a_row: u32,
    ticks_since_drop: Option<u32>,
}

impl FrameRate {
    /// `None` while real pictures may be drawn.
    pub(crate) fn ticks_since_drop(&self) -> Option<u32> {
        self.ticks_since_drop
    }

    pub(crate) fn tick(&mut self) {
        if let Some(ticks) = self.ticks_since_drop {
            let wait = FIRST_WAIT_TICKS.saturating_mul(2_u32.saturating_pow(self.drops_in_a_row - 1));
            self.ticks_since_drop = if ticks + 1 < wait { Some(ticks + 1) } else { None };
        }
    }

    pub(crate) fn note_moving_tick(&mut self) {
        self.moving_ticks += 1;
    }

    pub(crate) fn note_frame(&mut self) {
        self.frames += 1;
        if self.moving_ticks < TICKS_A_SECOND {
            return;
        }
        if self.frames * TICKS_A_SECOND < FEWEST_FRAMES_A_SECOND * self.moving_ticks {
            self.drops_in_a_row += 1;
            self.ticks_since_drop = Some(0);
        } else {
            self.drops_in_a_row = 0;
        }
        self.moving_ticks = 0;
        self.frames = 0;
    }
}
