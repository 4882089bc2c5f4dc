//! The standard names that scripts lack, and what to do about each.
//!
//! In a module they are `nil`, since libraries test for them. So all that Lua says of one is "a nil value", often of a
//! copy under another name, and the cause is found afterwards in the text.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::source_text::without_strings_and_comments;

const NO_CODE: &str = "is not available: scripts cannot load code; make it a module, and `require` that";
const USE_ENV: &str = "was never set; in Lua 5.4 it is `_ENV`";
const USE_OPERATORS: &str = "was never set; Lua 5.4 has the operators `&`, `|`, `~`, `<<` and `>>`";

/// Each with the rest of a sentence. Of several on one line the first here is named, so those of Lua 5.4 lead.
const MISSING: [(&str, &str); 21] = [
    ("load", NO_CODE),
    ("loadfile", NO_CODE),
    ("dofile", NO_CODE),
    ("io", "is not available: scripts have no files; write with `print`, and keep data in a module"),
    ("os", "is not available: scripts have no clock or processes; use `board.turn` and `board:random`"),
    ("debug", "is not available: it would undo the guard; use `print`, and `error` to show a line"),
    ("package", "is not available: `require` looks in the mod and its `lib/`, and a module returns its value"),
    ("coroutine", "is not available: a script runs to its end; keep its progress in a counter, or use a closure"),
    ("collectgarbage", "is not available: the game collects memory by itself, so leave the call out"),
    ("string.dump", "is not available: scripts cannot load code; keep the function itself"),
    ("loadstring", NO_CODE),
    ("unpack", "was never set; in Lua 5.4 it is `table.unpack`"),
    ("setfenv", USE_ENV),
    ("getfenv", USE_ENV),
    ("module", "was never set; in Lua 5.4 a module returns a table"),
    ("bit32", USE_OPERATORS),
    ("bit", USE_OPERATORS),
    ("table.getn", "was never set; in Lua 5.4 it is `#`"),
    ("table.maxn", "was never set; in Lua 5.4 use `#`, or go through `pairs`"),
    ("string.gfind", "was never set; in Lua 5.4 it is `string.gmatch`"),
    ("math.mod", "was never set; in Lua 5.4 it is `%` or `math.fmod`"),
];

const WITHHELD_LIBRARIES: [&str; 5] = ["io", "os", "debug", "package", "coroutine"];

pub(crate) fn why_missing(name: &str) -> Option<String> {
    MISSING.iter().find(|(missing, _)| *missing == name).map(|(name, why)| format!("`{name}` {why}"))
}

pub(super) fn is_withheld_library(name: &str) -> bool {
    WITHHELD_LIBRARIES.contains(&name)
}

/// The missing globals that modules have read. Only those are blamed, since a script may have a `load` of its own.
#[derive(Default)]
pub(super) struct MissingNames {
    read: RefCell<BTreeSet<&'static str>>,
}

impl MissingNames {
    pub(super) fn note_read(&self, name: &str) {
        if let Some((name, _)) = MISSING.iter().find(|(missing, _)| *missing == name) {
            self.read.borrow_mut().insert(name);
        }
    }

    /// What is missing, if that is why this line of a script met a nil value.
    pub(super) fn explain(&self, message: &str, text: &str, line: usize) -> Option<String> {
        let (_, rest) = message.split_once("attempt to call a nil value").or(message.split_once("index a nil value"))?;
        let code = without_strings_and_comments(text);
        let lines: Vec<&str> = code.lines().take(line).collect();
        let failed = *lines.last()?;
        let read = self.read.borrow();
        let names = MISSING.iter().map(|(name, _)| *name);
        let mut suspects = names.filter(|name| name.contains('.') || read.contains(name));

        // Lua names the variable if there is one, as in `(upvalue 'compile')`.
        let Some(variable) = rest.split('\'').nth(1) else {
            return why_missing(suspects.find(|name| has_word(failed, name))?);
        };
        let mut assignments = lines.iter().rev().filter_map(|line| line.split_once('='));
        let assigned = assignments.find(|(names, _)| has_word(names, variable)).map_or("", |(_, values)| values);
        let is_variable = |name: &str| {
            let is_its_field = has_word(failed, &format!("{name}.{variable}"));
            let is_that_field = name.ends_with(&format!(".{variable}")) && has_word(failed, name);
            name == variable || is_its_field || is_that_field || has_word(assigned, name)
        };
        why_missing(suspects.find(|name| is_variable(name))?)
    }
}

/// Whether a module takes a library for granted: it reads fields of it, and never asks whether it is there. It may
/// take a copy once, as in `local io = io`.
pub(super) fn is_taken_for_granted(library: &str, text: &str) -> bool {
    let code = without_strings_and_comments(text);
    let mut is_indexed = false;
    let mut bare_uses = Vec::new();
    for (before, after) in around_word(&code, library) {
        let is_a_field = before.ends_with(['.', ':']) && !before.ends_with("_G.");
        if is_a_field {
            continue;
        } else if after.starts_with('.') {
            is_indexed = true;
        } else {
            bare_uses.push(before);
        }
    }
    match bare_uses[..] {
        [] => is_indexed,
        [first, _] => is_indexed && ends_in_list_of_locals(first),
        _ => false,
    }
}

fn ends_in_list_of_locals(code: &str) -> bool {
    let list = code.rsplit(|letter| !is_in_word(letter) && letter != ',' && letter != ' ').next();
    list.is_some_and(|list| list.trim_start().starts_with("local "))
}

fn has_word(code: &str, word: &str) -> bool {
    around_word(code, word).next().is_some()
}

/// What comes before and after each use of a whole word.
fn around_word<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let sides = code.match_indices(word).map(|(at, _)| (&code[..at], &code[at + word.len()..]));
    sides.filter(|(before, after)| !before.ends_with(is_in_word) && !after.starts_with(is_in_word))
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
