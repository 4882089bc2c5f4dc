//! The player's preferences. A new one needs a field and a default; `settings_file.rs` then stores it.

use std::collections::BTreeSet;

use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use crate::base::Lang;
use crate::content::ModSettings;
use crate::keys::{Bindings, Preset};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(super) version: u32,
    /// `None` follows the locale.
    pub lang: Option<Lang>,
    pub theme: String,
    pub pictures: Pictures,
    pub blocks: BlockChoice,
    pub background: Background,
    #[serde(deserialize_with = "word_or_number")]
    pub colours: Colours,
    pub speed: Speed,
    pub keys: Preset,
    /// Off silences the music too.
    pub sound: bool,
    #[serde(deserialize_with = "volume")]
    pub sound_volume: u8,
    pub music: bool,
    #[serde(deserialize_with = "volume")]
    pub music_volume: u8,
    /// The mods that are switched off, by name.
    pub disabled_mods: BTreeSet<String>,
    pub bindings: Bindings,
    pub mod_settings: ModSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            lang: None,
            theme: "fruit".into(),
            pictures: Pictures::Auto,
            blocks: BlockChoice::Auto,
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
            mod_settings: ModSettings::new(),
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

/// The protocol by which real pictures are sent to the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pictures {
    Auto,
    Off,
    Sixel,
    Kitty,
}

/// The characters that images are made of, where there are no real pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BlockChoice {
    Auto,
    Octants,
    Sextants,
    Halves,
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
    pub(super) const VERSION: u32 = 2;
    /// Of the volumes.
    pub(crate) const LOUDEST: u8 = 10;
}

/// Takes `256` for `"256"`.
fn word_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Colours, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let word = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
    Colours::deserialize(word.into_deserializer())
}

fn volume<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let volume = u8::try_from(i64::deserialize(deserializer)?).ok().filter(|&volume| volume <= Settings::LOUDEST);
    volume.ok_or_else(|| D::Error::custom(format!("a volume is 0 to {}", Settings::LOUDEST)))
}
