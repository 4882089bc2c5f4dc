//! Reads TOML as people type it, with errors that teach.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::{Token, TokenKind};

use crate::base::{Location, Problem, Source, did_you_mean, hex_colour};

/// Parses a whole file. Give `T` `#[serde(deny_unknown_fields)]`, and a misspelt key is told its nearest valid one.
///
/// Keys and fixed words may be in any letter case, and no-break spaces may stand for spaces.
pub(crate) fn parse_toml<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    let problem = |error: toml::de::Error| {
        error.span().map_or_else(|| source.whole(), |span| source.at(span.start)).error(explain(error.message()))
    };
    // Nearly every file needs no forgiving.
    if let Ok(parsed) = toml::from_str(&source.text) {
        return Ok(parsed);
    }
    let text = tidy_toml(source)?;
    let mut tree = DeTable::parse(&text).map_err(problem)?;
    loop {
        match T::deserialize(toml::de::Deserializer::from(tree.clone())) {
            Err(error) if respell_known_word(&error, tree.get_mut()) => {}
            parsed => return parsed.map_err(problem),
        }
    }
}

/// Where an error is about a word that would be known in lower case, spells it so. Says whether anything changed.
fn respell_known_word(error: &toml::de::Error, tree: &mut DeTable) -> bool {
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    let typed = quoted.next().filter(|_| error.message().starts_with("unknown ")).unwrap_or_default();
    let known = quoted.find(|known| known.eq_ignore_ascii_case(typed));
    known.zip(error.span()).is_some_and(|(known, span)| respell(tree, known, &span))
}

/// Respells that key in every table, so that a long file needs few tries, and the value at that span.
fn respell(table: &mut DeTable, known: &str, span: &Range<usize>) -> bool {
    let typed =
        table.keys().find(|key| key.get_ref().eq_ignore_ascii_case(known)).filter(|_| !table.contains_key(known));
    let entry = typed.cloned().and_then(|key| table.remove_entry(&key));
    let mut has_changed = entry.is_some();
    table.extend(entry.map(|(key, value)| (Spanned::new(key.span(), known.to_owned().into()), value)));
    for (_, value) in table.iter_mut() {
        has_changed |= respell_value(value, known, span);
    }
    has_changed
}

fn respell_value(value: &mut Spanned<DeValue>, known: &str, span: &Range<usize>) -> bool {
    let is_at_fault = value.span() == *span;
    match value.get_mut() {
        DeValue::Table(inner) => respell(inner, known, span),
        DeValue::Array(list) => {
            let mut has_changed = false;
            for element in list.iter_mut() {
                has_changed |= respell_value(element, known, span);
            }
            has_changed
        }
        DeValue::String(word) if is_at_fault && word != known => {
            *word = known.to_owned().into();
            true
        }
        _ => false,
    }
}

/// Outside strings and comments, makes odd spaces and `TRUE` plain, and refuses curly quotes. Offsets are kept.
pub(crate) fn tidy_toml(source: &Source) -> Result<String, Problem> {
    let is_odd_space = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let mut spaced = source.text.to_string();
    for (at, space) in source.text.match_indices(is_odd_space) {
        spaced.replace_range(at..at + space.len(), &" ".repeat(space.len()));
    }
    let tidy_token = |token: Token| {
        let span = token.span().start()..token.span().end();
        let text = &spaced[span.clone()];
        match (token.kind(), text.match_indices(['“', '”', '„', '‘', '’', '«', '»']).next()) {
            (TokenKind::Atom, Some((at, quote))) => Err(source
                .at(span.start + at)
                .error(format!("`{quote}` is a curly quote; TOML needs the straight `\"`"))),
            (TokenKind::Atom, _)
                if ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text)) || text.starts_with('0') =>
            {
                Ok(text.to_ascii_lowercase())
            }
            (TokenKind::Whitespace, _) => Ok(text.to_owned()),
            _ => Ok(source.text[span].to_owned()),
        }
    };
    toml_parser::Source::new(&spaced).lex().map(tidy_token).collect()
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`".
fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split_once(" `"), quoted.next()) {
        (Some(("unknown field", _)), Some(key)) => format!("unknown key `{key}`{}", did_you_mean(key, quoted)),
        (Some(("unknown variant", _)), Some(word)) => format!("unknown value `{word}`{}", did_you_mean(word, quoted)),
        (Some(("missing field", _)), Some(key)) => format!("`{key}` is missing"),
        _ => message.trim().to_owned(),
    }
}

/// Where a file sets a key such as `score.wall`.
pub(super) fn place_of(key: &str, source: &Source) -> Option<Location> {
    let text = tidy_toml(source).ok()?;
    let root = DeValue::Table(DeTable::parse(&text).ok()?.into_inner());
    let (_, offset) = key.split('.').try_fold((&root, 0), |(table, _), name| {
        let (key, value) = table.as_table()?.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name))?;
        Some((value.get_ref(), if value.get_ref().is_table() { key.span().start } else { value.span().start }))
    })?;
    Some(source.at(offset))
}

/// Where a byte of a string's value stands in the file. If the string has escapes, its start must do.
pub(super) fn place_within(source: &Source, text: &Spanned<String>, offset: usize) -> Location {
    let within = source.text[text.span()].find(text.get_ref()).map_or(0, |start| start + offset);
    source.at(text.span().start + within)
}

/// A whole number, with a plainer refusal than "expected u32".
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "u32", description = "")]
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

/// A colour written `#rrggbb`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", extend("pattern" = "^#[0-9a-fA-F]{6}$"))]
pub(crate) struct HexColour(pub [u8; 3]);

impl TryFrom<String> for HexColour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        hex_colour(&text).map(Self).ok_or("a colour is written \"#rrggbb\"")
    }
}

impl From<HexColour> for [u8; 3] {
    fn from(colour: HexColour) -> Self {
        colour.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Lang, Text};

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        name: Option<Text>,
        refill: Option<bool>,
        lang: Option<Lang>,
    }

    fn parse(text: &str) -> Result<Sample, String> {
        parse_toml(&Source::new("a", text)).map_err(|problem| problem.to_string())
    }

    #[test]
    fn a_quote_may_end_a_long_string() {
        let name = parse(r#"name = { en = """say "hi"""", fr = "l’eau" }"#).unwrap().name.unwrap();
        assert_eq!([name.get(Lang::En), name.get(Lang::Fr)], ["say \"hi\"", "l’eau"]);
    }

    #[test]
    fn letter_case_and_odd_spaces_are_forgiven_outside_text() {
        let sample = parse("NAME\u{a0}=\u{a0}'A\u{a0}TRUE B'\nRefill = TRUE\nLang = 'FR'").unwrap();
        assert_eq!(
            (sample.name, sample.refill, sample.lang),
            (Some(Text::plain("A\u{a0}TRUE B")), Some(true), Some(Lang::Fr))
        );
    }

    #[test]
    fn a_mistake_is_quoted_as_it_was_typed() {
        for (text, typed) in
            [("refill = 'Maybe'", "\"Maybe\""), ("Refil = true", "`Refil`"), ("lang = 'Deutsch'", "`Deutsch`")]
        {
            assert!(parse(text).unwrap_err().contains(typed), "{text}");
        }
        assert!(parse("Refill = true\nrefill = false").unwrap_err().starts_with("a:1:1: unknown key `Refill`"));
    }
}
