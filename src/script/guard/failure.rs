//! From whatever Lua raised to a file, a line and a sentence.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use mlua::{Error, Function, Lua, Value};

use super::budget::Limit;

use super::syntax_hints;
use crate::base::Source;

/// The name of the sandbox's own chunks.
pub(super) const SANDBOX: &str = "sandbox";

/// A script's file, and a line of it.
pub(super) type StackFrame = (Arc<str>, usize);

/// Why a script stopped, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LuaError {
    pub file: Arc<str>,
    pub line: Option<usize>,
    pub message: String,
}

impl LuaError {
    pub(super) fn of_compiling(source: &Source, error: &Error) -> Self {
        let message = describe(error);
        let (line, cause) = without_position(&message, &source.name).unzip();
        let excerpt = line.and_then(|line| source.line(line).excerpt).unwrap_or_default();
        Self { file: source.name.clone(), line, message: syntax_hints::explain(cause.unwrap_or(&message), &excerpt) }
    }

    /// `stack` is where scripts stood when the value was raised, innermost first. If it is empty, the failure is laid
    /// at the first line of the function that was called.
    pub(super) fn of_running(raised: &Value, stack: &[StackFrame], called: &Function) -> Self {
        let message = match raised {
            Value::Error(error) => match error.downcast_ref::<Self>() {
                Some(inner) => return inner.clone(),
                None => describe(error),
            },
            Value::String(text) => text.to_string_lossy(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => number.to_string(),
            other => format!("`error` was given a {}, where a message was expected", other.type_name()),
        };
        let message = without_position(&message, SANDBOX).map_or(&*message, |(_, cause)| cause);
        let named = stack.iter().find_map(|(file, _)| Some((file, without_position(message, file)?)));
        let (file, line, message) = match (named, stack.first()) {
            (Some((file, (line, cause))), _) => (file.clone(), Some(line), cause),
            (None, Some((file, line))) => (file.clone(), Some(*line), message),
            (None, None) => {
                let (file, span) = definition_of(called);
                (file, span.map(|span| *span.start()), message)
            }
        };
        Self { file, line, message: message.into() }
    }
}

impl fmt::Display for LuaError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl std::error::Error for LuaError {}

/// A failure keeps its place on its way out through the script that caused the call.
impl From<LuaError> for Error {
    fn from(failure: LuaError) -> Self {
        Self::external(failure)
    }
}

/// The innermost lines of script that are running. Only scripts' chunks have names that start with `@`.
pub(super) fn script_stack(lua: &Lua) -> impl Iterator<Item = StackFrame> {
    const DEEPEST: usize = 16;
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            Some((frame.source().source?.strip_prefix('@')?.into(), frame.current_line()?))
        })
    };
    (0..DEEPEST).map_while(frame).flatten()
}

/// A function's file and, unless it is the whole file, its lines.
pub(super) fn definition_of(function: &Function) -> (Arc<str>, Option<RangeInclusive<usize>>) {
    let info = function.info();
    let file = info.source.as_deref().and_then(|source| source.strip_prefix('@')).unwrap_or("a script");
    let span = info.line_defined.filter(|&line| line > 0).zip(info.last_line_defined);
    (file.into(), span.map(|(first, last)| first..=last))
}

/// The cause of an error, without mlua's wrappings.
pub(super) fn describe(error: &Error) -> String {
    match error {
        Error::CallbackError { cause, .. } => describe(cause),
        Error::MemoryError(_) => Limit::Memory.to_string(),
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => {
            message.split("\nstack traceback:").next().unwrap_or_default().into()
        }
        Error::BadArgument { to, pos, cause, .. } => {
            let function = to.as_ref().map(|name| format!(" to `{name}`")).unwrap_or_default();
            format!("bad argument #{pos}{function}: {}", describe(cause))
        }
        Error::FromLuaConversionError { message: Some(message), from, .. } => format!("{message}, but got {from}"),
        other => other.to_string(),
    }
}

/// Splits `file:line: cause`, if that is the file. Lua cuts a long name down to `...` and its end.
fn without_position<'a>(message: &'a str, file: &str) -> Option<(usize, &'a str)> {
    message.match_indices(": ").take(8).find_map(|(end, separator)| {
        let (name, line) = message[..end].rsplit_once(':')?;
        let is_file = name == file || name.strip_prefix("...").is_some_and(|tail| ends_alike(file, tail));
        if !is_file {
            return None;
        }
        Some((line.parse().ok()?, &message[end + separator.len()..]))
    })
}

/// The cut may fall inside a letter.
fn ends_alike(file: &str, tail: &str) -> bool {
    file.ends_with(tail.trim_start_matches(char::REPLACEMENT_CHARACTER))
}
