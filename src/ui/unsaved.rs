//! Asks what to do about progress that the disk has refused.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::input::Input;
use super::screen::{Go, Screen};
use super::widgets::{Dialog, Entry};
use super::{Context, ViewContext};

pub(super) struct UnsavedScreen {
    is_quitting: bool,
    /// There is a screen beneath, to go back to.
    can_stay: bool,
    dialog: Dialog<UnsavedChoice>,
}

#[derive(Clone, Copy)]
enum UnsavedChoice {
    Retry,
    Later,
    Discard,
}

impl UnsavedScreen {
    /// On leaving a game. Its progress stays in memory, whatever the answer.
    pub(super) fn after_game(cx: &Context) -> Self {
        Self::new(false, true, "app.unsaved_title", cx)
    }

    pub(super) fn before_quitting(can_stay: bool, cx: &Context) -> Self {
        Self::new(true, can_stay, "app.unsaved_title", cx)
    }

    fn new(is_quitting: bool, can_stay: bool, title: &str, cx: &Context) -> Self {
        let cause = cx.save_failure.iter().map(|problem| Line::styled(problem.to_string(), cx.view.theme.bad()));
        let advice = t!(cx, if is_quitting { "app.lost_on_quitting" } else { "app.kept_in_memory" });
        let mut choices = vec![Entry::new(UnsavedChoice::Retry, t!(cx, "app.retry"))];
        if can_stay {
            choices.push(Entry::new(UnsavedChoice::Later, t!(cx, "app.later")));
        }
        if is_quitting {
            choices.push(Entry::new(UnsavedChoice::Discard, t!(cx, "app.discard")));
        }
        let body = cause.chain([Line::default(), advice.into()]).collect();
        let dialog = Dialog::new(t!(cx, title), body, choices).escape(UnsavedChoice::Later);
        Self { is_quitting, can_stay, dialog }
    }
}

impl Screen for UnsavedScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match self.dialog.input(input, cx) {
            Some(UnsavedChoice::Retry) => {
                cx.write_unsaved();
                cx.notice = None;
                if cx.save_failure.is_some() {
                    Go::replace(Self::new(self.is_quitting, self.can_stay, "app.still_unsaved", cx))
                } else if self.is_quitting {
                    Go::Quit
                } else {
                    Go::Back
                }
            }
            Some(UnsavedChoice::Later) if self.can_stay => Go::Back,
            Some(UnsavedChoice::Discard) => Go::QuitUnsaved,
            _ => Go::Stay,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        self.dialog.draw(area, buf, cx);
    }
}
