//! The sky at each time of day, and the light that it gives.

use ratatui::style::Color;

use super::easel::{Easel, hex, rolling};
use crate::content::Daylight;
use crate::ui::colour::mix;

pub(super) struct Sky {
    daylight: Daylight,
    zenith: Color,
    middle: Color,
    pub horizon: Color,
    sun: Color,
    pub cloud: Color,
    /// What distant land fades into.
    pub haze: Color,
    /// What white looks like under it.
    pub light: Color,
}

impl Sky {
    pub(super) fn at(daylight: Daylight) -> Self {
        let colours = match daylight {
            Daylight::Noon => [0x2a86e0, 0x62b8f2, 0xc2ecfa, 0xfff3a0, 0xffffff, 0x9fd4ec, 0xffffff],
            Daylight::Dawn => [0x5878d4, 0xb9a8dc, 0xffd8a8, 0xfff6c8, 0xffe8e4, 0xb0aad8, 0xfff6f4],
            Daylight::Dusk => [0x38307c, 0xb05890, 0xffae62, 0xffe08a, 0xf8a898, 0x98588c, 0xe0b0a8],
            Daylight::Night => [0x0a1040, 0x182868, 0x34549c, 0xf6f2d4, 0x34488c, 0x24407c, 0x5c7cbc],
        };
        let [zenith, middle, horizon, sun, cloud, haze, light] = colours.map(hex);
        Self { daylight, zenith, middle, horizon, sun, cloud, haze, light }
    }

    pub(super) fn is_dark(&self) -> bool {
        self.daylight == Daylight::Night
    }

    /// All of it: its colours, the sun or the moon, and clouds or stars.
    pub(super) fn paint(&self, easel: &mut Easel) {
        self.paint_clear(easel);
        if self.is_dark() {
            return;
        }
        for (nth, (x, share)) in
            easel.scatter(easel.pixels(24.0).max(52.0), 3 + self.daylight as u64).into_iter().enumerate()
        {
            let y = if nth % 2 == 0 { 84.0 } else { 69.0 };
            let size = easel.pixels(3.0).max(8.0 + 4.0 * share);
            self.cloud(&mut easel.shining().at(x, y - size / 3.0 + 7.0 * share, size));
        }
    }

    /// With no clouds.
    pub(super) fn paint_clear(&self, easel: &mut Easel) {
        self.paint_colours(easel);
        let mut easel = easel.shining();
        let right = easel.width();
        match self.daylight {
            Daylight::Noon => self.sun(&mut easel.at(right - 15.0, 89.0, 7.0)),
            Daylight::Dawn => self.sun(&mut easel.at(16.0, 62.0, 8.0)),
            Daylight::Dusk => self.sun(&mut easel.at(right - 14.0, 58.0, 10.0)),
            Daylight::Night => {
                self.paint_stars(&mut easel);
                self.moon(&mut easel.at(right - 32.0, 89.0, 7.0));
            }
        }
    }

    pub(super) fn paint_colours(&self, easel: &mut Easel) {
        const BANDS: u8 = 6;
        let mut easel = easel.shining();
        easel.band(0, 100, self.zenith);
        for band in 1..=BANDS {
            let down = f32::from(band) / f32::from(BANDS);
            let colour = if down < 0.5 {
                mix(self.zenith, self.middle, 2.0 * down)
            } else {
                mix(self.middle, self.horizon, 2.0 * down - 1.0)
            };
            easel.roughly().under(rolling(99.0 - 46.0 * down, 1.0, 210.0, 1.3 * f32::from(band)), colour);
        }
    }

    pub(super) fn paint_stars(&self, easel: &mut Easel) {
        for (row, y) in [(0, 88.0), (1, 74.0), (2, 62.0)] {
            for (x, share) in easel.scatter(easel.pixels(14.0).max(13.0) + 8.0 * row as f32, row) {
                let colour = mix(self.middle, self.sun, 0.35 + 0.6 * (7.0 * share).fract());
                easel.at(x, y + 11.0 * share, 1.0).speck(28, colour);
            }
        }
    }

    fn sun(&self, easel: &mut Easel) {
        easel.sheer(0.14).disc([0, 0], 230, self.sun);
        easel.sheer(0.25).disc([0, 0], 155, self.sun);
        easel.disc([0, 0], 100, self.sun);
    }

    fn moon(&self, easel: &mut Easel) {
        easel.sheer(0.07).disc([0, 0], 230, self.sun);
        easel.sheer(0.12).disc([0, 0], 150, self.sun);
        easel.disc([0, 0], 100, self.sun);
        for (at, radius) in [([-35, 30], 24), ([30, -35], 30), ([42, 38], 13), ([-42, -40], 11)] {
            easel.disc(at, radius, mix(self.sun, self.horizon, 0.2));
        }
    }

    fn cloud(&self, easel: &mut Easel) {
        easel.stroke(&[[-115, 16], [115, 16]], [36, 36], mix(self.cloud, self.middle, 0.35));
        easel.stroke(&[[-112, 25], [105, 25]], [30, 30], self.cloud);
        for (at, radius) in [([-62, 44], 32), ([-8, 58], 46), ([52, 44], 33)] {
            easel.disc(at, radius, self.cloud);
        }
    }
}
