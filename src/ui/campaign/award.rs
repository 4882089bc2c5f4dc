//! The picture on a level's result: the stars of a win, which arrive one by one, or the lives left after a loss.

use std::time::Duration;

use glam::Vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::progress::Speed;
use crate::ui::colour::mix;
use crate::ui::pixels::{Canvas, Patch, pixel};
use crate::ui::scenery::Emblem;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{draw_lines, stars};
use crate::ui::{Context, ViewContext};

const EACH_STAR: Duration = Duration::from_millis(320);
const MOST_HEARTS: u32 = 5;

pub(super) enum Award {
    Stars {
        count: u8,
        shown_for: Duration,
    },
    /// Those that are left. The one just lost is shown beside them.
    Lives(u32),
}

impl Award {
    pub(super) fn stars(count: u8, cx: &Context) -> Self {
        // With animations off, start as if every star had long since arrived.
        let shown_for = if cx.settings.speed == Speed::Off { Duration::MAX } else { Duration::ZERO };
        Self::Stars { count, shown_for }
    }

    pub(super) fn rows(&self, cx: &ViewContext) -> u16 {
        match (self, cx.theme.has_sprites()) {
            (Self::Stars { .. }, true) => 7,
            (Self::Stars { .. }, false) => 1,
            (Self::Lives(left), true) if *left < MOST_HEARTS => 4,
            (Self::Lives(_), _) => 0,
        }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        if let Self::Stars { shown_for, .. } = self {
            *shown_for = shown_for.saturating_add(elapsed);
        }
    }

    pub(super) fn wake_in(&self) -> Option<Duration> {
        match *self {
            Self::Stars { count, shown_for } if shown_for < EACH_STAR * u32::from(count + 1) => {
                Some(Duration::from_millis(30))
            }
            _ => None,
        }
    }

    pub(super) fn draw(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let mut canvas = cx.surface.canvas_for(area);
        let empty = mix(cx.theme.colour(ColourRole::Dim), cx.theme.colour(ColourRole::Background), 0.55);
        let whole = canvas.whole();
        let place = |nth: i32, count: i32, side: i32| {
            let middle = cx.surface.grain().aligned(whole.resized(side, side));
            middle.moved((2 * nth + 1 - count) * side * 5 / 8, 0)
        };
        match *self {
            Self::Stars { count, shown_for } if !cx.theme.has_sprites() => {
                let arrived = shown_for.div_duration_f32(EACH_STAR) as u8;
                return draw_lines(area, buf, &[stars(cx, count.min(arrived)).centered()]);
            }
            _ if whole.height < 8 => return,
            Self::Stars { count, shown_for } => {
                let side = whole.height * 11 / 14;
                for nth in 0..3 {
                    let place = place(nth.into(), 3, side);
                    canvas.draw(&Emblem::Star.image(empty, side, cx), place);
                    // From 0 when it sets off to 1 when it has settled. On the way it is a little too large.
                    let age = (shown_for.div_duration_f32(EACH_STAR) - f32::from(nth) - 0.4).min(1.0);
                    if nth < count && age > 0.0 {
                        draw_arriving_star(&mut canvas, place, age, cx);
                    }
                }
            }
            Self::Lives(left) => {
                for nth in 0..=left {
                    let colour = if nth < left { Color::Rgb(240, 64, 84) } else { empty };
                    let place = place(nth as i32, left as i32 + 1, whole.height);
                    canvas.draw(&Emblem::Heart.image(colour, whole.height, cx), place);
                }
            }
        }
        cx.surface.draw_canvas(canvas, area, buf);
    }
}

fn draw_arriving_star(canvas: &mut Canvas, place: Patch, age: f32, cx: &ViewContext) {
    // In a few steps, since each size is one more image to send.
    let age = (age * 6.0).ceil() / 6.0;
    let side = place.width as f32;
    if age < 1.0 {
        let radius = side * (0.3 + 0.4 * age);
        canvas.sketch(place.middle(), Vec2::splat(radius + side / 10.0), |image, middle| {
            image.ring(middle, radius, side / 10.0, pixel(Emblem::GOLD, 1.0 - age));
        });
    }
    let size = (side * (age * 2.0).min(1.5 - age / 2.0)) as i32;
    canvas.draw(&Emblem::Star.image(Emblem::GOLD, size, cx), place.resized(size, size));
}
