//! One line of typed text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::base::printable;
use crate::ui::Context;
use crate::ui::input::{Arrow, Code, Input};
use crate::ui::theme::ColourRole;

pub(crate) struct TextField {
    letters: Vec<char>,
    caret: usize,
    longest: usize,
}

impl TextField {
    /// A field that holds `text`, and takes up to `longest` characters.
    pub(crate) fn new(text: &str, longest: usize) -> Self {
        let letters: Vec<char> = text.chars().take(longest).collect();
        Self { caret: letters.len(), letters, longest }
    }

    pub(crate) fn text(&self) -> String {
        self.letters.iter().collect()
    }

    /// Returns whether the input was one that edits. Enter, Esc, Tab, up and down are not.
    pub(crate) fn input(&mut self, input: Input) -> bool {
        let Some(key) = input.key() else { return false };
        let end = self.letters.len();
        match key.code {
            Code::Char('u') if key.ctrl => *self = Self::new("", self.longest),
            Code::Char(typed) if !key.ctrl && end < self.longest => {
                self.letters.insert(self.caret, typed);
                self.caret += 1;
            }
            Code::Backspace if self.caret > 0 => {
                self.caret -= 1;
                self.letters.remove(self.caret);
            }
            Code::Delete if self.caret < end => drop(self.letters.remove(self.caret)),
            Code::Arrow(Arrow::Left) => self.caret = self.caret.saturating_sub(1),
            Code::Arrow(Arrow::Right) => self.caret = end.min(self.caret + 1),
            Code::Home => self.caret = 0,
            Code::End => self.caret = end,
            Code::Char(_) | Code::Backspace | Code::Delete => {}
            _ => return false,
        }
        true
    }

    /// Draws on one row, scrolled so that the caret is in sight.
    pub(crate) fn draw(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let text = |letters: &[char]| printable(&String::from_iter(letters)).into_owned();
        let (before, after) = self.letters.split_at(self.caret);
        let (under, after) = after.split_at_checked(1).unwrap_or((&[' '], &[]));
        let mut tails = (0..before.len()).map(|start| text(&before[start..]));
        let before = tails.find(|tail| tail.width() + 2 <= area.width.into()).unwrap_or_default();
        let caret = Span::styled(text(under), cx.theme.highlight(ColourRole::Cursor));
        let style = Style::new().bg(cx.theme.colour(ColourRole::Board)).underlined();
        Line::from(vec![before.into(), caret, text(after).into()]).style(style).render(area, buf);
    }
}
