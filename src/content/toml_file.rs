//! Reads TOML as people type it, with errors that teach.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::{Token, TokenKind};

use super::any_case::{ValueError, keys_of, known_spelling, read_value};
use crate::base::{Location, Problem, Source};

/// Parses a whole file. Give `T` `#[serde(deny_unknown_fields)]`, and a misspelt key is told its nearest valid one.
///
/// Keys and fixed words may be in any letter case, and no-break spaces may stand for spaces.
pub(crate) fn parse_toml<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    with_table(source, read_table)
}

/// Parses a file whose keys are shared out between `T` and other types, which have the `other_keys`.
pub(super) fn parse_toml_beside<T: DeserializeOwned>(source: &Source, other_keys: &[&str]) -> Result<T, Problem> {
    let wanted_keys = keys_of::<T>();
    with_table(source, |table| {
        let span = table.span();
        let mut wanted = DeTable::new();
        for (key, value) in table.into_inner() {
            if known_spelling(key.get_ref(), wanted_keys).is_some() {
                wanted.insert(key, value);
            } else if known_spelling(key.get_ref(), other_keys).is_none() {
                let error = ValueError::unknown_key(key.get_ref(), &[wanted_keys, other_keys].concat());
                return Err(ValueError { offset: Some(key.span().start), ..error });
            }
        }
        read_table(Spanned::new(span, wanted))
    })
}

fn read_table<T: DeserializeOwned>(table: Spanned<DeTable>) -> Result<T, ValueError> {
    read_value(PhantomData, Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn with_table<T>(source: &Source, read: impl FnOnce(Spanned<DeTable>) -> Result<T, ValueError>) -> Result<T, Problem> {
    let place = |offset: Option<usize>| offset.map_or_else(|| source.whole(), |offset| source.at(offset));
    let tidied;
    // Hundreds of files are read at the start, and nearly all of them need no tidying.
    let table = match DeTable::parse(&source.text) {
        Ok(table) => table,
        Err(_) => {
            tidied = tidy_toml(source)?;
            DeTable::parse(&tidied)
                .map_err(|error| place(error.span().map(|span| span.start)).error(error.message().trim()))?
        }
    };
    read(table).map_err(|error| place(error.offset).error(error.cause))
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

/// Where a file sets a key such as `score.wall`.
pub(crate) fn place_of(key: &str, source: &Source) -> Option<Location> {
    let text = tidy_toml(source).ok()?;
    let root = DeValue::Table(DeTable::parse(&text).ok()?.into_inner());
    let mut table = &root;
    let mut offset = 0;
    for name in key.split('.') {
        let (key, value) = table.as_table()?.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name))?;
        table = value.get_ref();
        offset = if table.is_table() { key.span().start } else { value.span().start };
    }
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::{Lang, Text};

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        name: Option<Text>,
        refill: Option<bool>,
        lang: Option<Lang>,
        #[serde(default)]
        skies: Vec<Sky>,
        #[serde(default)]
        by_sky: BTreeMap<Sky, Inner>,
    }

    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Sky {
        Noon,
        LateDusk,
    }

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Inner {
        words: Spanned<BTreeMap<String, String>>,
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
    }

    #[test]
    fn fixed_words_fold_at_any_depth_and_free_ones_never() {
        let sample = parse("Skies = ['NOON', 'Late_Dusk']\n[BY_SKY.Noon.WORDS]\nName = 'Noon'").unwrap();
        assert_eq!(sample.skies, [Sky::Noon, Sky::LateDusk]);
        assert_eq!(sample.by_sky[&Sky::Noon].words.get_ref()["Name"], "Noon");
    }

    #[test]
    fn a_mistake_has_its_line_and_cause() {
        for (text, message) in [
            ("Refill = true\nrefill = false", "a:1:1: `refill` is given twice"),
            ("skies = ['noon',\n'Non']", "a:2:1: unknown value `Non`; did you mean `noon`?"),
            ("skies = [1]", "a:1:10: expected a word in quotes; the choices are `noon`, `late_dusk`"),
            ("\n[by_sky.noon]", "a:2:1: `words` is missing"),
            ("[by_sky.noon]\nWord = {}", "a:2:1: unknown key `Word`; did you mean `words`?"),
        ] {
            assert_eq!(parse(text).unwrap_err(), message);
        }
    }
}
