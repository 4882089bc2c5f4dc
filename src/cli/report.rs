//! How a command says what went wrong, and prints JSON.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::base::{Location, Problem, printable, steers_a_terminal};

const LONGEST_LINE_SHOWN: usize = 400;

/// The command was called wrongly.
#[derive(Debug)]
pub(super) struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

/// The command failed, and has printed its problems already.
#[derive(Debug)]
pub(super) struct Reported;

impl fmt::Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("there were errors")
    }
}

/// Prints why a command did not finish, and gives the exit status.
pub(super) fn conclude(error: anyhow::Error) -> ExitCode {
    if error.is::<BadUsage>() {
        say(&format!("error: {error}"));
        return ExitCode::from(2);
    }
    match (error.downcast_ref::<Problem>(), error.downcast_ref::<io::Error>()) {
        (Some(problem), _) => print(problem),
        (_, Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        _ if error.is::<Reported>() => {}
        _ => print(&Problem::new(format!("the output cannot be written: {error}"))),
    }
    ExitCode::FAILURE
}

/// Writes one line of JSON. What a terminal would obey is escaped, though JSON does not ask for that past U+001F.
pub(super) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut escaped = String::new();
    for letter in serde_json::to_string(value)?.chars() {
        if steers_a_terminal(letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    writeln!(out, "{escaped}")
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn print(problem: &Problem) {
    print_with_note(problem, None);
}

pub(super) fn print_with_note(problem: &Problem, note: Option<&str>) {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let is_coloured =
        io::stderr().is_terminal() && !is_dumb && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    say(&render(problem, note, &if is_coloured { Renderer::styled() } else { Renderer::plain() }));
}

/// `file:line: cause` on one line, for editors and `grep`, and under it the line of the file.
fn render(problem: &Problem, note: Option<&str>, renderer: &Renderer) -> String {
    let level = if problem.is_error { Level::ERROR } else { Level::WARNING };
    let snippet = problem.place.as_ref().and_then(|place| {
        let text = printable(place.excerpt.as_ref().filter(|line| line.len() <= LONGEST_LINE_SHOWN)?).into_owned();
        let marked = AnnotationKind::Primary.span(blamed(&text, place, &problem.cause)?);
        Some(Snippet::source(text).line_start(place.line?).annotation(marked))
    });
    let note = note.map(|note| Vec::from_iter(note.split('\n').map(printable)).join("\n"));
    let gap = if snippet.is_some() || note.is_some() { "\n" } else { "" };
    let group = Group::with_title(level.primary_title(problem.to_string())).elements(snippet);
    renderer.render(&[group.elements(note.map(|note| Level::NOTE.message(note)))]) + gap
}

/// The bytes of a line to underline: the word at its column, else one that the cause quotes, else all of it.
fn blamed(text: &str, place: &Location, cause: &str) -> Option<Range<usize>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    if let Some(column) = place.column
        && let Some((start, first)) = text.char_indices().nth(column.saturating_sub(1))
    {
        let word_length = text[start..].find(|c| !is_word(c)).unwrap_or(text.len() - start);
        return Some(start..start + word_length.max(first.len_utf8()));
    }
    // What follows the `;` is advice, and quotes what should have been written.
    let complaint = cause.split(';').next()?;
    let names = complaint.split('`').skip(1).step_by(2).filter(|name| !name.is_empty());
    let found = names.flat_map(|name| text.match_indices(name)).map(|(start, name)| start..start + name.len());
    let is_whole_word =
        |span: &Range<usize>| !text[..span.start].ends_with(is_word) && !text[span.end..].starts_with(is_word);
    if let Some(quoted) = found.filter(is_whole_word).last() {
        return Some(quoted);
    }
    let whole = text.len() - text.trim_start().len()..text.trim_end().len();
    if whole.is_empty() { None } else { Some(whole) }
}

/// Prints them all, and fails if one is an error.
pub(super) fn require_sound(problems: &[Problem]) -> anyhow::Result<()> {
    for problem in problems {
        print(problem);
    }
    anyhow::ensure!(!problems.iter().any(|problem| problem.is_error), Reported);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Source;

    #[test]
    fn the_word_at_fault_is_underlined_and_the_line_disarmed() {
        let source = Source::new("a.lua", "\n\tboard:colum(column) -- \x1b[2J");
        let problem = source.line(2).error("`board` has no `colum`; did you mean `column`?");
        insta::assert_snapshot!(render(&problem, None, &Renderer::plain()), @r"
        error: a.lua:2: `board` has no `colum`; did you mean `column`?
          |
        2 |  board:colum(column) -- �[2J
          |        ^^^^^
        ");
    }

    #[test]
    fn a_very_long_line_is_not_shown() {
        let source = Source::new("a.txt", &"é🍓x".repeat(100_000));
        for place in [source.line(1), source.at(70_000), source.at(usize::MAX)] {
            assert!(render(&place.error("no"), None, &Renderer::plain()).len() < 1000);
        }
    }
}
