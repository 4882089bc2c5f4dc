//! Watches a recorded attempt.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::TickTimer;
use super::view::MazeView;
use crate::maze::{MazeRecording, TICKS_A_SECOND};
use crate::ui::input::Input;
use crate::ui::playback::{Playback, Seek};
use crate::ui::screen::{Go, Screen};
use crate::ui::{Context, ViewContext};

pub(crate) struct MazeViewer {
    recording: MazeRecording,
    view: MazeView,
    timer: TickTimer,
    playback: Playback,
}

impl MazeViewer {
    pub(crate) fn new(recording: MazeRecording, cx: &Context) -> Self {
        let view = MazeView::new(recording.play_to(0), t!(cx, "maze.replay"));
        Self { recording, view, timer: TickTimer::default(), playback: Playback::new() }
    }

    fn is_at_the_end(&self) -> bool {
        let game = self.view.game();
        if game.outcome().is_some() {
            self.view.is_over()
        } else {
            game.ticks() as usize >= self.recording.inputs().len()
        }
    }

    fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if !self.is_at_the_end() {
                let input = self.recording.inputs().get(self.view.game().ticks() as usize);
                self.view.tick(input.copied().unwrap_or_default());
            }
        }
    }

    fn rewind(&mut self, ticks: u32) {
        self.view.jump_to(self.recording.play_to(self.view.game().ticks().saturating_sub(ticks) as usize));
    }
}

impl Screen for MazeViewer {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let step = if self.playback.is_paused { TICKS_A_SECOND / 10 } else { 2 * TICKS_A_SECOND };
        match self.playback.input(input, self.is_at_the_end(), cx) {
            Some(Seek::Start) => self.view.jump_to(self.recording.play_to(0)),
            Some(Seek::Back) => self.rewind(step),
            Some(Seek::Forward) => self.advance(step),
            None => {}
        }
        Go::Stay
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) -> Go {
        if !self.playback.is_paused {
            let ticks = self.timer.ticks_in(elapsed.mul_f32(self.playback.speed()));
            self.advance(ticks);
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let keys = match (self.is_at_the_end(), self.playback.is_paused) {
            (true, _) => "maze.replay_over",
            (false, true) => "maze.replay_paused",
            (false, false) => "maze.replay_keys",
        };
        self.view.draw(area, buf, cx, &t!(cx, keys, speed = self.playback.speed()));
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        if self.playback.is_paused || self.is_at_the_end() {
            return None;
        }
        Some(self.timer.until(1).div_f32(self.playback.speed().min(1.0)))
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.playback.is_paused = true;
    }
}
