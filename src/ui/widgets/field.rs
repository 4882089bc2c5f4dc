//! One line of typed text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use tui_input::InputRequest;
use unicode_width::UnicodeWidthStr;

use crate::base::printable;
use crate::ui::input::{Arrow, Code, Input};
use crate::ui::theme::ColourRole;
use crate::ui::{Context, ViewContext};

pub(crate) struct TextField {
    text: tui_input::Input,
    longest: usize,
    /// The whole text is selected, so the next edit replaces it.
    is_selected: bool,
}

impl TextField {
    /// A field that holds `text`, and takes up to `longest` characters.
    pub(crate) fn new(text: &str, longest: usize) -> Self {
        Self { text: tui_input::Input::new(text.chars().take(longest).collect()), longest, is_selected: false }
    }

    /// The same, with the text selected.
    pub(crate) fn suggesting(text: &str, longest: usize) -> Self {
        Self { is_selected: true, ..Self::new(text, longest) }
    }

    pub(crate) fn text(&self) -> String {
        self.text.value().into()
    }

    /// Returns whether the input was one that edits. Enter, Esc, Tab, up and down are not.
    pub(crate) fn input(&mut self, input: Input) -> bool {
        let key = match input {
            Input::Key(key) => key,
            Input::Paste(letter) => Code::Char(letter).into(),
            _ => return false,
        };
        if self.is_selected && (key.typed().is_some() || matches!(key.code, Code::Backspace | Code::Delete)) {
            self.text.reset();
        }
        self.text.handle(match key.code {
            Code::Char('u') if key.ctrl => InputRequest::DeleteLine,
            Code::Char(_) if key.ctrl || self.text.value().chars().count() >= self.longest => return true,
            Code::Char(typed) => InputRequest::InsertChar(typed),
            Code::Backspace => InputRequest::DeletePrevChar,
            Code::Delete => InputRequest::DeleteNextChar,
            Code::Arrow(Arrow::Left) => InputRequest::GoToPrevChar,
            Code::Arrow(Arrow::Right) => InputRequest::GoToNextChar,
            Code::Home => InputRequest::GoToStart,
            Code::End => InputRequest::GoToEnd,
            _ => return false,
        });
        self.is_selected = false;
        true
    }

    /// Esc always leaves a field, since the key that goes back elsewhere may be a letter.
    pub(crate) fn is_cancelled_by(input: Input, cx: &Context) -> bool {
        input.key().map_or_else(|| input.cancels(&cx.view.keys), |key| key.code == Code::Esc)
    }

    /// Draws on one row, scrolled so that the caret is in sight.
    pub(crate) fn draw(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let text = |letters: &[char]| printable(&String::from_iter(letters)).into_owned();
        let letters: Vec<char> = self.text.value().chars().collect();
        let (before, after) = letters.split_at(self.text.cursor());
        let (under, after) = after.split_at_checked(1).unwrap_or((&[' '], &[]));
        let mut tails = (0..before.len()).map(|start| text(&before[start..]));
        let before = tails.find(|tail| tail.width() + 2 <= area.width.into()).unwrap_or_default();
        let caret = Span::styled(text(under), cx.theme.highlight(ColourRole::Cursor));
        let style = Style::new().bg(cx.theme.colour(ColourRole::Board)).underlined();
        let selection = if self.is_selected { cx.theme.highlight(ColourRole::Selection) } else { Style::new() };
        Line::from(vec![Span::styled(before, selection), caret, text(after).into()]).style(style).render(area, buf);
    }
}
