//! Reads TOML as people type it, with errors that teach.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::base::{Location, Problem, Source, did_you_mean};

/// How much text may be parsed again while looking for words in the wrong letter case.
const MOST_REREAD: usize = 2 << 20;

/// Parses a whole file. Give `T` `#[serde(deny_unknown_fields)]`, and a misspelt key is told its nearest valid one.
///
/// Keys and fixed words may be in any letter case, and no-break spaces may stand for spaces.
pub(crate) fn parse_toml<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    let mut text = tidy(source)?;
    let mut reread = 0;
    loop {
        let error = match toml::from_str(&text) {
            Ok(parsed) => return Ok(parsed),
            Err(error) => error,
        };
        reread += text.len();
        let is_word = |word: &&mut str| word.chars().all(|c| c.is_ascii_alphanumeric() || "_\"'".contains(c));
        match error.span().and_then(|span| text.get_mut(span)).filter(is_word) {
            Some(word) if reread < MOST_REREAD && word.contains(|c: char| c.is_ascii_uppercase()) => {
                word.make_ascii_lowercase();
            }
            _ => {
                let place = error.span().map_or_else(|| source.whole(), |span| source.at(span.start));
                return Err(place.error(explain(error.message())));
            }
        }
    }
}

/// Outside strings and comments, makes odd spaces plain and refuses curly quotes. Every byte keeps its offset.
fn tidy(source: &Source) -> Result<String, Problem> {
    let mut tidied = String::with_capacity(source.text.len());
    let (mut closer, mut skip_to) = (None::<&str>, 0);
    for (offset, symbol) in source.text.char_indices() {
        let rest = &source.text[offset..];
        match closer {
            _ if offset < skip_to => {}
            Some(quote) if symbol == '\\' && quote.starts_with('"') => skip_to = offset + 2,
            Some(quote) if rest.starts_with(quote) => (closer, skip_to) = (None, offset + quote.len()),
            Some(quote) => closer = Some(quote).filter(|_| symbol != '\n' || quote.len() > 1),
            None if symbol == '#' => closer = Some("\n"),
            None if "“”„‘’«»".contains(symbol) => {
                return Err(source
                    .at(offset)
                    .error(format!("`{symbol}` is a curly quote; TOML needs the straight `\"`")));
            }
            None if !symbol.is_ascii() && (symbol.is_whitespace() || matches!(symbol, '\u{200b}' | '\u{feff}')) => {
                tidied.extend(std::iter::repeat_n(' ', symbol.len_utf8()));
                continue;
            }
            None => {
                closer = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
                skip_to = offset + closer.map_or(0, str::len);
            }
        }
        tidied.push(symbol);
    }
    Ok(tidied)
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`".
fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split_once(" `"), quoted.next()) {
        (Some(("unknown field", _)), Some(key)) => format!("unknown key `{key}`{}", did_you_mean(key, quoted)),
        (Some(("unknown variant", _)), Some(word)) => format!("unknown value `{word}`{}", did_you_mean(word, quoted)),
        _ => message.trim().to_owned(),
    }
}

/// Where a file sets a key such as `score.wall`.
pub(super) fn place_of(key: &str, source: &Source) -> Option<Location> {
    let text = tidy(source).ok()?;
    let root = DeValue::Table(DeTable::parse(&text).ok()?.into_inner());
    let (_, offset) = key.split('.').try_fold((&root, 0), |(table, _), name| {
        let (key, value) = table.as_table()?.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name))?;
        Some((value.get_ref(), if value.get_ref().is_table() { key.span().start } else { value.span().start }))
    })?;
    Some(source.at(offset))
}

/// Where a byte of a string's value stands in the file. If the string has escapes, its start must do.
pub(super) fn place_within(source: &Source, text: &toml::Spanned<String>, offset: usize) -> Location {
    let within = source.text[text.span()].find(text.get_ref()).map_or(0, |start| start + offset);
    source.at(text.span().start + within)
}

/// A whole number, with a plainer refusal than "expected u32".
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Count(pub u32);

impl TryFrom<toml::Value> for Count {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value.as_integer() {
            Some(..0) => Err("this cannot be negative"),
            Some(count) => count.try_into().map(Self).map_err(|_| "this number is far too large"),
            None => Err("expected a whole number, without quotes"),
        }
    }
}

impl From<Count> for u32 {
    fn from(count: Count) -> Self {
        count.0
    }
}
