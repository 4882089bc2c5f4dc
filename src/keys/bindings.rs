//! What the settings say about keys: a preset, and the actions that the player has given other keys.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::Value;

use super::{Arrow, Key, KeyAction};

/// The letters that work as arrows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Preset {
    /// WASD and ZQSD, so that neither keyboard needs a setting.
    #[default]
    Both,
    Zqsd,
    Wasd,
    Hjkl,
}

impl Preset {
    pub(super) fn letters(self, arrow: Arrow) -> &'static str {
        let up_down_left_right = match self {
            Self::Both => ["wz", "s", "aq", "d"],
            Self::Zqsd => ["z", "s", "q", "d"],
            Self::Wasd => ["w", "s", "a", "d"],
            Self::Hjkl => ["k", "j", "h", "l"],
        };
        up_down_left_right[arrow as usize]
    }
}

/// An action that is listed has these keys and no others.
pub(crate) type Bindings = BTreeMap<KeyAction, KeyList>;

/// In the file, one key or a list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyList(pub Vec<Key>);

impl Serialize for KeyList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Key::to_string))
    }
}

impl<'de> Deserialize<'de> for KeyList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = |value: &Value| match value {
            Value::String(name) => name.parse(),
            other => other.to_string().parse(),
        };
        let keys: Result<_, String> = match Value::deserialize(deserializer)? {
            Value::Array(values) => values.iter().map(key).collect(),
            value => key(&value).map(|key| vec![key]),
        };
        keys.map(Self).map_err(D::Error::custom)
    }
}

impl Serialize for KeyAction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for KeyAction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| KeyAction::all().map(KeyAction::name).collect());
        let name = String::deserialize(deserializer)?;
        Self::named(&name.to_lowercase().replace(['-', ' '], "_")).ok_or_else(|| D::Error::unknown_field(&name, &NAMES))
    }
}
