//! Text that comes from mods, levels and players.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A language. The game speaks two by itself, and mods may bring others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Lang {
    #[default]
    En,
    Fr,
    /// A code such as `de` or `pt-br`, padded with spaces.
    Other([u8; 8]),
}

impl Lang {
    /// The same language, without any region.
    pub(crate) fn general(self) -> Self {
        match self {
            Self::Other(_) => self.to_string().split('-').next().and_then(|code| code.parse().ok()).unwrap_or(self),
            Self::En | Self::Fr => self,
        }
    }
}

impl FromStr for Lang {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        for (code, lang) in [("en", Self::En), ("fr", Self::Fr)] {
            if written.eq_ignore_ascii_case(code) {
                return Ok(lang);
            }
        }
        let code = written.to_ascii_lowercase().replace('_', "-");
        let (language, region) = code.split_once('-').unwrap_or((&code, "any"));
        let is_code = (2..=3).contains(&language.len())
            && (2..=4).contains(&region.len())
            && language.bytes().all(|byte| byte.is_ascii_lowercase())
            && region.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match format!("{code:8}").as_bytes().try_into() {
            Ok(padded) if is_code => Ok(Self::Other(padded)),
            _ => Err(format!("`{written}` is no language code such as `en`, `fr`, `de` or `pt-BR`")),
        }
    }
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::En => f.write_str("en"),
            Self::Fr => f.write_str("fr"),
            Self::Other(padded) => f.write_str(String::from_utf8_lossy(padded).trim_end()),
        }
    }
}

impl TryFrom<String> for Lang {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        written.parse()
    }
}

impl From<Lang> for String {
    fn from(lang: Lang) -> Self {
        lang.to_string()
    }
}

/// For each language, what stands for an English name or description.
pub(crate) type Translations = BTreeMap<Lang, BTreeMap<String, String>>;

/// A name or description in each language. It holds nothing that a terminal would obey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenText")]
#[schemars(
    with = "WrittenText",
    description = "A string, or one for each language: { en = \"Orchard\", fr = \"Verger\" }"
)]
pub(crate) struct Text {
    en: Arc<str>,
    fr: Arc<str>,
    #[serde(flatten)]
    others: BTreeMap<Lang, Arc<str>>,
}

impl Text {
    /// The same words in every language.
    pub(crate) fn plain(words: &str) -> Self {
        Self::from_iter([(Lang::En, words)])
    }

    pub(crate) fn get(&self, lang: Lang) -> &str {
        match (lang, self.others.get(&lang)) {
            (Lang::Fr, _) => &self.fr,
            (_, Some(words)) => words,
            _ if lang.general() != lang => self.get(lang.general()),
            _ => &self.en,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.en.is_empty()
    }

    /// Takes what mods give for its English words.
    pub(crate) fn translate(&mut self, translations: &Translations) {
        for (&lang, words) in translations.iter().filter_map(|(lang, all)| Some((lang, all.get(&*self.en)?))) {
            match lang {
                // The English words are what the others are found by.
                Lang::En => {}
                Lang::Fr => self.fr = clean(words),
                Lang::Other(_) => {
                    self.others.insert(lang, clean(words));
                }
            }
        }
    }
}

/// A language that is missing borrows the English words, or else any.
impl<S: AsRef<str>> FromIterator<(Lang, S)> for Text {
    fn from_iter<I: IntoIterator<Item = (Lang, S)>>(given: I) -> Self {
        let mut en = None;
        let mut fr = None;
        let mut others = BTreeMap::new();
        for (lang, words) in given {
            let words = clean(words.as_ref());
            match lang {
                Lang::En => en = Some(words),
                Lang::Fr => fr = Some(words),
                Lang::Other(_) => {
                    others.insert(lang, words);
                }
            }
        }
        let en = en.or_else(|| fr.clone()).or_else(|| others.values().next().cloned()).unwrap_or_default();
        Self { fr: fr.unwrap_or_else(|| en.clone()), en, others }
    }
}

fn clean(words: &str) -> Arc<str> {
    printable(words.trim()).into()
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string, or { en = \"...\", fr = \"...\" }")]
enum WrittenText {
    Plain(String),
    Translated(BTreeMap<String, String>),
}

impl TryFrom<WrittenText> for Text {
    type Error = String;

    fn try_from(written: WrittenText) -> Result<Self, String> {
        match written {
            WrittenText::Plain(words) => Ok(Self::plain(&words)),
            WrittenText::Translated(given) if given.is_empty() => {
                Err("give at least one language, such as `en`".into())
            }
            WrittenText::Translated(given) => {
                given.into_iter().map(|(code, words)| Ok((code.parse()?, words))).collect()
            }
        }
    }
}

pub(crate) fn steers_a_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text as one line that can neither send an escape sequence nor turn the line round.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_a_terminal) {
        return Cow::Borrowed(text);
    }
    let harmless = |c: char| match c {
        c if !steers_a_terminal(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(harmless).collect()
}

/// One spelling for accents, by which to compare names. In a file's name, a Mac may write `é` as `e` and an accent.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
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

    #[test]
    fn any_language_is_kept_and_a_region_falls_back_on_its_language() {
        let text: Text = serde_json::from_str(r#"{ "EN": "Rake", "de": "Harke", "de_CH": "Rechen" }"#).unwrap();
        let stored = serde_json::to_string(&text).unwrap();
        assert_eq!(stored, r#"{"en":"Rake","fr":"Rake","de":"Harke","de-ch":"Rechen"}"#);
        let read = ["de", "de-AT", "de-CH", "it"].map(|code| text.get(code.parse().unwrap()));
        assert_eq!(read, ["Harke", "Harke", "Rechen", "Rake"]);
        assert!("german".parse::<Lang>().is_err());
    }
}
