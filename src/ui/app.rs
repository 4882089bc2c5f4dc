//! The stack of screens. It knows no terminal and no clock, so tests drive it as the terminal does.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Context;
use super::campaign::CampaignScreen;
use super::input::Input;
use super::screen::{Go, Screen};
use super::unsaved::UnsavedScreen;
use super::widgets::{centred, draw_lines, wrap};
use crate::keys::{KeyAction, Scope};
use crate::script::Deadline;

pub(super) struct App {
    pub cx: Context,
    stack: Vec<Box<dyn Screen>>,
    size: Size,
}

impl App {
    /// Used when the terminal reports a size of zero, so that the "too small" message can still be drawn.
    const UNKNOWN_SIZE: Size = Size::new(40, 5);
    const LARGEST: Size = Size::new(1000, 500);

    pub(super) fn new(cx: Context, first: Box<dyn Screen>, size: Size) -> Self {
        let mut app = Self { cx, stack: Vec::new(), size };
        app.go(Go::Push(first));
        app
    }

    /// Drops the screens beneath the top one, so that leaving it ends the program.
    #[cfg(test)]
    pub(super) fn isolate(&mut self) {
        self.stack.drain(..self.stack.len() - 1);
    }

    #[cfg(test)]
    pub(super) fn open(&mut self, screen: Box<dyn Screen>) {
        self.go(Go::Push(screen));
    }

    pub(super) fn is_over(&self) -> bool {
        self.stack.is_empty()
    }

    pub(super) fn holds_keys(&self) -> bool {
        self.stack.last().is_some_and(|top| top.holds_keys())
    }

    pub(super) fn input(&mut self, input: Input) {
        if matches!(input, Input::Release(_)) {
            self.cx.has_releases = true;
        }
        let is_for_held_keys = matches!(input, Input::Release(_) | Input::FocusLost);
        if is_for_held_keys && !self.holds_keys() {
            return;
        }
        self.act(|top, cx| {
            if input.key().is_some() || input.click().is_some() {
                cx.notice = None;
            }
            let is_text = input.key().is_some_and(|key| top.takes_as_text(key));
            if !is_text && input.action(Scope::Menu, &cx.view.keys) == Some(KeyAction::Mute) {
                cx.toggle_mute();
                return Go::Stay;
            }
            top.input(input, cx)
        });
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.act(|top, cx| top.tick(elapsed, cx));
    }

    pub(super) fn wake_in(&self) -> Option<Duration> {
        if self.unmet_size().is_some() {
            return None;
        }
        self.stack.last()?.wake_in(&self.cx)
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.size = size;
        if self.unmet_size().is_some() {
            self.interrupt();
        }
    }

    pub(super) fn interrupt(&mut self) {
        if let Some(top) = self.stack.last_mut() {
            top.interrupt(&mut self.cx);
        }
    }

    pub(super) fn save(&mut self) {
        for screen in self.stack.iter_mut().rev() {
            screen.save(&mut self.cx);
        }
        self.cx.write_unsaved();
    }

    /// The whole picture, in the colours that the terminal has.
    pub(super) fn draw(&mut self) -> Buffer {
        let Size { width, height } = if Rect::from(self.size).is_empty() { Self::UNKNOWN_SIZE } else { self.size };
        let area = Rect::new(0, 0, width.min(Self::LARGEST.width), height.min(Self::LARGEST.height));
        let mut buf = Buffer::empty(area);
        self.cx.view.surface.begin_frame(area.as_size());
        if let Some(needed) = self.unmet_size() {
            self.draw_too_small(needed, &mut buf);
        } else if let Some(top) = self.stack.last_mut() {
            let _deadline = Deadline::for_key();
            top.draw(area, &mut buf, &self.cx.view);
            self.draw_notice(&mut buf);
        }
        self.cx.view.theme.finish(&mut buf);
        self.cx.view.surface.finish(&mut buf, self.cx.view.theme.depth);
        buf
    }

    /// The size that the top screen needs, if the terminal is smaller.
    fn unmet_size(&self) -> Option<Size> {
        let needed = self.stack.last()?.smallest();
        (self.size.width < needed.width || self.size.height < needed.height).then_some(needed)
    }

    fn act(&mut self, action: impl FnOnce(&mut dyn Screen, &mut Context) -> Go) {
        if self.unmet_size().is_none()
            && let Some(top) = self.stack.last_mut()
        {
            let _deadline = Deadline::for_key();
            let go = action(top.as_mut(), &mut self.cx);
            self.go(go);
        }
    }

    fn go(&mut self, go: Go) {
        match go {
            Go::Stay => return,
            Go::Push(screen) => self.stack.push(screen),
            Go::Practise(list, index) => {
                let practice = CampaignScreen::practise(*list, index, None, &mut self.cx);
                self.stack.push(Box::new(practice));
            }
            Go::Replace(screen) => {
                self.stack.pop();
                self.stack.push(screen);
            }
            Go::Back => {
                self.stack.pop();
                match self.stack.last_mut() {
                    Some(top) => top.uncover(&mut self.cx),
                    None => self.quit(),
                }
            }
            Go::Quit => self.quit(),
            Go::QuitUnsaved => self.stack.clear(),
        }
        self.tick(Duration::ZERO);
    }

    fn quit(&mut self) {
        self.save();
        if self.cx.save_failure.is_none() {
            self.stack.clear();
            return;
        }
        self.cx.notice = None;
        let can_stay = !self.stack.is_empty();
        self.stack.push(Box::new(UnsavedScreen::before_quitting(can_stay, &self.cx)));
    }

    fn draw_too_small(&self, needed: Size, buf: &mut Buffer) {
        let measure = |size: Size| format!("{}x{}", size.width, size.height);
        let text = t!(self.cx, "app.too_small", size = measure(self.size), needed = measure(needed));
        let lines: Vec<_> = wrap(&Line::from(text).centered(), buf.area.width);
        draw_lines(centred(buf.area, buf.area.width, lines.len() as u16), buf, &lines);
    }

    fn draw_notice(&self, buf: &mut Buffer) {
        let Some(notice) = &self.cx.notice else { return };
        let lines = wrap(&Line::from(notice.as_str()), buf.area.width);
        let height = (lines.len() as u16).min(3).min(buf.area.height);
        let area = Rect { y: buf.area.height - height, height, ..buf.area };
        ratatui::widgets::Clear.render(area, buf);
        buf.set_style(area, self.cx.view.theme.warning().reversed());
        draw_lines(area, buf, &lines);
    }
}
