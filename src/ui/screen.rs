//! What a screen is: state, a function from input to the next state, and a way to draw it.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::input::{Input, Key};
use super::{Context, ViewContext};
use crate::base::Problem;
use crate::campaign::LevelList;

/// What a screen needs, unless it says otherwise.
pub(crate) const SMALLEST: Size = Size::new(60, 20);

/// Where the player goes next.
#[must_use]
pub(crate) enum Go {
    Stay,
    /// To a screen from which `Back` leads here again.
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// To a level of a campaign, by its place, as practice. `Back` leads here again.
    Practise(Box<LevelList>, usize),
    /// To the screen beneath, or out of the program if there is none.
    Back,
    /// Asks first, if something could not be saved.
    Quit,
    QuitUnsaved,
}

impl Go {
    pub(crate) fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    /// Stays here, and says why the next screen did not open.
    pub(crate) fn stay_with_error(problem: &Problem, cx: &mut Context) -> Self {
        cx.notice = Some(problem.to_string());
        Self::Stay
    }
}

/// One page of the program. Only the top screen of the stack is drawn, and given input and time.
pub(crate) trait Screen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go;

    /// Draws on a cleared `area` that is no smaller than [`Self::smallest`]. It may note where things fell, for clicks.
    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext);

    /// Time has passed with this screen in sight. It is called before each input too, and with no time at all when
    /// the screen comes to the top.
    fn tick(&mut self, _elapsed: Duration, _cx: &mut Context) -> Go {
        Go::Stay
    }

    /// How soon the picture changes by itself. With `None` the program sleeps until the next input.
    fn wake_in(&self, _cx: &Context) -> Option<Duration> {
        None
    }

    /// The player has lost sight of the screen: the terminal is too small, or the program is being suspended.
    fn interrupt(&mut self, _cx: &mut Context) {}

    /// The screen that covered this one has gone.
    fn uncover(&mut self, _cx: &mut Context) {}

    /// The program may be about to end: store whatever would be lost. Every screen of the stack is told.
    fn save(&mut self, _cx: &mut Context) {}

    /// Whether this key is being typed as text, so that it must not mute the game.
    fn takes_as_text(&self, _key: Key) -> bool {
        false
    }

    /// Whether to be given [`Input::Release`] and [`Input::FocusLost`].
    fn holds_keys(&self) -> bool {
        false
    }

    fn smallest(&self) -> Size {
        SMALLEST
    }
}
