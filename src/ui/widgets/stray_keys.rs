//! Keeps the keys that were meant for a level, or to skip its last cascade, from answering the screen that follows.

use std::time::Duration;

use crate::keys::{KeyAction, Scope};
use crate::ui::Context;
use crate::ui::input::Input;

/// How much longer input is ignored.
#[derive(Default)]
pub(crate) struct StrayKeyFilter(Duration);

impl StrayKeyFilter {
    const AT_FIRST: Duration = Duration::from_millis(700);
    /// Whoever keeps pressing a key has not yet seen the result.
    const AFTER_A_PRESS: Duration = Duration::from_millis(400);

    pub(crate) fn new() -> Self {
        Self(Self::AT_FIRST)
    }

    pub(crate) fn is_open(&self) -> bool {
        self.0.is_zero()
    }

    pub(crate) fn lets_through(&mut self, input: Input, cx: &Context) -> bool {
        let answers =
            input.action(Scope::Menu, &cx.view.keys) == Some(KeyAction::Choose) || input.cancels(&cx.view.keys);
        if !self.is_open() && (answers || input.click().is_some()) {
            self.0 = self.0.max(Self::AFTER_A_PRESS);
        }
        self.is_open()
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.0 = self.0.saturating_sub(elapsed);
    }

    pub(crate) fn wake_in(&self) -> Option<Duration> {
        (!self.is_open()).then_some(self.0)
    }
}
