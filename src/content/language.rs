//! A mod's `lang/CODE.toml`, which translates the game's words.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::parse_toml;
use super::phrase::Phrase;
use super::toml_file::place_of;
use crate::base::{Lang, Location, Problem, Source};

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
    /// Finding the line of each takes another reading of the file.
    const MOST_REPORTED: usize = 20;

    /// A phrase with a mistake is left out alone, and added to the `problems`.
    pub(super) fn parse(source: Source, problems: &mut Vec<Problem>) -> Result<Self, Problem> {
        let code = Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy();
        let lang = code.parse().map_err(|cause| source.whole().warning(format!("this file is skipped: {cause}")))?;
        let LanguageKeys { name, texts, areas } = parse_toml(&source)?;
        let mut file = Self { lang, name, phrases: BTreeMap::new(), texts, source };
        let mut mistakes = Vec::new();
        for (area, value) in areas {
            let toml::Value::Table(phrases) = value else {
                mistakes.push((area.clone(), format!("`{area}` must stand below a heading such as `[menu]`")));
                continue;
            };
            for (key, phrase) in phrases {
                let key = format!("{area}.{key}").to_lowercase();
                match Phrase::try_from(phrase) {
                    Ok(phrase) => {
                        file.phrases.insert(key, phrase);
                    }
                    Err(cause) => mistakes.push((key, cause)),
                }
            }
        }
        for (key, cause) in mistakes.into_iter().take(Self::MOST_REPORTED) {
            problems.push(file.place(&key).error(cause));
        }
        Ok(file)
    }

    pub(crate) fn place(&self, key: &str) -> Location {
        place_of(key, &self.source).unwrap_or_else(|| self.source.whole())
    }
}
