//! The player's preferences, in `settings.toml`.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::store::{self, FormatVersion, ReadError};
use crate::base::{Lang, Problem, Source};
use crate::content::{parse_toml, read};
use crate::keys::{Bindings, Preset};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    /// `None` follows the locale.
    pub lang: Option<Lang>,
    pub theme: String,
    pub background: Background,
    pub colours: Colours,
    pub speed: Speed,
    pub keys: Preset,
    /// Off silences the music too.
    pub sound: bool,
    pub sound_volume: u8,
    pub music: bool,
    pub music_volume: u8,
    /// The mods that are switched off, by name.
    pub disabled_mods: BTreeSet<String>,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            lang: None,
            theme: "letters".into(),
            background: Background::Auto,
            colours: Colours::Auto,
            speed: Speed::Normal,
            keys: Preset::Both,
            sound: true,
            sound_volume: 7,
            music: true,
            music_volume: 4,
            disabled_mods: BTreeSet::new(),
            bindings: Bindings::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Background {
    Auto,
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colours {
    Auto,
    Full,
    #[serde(rename = "256")]
    Palette,
    #[serde(rename = "16")]
    Basic,
    None,
}

/// Of animations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Speed {
    Slow,
    Normal,
    Fast,
    Off,
}

impl Settings {
    const VERSION: u32 = 1;
    /// Of the volumes.
    pub(crate) const LOUDEST: u8 = 10;

    /// The defaults, if there is no file.
    pub(crate) fn load(path: &Path) -> Result<Self, Problem> {
        Ok(if path.is_file() { Self::parse(&read(path)?)? } else { Self::default() })
    }

    pub(super) fn parse(source: &Source) -> Result<Self, ReadError> {
        if let Ok(stamp) = parse_toml::<FormatVersion>(source) {
            stamp.check(source, Self::VERSION)?;
        }
        parse_toml(source).map_err(ReadError::Damaged)
    }

    /// A file that a newer version wrote is left alone, and one with a mistake in it is first set aside.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Problem> {
        match path.is_file().then(|| read(path).map_err(ReadError::Damaged).and_then(|source| Self::parse(&source))) {
            Some(Err(ReadError::Newer(problem))) => return Err(problem),
            Some(Err(ReadError::Damaged(_))) => drop(store::set_aside(path)?),
            Some(Ok(_)) | None => {}
        }
        store::write(path, &toml::to_string(self).map_err(|error| Problem::new(error.to_string()))?)
    }
}
