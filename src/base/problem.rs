//! What is wrong with an input, and where.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{printable, short_id};

/// A file, and as much as is known of a position in it. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub file: Arc<str>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The text of that line.
    pub excerpt: Option<Arc<str>>,
}

impl Location {
    /// Its folders are parted by `/` on every system, but in a verbatim path, where Windows takes no other than `\`.
    pub(crate) fn file(name: &str) -> Self {
        let file =
            if cfg!(windows) && !name.starts_with(r"\\?\") { name.replace('\\', "/").into() } else { name.into() };
        Self { file, line: None, column: None, excerpt: None }
    }

    pub(crate) fn path(path: &Path) -> Self {
        Self::file(&path.display().to_string())
    }

    pub(crate) fn error(&self, cause: impl AsRef<str>) -> Problem {
        Problem { place: Some(self.clone()), ..Problem::new(cause) }
    }

    pub(crate) fn warning(&self, cause: impl AsRef<str>) -> Problem {
        Problem { is_error: false, ..self.error(cause) }
    }

    pub(crate) fn unreadable(&self, why: impl fmt::Display) -> Problem {
        self.error(format!("cannot be read: {why}"))
    }

    pub(crate) fn unwritable(&self, why: impl fmt::Display) -> Problem {
        self.error(format!("cannot be written: {why}"))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        Ok(())
    }
}

/// An error or a warning. It prints as one harmless line: `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
    pub place: Option<Location>,
    pub cause: String,
    pub is_error: bool,
}

impl Problem {
    /// A script chooses its own error message, and could make it megabytes long.
    const LONGEST_CAUSE: usize = 600;

    /// An error that lies in no file.
    pub(crate) fn new(cause: impl AsRef<str>) -> Self {
        let mut letters = cause.as_ref().chars();
        let mut cause: String = letters.by_ref().take(Self::LONGEST_CAUSE).collect();
        if letters.next().is_some() {
            cause.push('…');
        }
        Self { place: None, cause: printable(&cause).into_owned(), is_error: true }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Problem {}

/// The end of a message about an unknown name: the nearest valid one, or else the choices if they are few.
pub(crate) fn did_you_mean(unknown: &str, valid: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST_LISTED: usize = 16;
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match nearest_name(unknown, &valid) {
        Some(name) => format!("; did you mean `{name}`?"),
        None if valid.is_empty() || valid.len() > MOST_LISTED => String::new(),
        None => format!("; the choices are `{}`", valid.join("`, `")),
    }
}

/// The valid name that an unknown one was meant for, if any is near enough.
pub(crate) fn nearest_name<'a>(unknown: &str, valid: impl IntoIterator<Item = &'a String>) -> Option<&'a String> {
    let unknown: String = unknown.to_lowercase().chars().take(64).collect();
    let distance = |name: &str| {
        // `pepper` may be meant for `orchard:pepper`.
        let spellings = [name, short_id(name)].map(str::to_lowercase);
        spellings.iter().map(|name| strsim::damerau_levenshtein(&unknown, name)).min().unwrap_or(0)
    };
    // One slip in three letters, or a word that was cut short or run on.
    let is_near = |name: &str| {
        let (short, long) = if name.len() < unknown.len() { (name, &*unknown) } else { (&*unknown, name) };
        let is_slip = distance(name) <= (unknown.chars().count() / 3).max(1);
        let is_part = short.len() >= 3 && 2 * short.len() >= long.len() && long.contains(short);
        !unknown.is_empty() && (is_slip || is_part)
    };
    valid.into_iter().filter(|name| is_near(name)).min_by_key(|name| distance(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Source;

    #[test]
    fn a_problem_names_its_file_line_and_column() {
        let source = Source::new("a.toml", "one\ntwé three\n");
        assert_eq!(source.at(9).error("no").to_string(), "a.toml:2:5: no");
    }

    #[test]
    fn the_nearest_name_is_offered_or_else_all_of_them() {
        assert_eq!(did_you_mean("efect", ["id", "effect"]), "; did you mean `effect`?");
        assert_eq!(did_you_mean("zzzz", ["id", "effect"]), "; the choices are `id`, `effect`");
        assert_eq!(did_you_mean("pepper", ["paper", "orchard:pepper"]), "; did you mean `orchard:pepper`?");
        assert_eq!(did_you_mean("col", ["id", "column"]), "; did you mean `column`?");
    }

    #[test]
    fn a_name_that_is_not_near_is_not_offered() {
        assert_eq!(did_you_mean("lose", ["line"]), "; the choices are `line`");
        assert_eq!(did_you_mean("unpack", ["ipairs"; 20]), "");
    }
}
