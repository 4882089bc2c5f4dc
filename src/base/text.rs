//! Text that comes from mods, levels and players.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A language that the screens speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Lang {
    #[default]
    En,
    Fr,
}

/// A name or description in each language. It holds nothing that a terminal would obey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenText")]
pub(crate) struct Text {
    en: String,
    fr: String,
}

impl Text {
    /// The same words in every language.
    pub(crate) fn plain(words: &str) -> Self {
        Self::translated(Some(words), None)
    }

    /// A language that is missing borrows the other's words.
    pub(crate) fn translated(en: Option<&str>, fr: Option<&str>) -> Self {
        let clean = |words: Option<&str>| printable(words.unwrap_or_default().trim()).into_owned();
        Self { en: clean(en.or(fr)), fr: clean(fr.or(en)) }
    }

    pub(crate) fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Fr => &self.fr,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.en.is_empty()
    }
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a string, or { en = \"...\", fr = \"...\" }")]
enum WrittenText {
    Plain(String),
    Translated {
        #[serde(alias = "EN", alias = "En")]
        en: Option<String>,
        #[serde(alias = "FR", alias = "Fr")]
        fr: Option<String>,
    },
}

impl TryFrom<WrittenText> for Text {
    type Error = &'static str;

    fn try_from(written: WrittenText) -> Result<Self, Self::Error> {
        match written {
            WrittenText::Plain(words) => Ok(Self::plain(&words)),
            WrittenText::Translated { en: None, fr: None } => Err("give `en`, `fr` or both"),
            WrittenText::Translated { en, fr } => Ok(Self::translated(en.as_deref(), fr.as_deref())),
        }
    }
}

/// The text as one line that can neither send an escape sequence nor turn the line round.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let harmless = |c: char| match c {
        c if !steers(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(harmless).collect()
}

/// Reads a colour written `#rrggbb`.
pub(crate) fn hex_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, colour @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_line_breaks_are_disarmed() {
        assert_eq!(Text::plain("a\x1b[2J\nb\u{9b}\u{202e}é").get(Lang::Fr), "a�[2J b��é");
    }

    #[test]
    fn a_missing_language_borrows_the_other() {
        let text: Text = serde_json::from_str(r#"{ "fr": "Râteau" }"#).unwrap();
        assert_eq!(text.get(Lang::En), "Râteau");
    }
}
