//! A text file in memory.

use std::sync::Arc;

use super::Location;

/// A file's decoded text, and the name that messages call it by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        Self { name: Location::file(name).file, text: text.into() }
    }

    /// The file as a whole.
    pub(crate) fn whole(&self) -> Location {
        Location::file(&self.name)
    }

    /// A line, counted from 1.
    pub(crate) fn line(&self, line: usize) -> Location {
        let excerpt = self.text.lines().nth(line.saturating_sub(1)).map(Into::into);
        Location { line: Some(line), excerpt, ..self.whole() }
    }

    /// The line and column of a byte of the text.
    pub(crate) fn at(&self, offset: usize) -> Location {
        let end = (0..=offset.min(self.text.len())).rev().find(|&end| self.text.is_char_boundary(end));
        let before = &self.text[..end.unwrap_or(0)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Location { column: Some(column), ..self.line(before.matches('\n').count() + 1) }
    }
}
