//! A mod's `lang/CODE.toml`, which translates the game's words.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::parse_toml;
use super::toml_file::place_of;
use crate::base::{Lang, Location, Problem, Source};

/// What a screen says.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a string, or { one = \"...\", other = \"...\" }")]
pub(crate) enum Phrase {
    Plain(String),
    /// Chosen by the value of `{n}`.
    Counted {
        one: String,
        other: String,
    },
}

pub(crate) struct LanguageFile {
    pub lang: Lang,
    /// What the language calls itself.
    pub name: Option<String>,
    /// By `area.key`.
    pub phrases: BTreeMap<String, Phrase>,
    /// The names and descriptions of definitions, campaigns and levels, by their English words.
    pub texts: BTreeMap<String, String>,
    pub source: Source,
}

#[derive(Deserialize)]
struct LanguageKeys {
    name: Option<String>,
    #[serde(default)]
    texts: BTreeMap<String, String>,
    #[serde(flatten)]
    areas: BTreeMap<String, toml::Value>,
}

impl LanguageFile {
    pub(super) fn parse(source: Source) -> Result<Self, Problem> {
        let code = Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy();
        let lang = code.parse().map_err(|cause| source.whole().warning(format!("this file is skipped: {cause}")))?;
        let LanguageKeys { name, texts, areas } = parse_toml(&source)?;
        let mut file = Self { lang, name, phrases: BTreeMap::new(), texts, source };
        for (area, value) in areas {
            let toml::Value::Table(phrases) = value else {
                return Err(file.place(&area).error(format!("`{area}` must stand below a heading such as `[menu]`")));
            };
            for (key, phrase) in phrases {
                let key = format!("{area}.{key}").to_lowercase();
                let phrase =
                    phrase.try_into().map_err(|error: toml::de::Error| file.place(&key).error(error.message()))?;
                file.phrases.insert(key, phrase);
            }
        }
        Ok(file)
    }

    pub(crate) fn place(&self, key: &str) -> Location {
        place_of(key, &self.source).unwrap_or_else(|| self.source.whole())
    }
}
