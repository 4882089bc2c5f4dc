//! Watches a recorded attempt.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Metronome;
use super::window::Window;
use crate::maze::{Recording, TICKS_A_SECOND};
use crate::ui::Context;
use crate::ui::input::{Arrow, Code, Input};
use crate::ui::screen::{Go, Screen};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub(crate) struct Viewer {
    recording: Recording,
    window: Window,
    metronome: Metronome,
    /// Its place among the `SPEEDS`.
    speed: usize,
    is_paused: bool,
}

impl Viewer {
    pub(crate) fn new(recording: Recording, cx: &Context) -> Self {
        let window = Window::new(recording.play_to(0), t!(cx, "maze.replay"));
        Self { recording, window, metronome: Metronome::default(), speed: 2, is_paused: false }
    }

    fn is_at_the_end(&self) -> bool {
        let game = self.window.game();
        if game.outcome().is_some() {
            self.window.is_over()
        } else {
            game.ticks() as usize >= self.recording.inputs().len()
        }
    }

    fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if !self.is_at_the_end() {
                let input = self.recording.inputs().get(self.window.game().ticks() as usize);
                self.window.tick(input.copied().unwrap_or_default());
            }
        }
    }

    fn rewind(&mut self, ticks: u32) {
        self.window.jump_to(self.recording.play_to(self.window.game().ticks().saturating_sub(ticks) as usize));
    }
}

impl Screen for Viewer {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels() {
            return Go::Back;
        }
        let Some(key) = input.key() else { return Go::Stay };
        let step = if self.is_paused { TICKS_A_SECOND / 10 } else { 2 * TICKS_A_SECOND };
        match (key.typed(), key.arrow(cx.settings.keys)) {
            _ if key.code == Code::Home || key.confirms() && self.is_at_the_end() => self.rewind(u32::MAX),
            _ if key.confirms() => self.is_paused ^= true,
            (Some('+' | '='), _) | (_, Some(Arrow::Up)) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Some('-'), _) | (_, Some(Arrow::Down)) => self.speed = self.speed.saturating_sub(1),
            (_, Some(Arrow::Right)) => self.advance(step),
            (_, Some(Arrow::Left)) => self.rewind(step),
            _ => {}
        }
        Go::Stay
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) -> Go {
        if !self.is_paused {
            let ticks = self.metronome.ticks_in(elapsed.mul_f32(SPEEDS[self.speed]));
            self.advance(ticks);
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let keys = match (self.is_at_the_end(), self.is_paused) {
            (true, _) => "maze.replay_over",
            (false, true) => "maze.replay_paused",
            (false, false) => "maze.replay_keys",
        };
        self.window.draw(area, buf, cx, &t!(cx, keys, speed = SPEEDS[self.speed]));
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        (!self.is_paused && !self.is_at_the_end())
            .then(|| self.metronome.until_tick().div_f32(SPEEDS[self.speed].min(1.0)))
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.is_paused = true;
    }
}
