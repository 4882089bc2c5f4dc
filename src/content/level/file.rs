//! The keys of a match-3 level, and which file sets each.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::base::{Location, Problem, Source, Text};
use crate::content::parse_toml;
use crate::content::toml_file::{Count, place_of};
use crate::match3::{Pos, Turn};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelKeys {
    pub name: Option<Text>,
    pub about: Option<Text>,
    pub rules: Option<String>,
    pub with: Option<Ids>,
    pub without: Option<Ids>,
    pub only: Option<Ids>,
    pub rows: Option<Count>,
    pub cols: Option<Count>,
    pub board: Option<Spanned<String>>,
    pub tiles: Option<Spanned<String>>,
    pub gravity: Option<Spanned<String>>,
    pub portals: Option<Vec<[Portal; 2]>>,
    pub kinds: Option<String>,
    pub refill: Option<bool>,
    pub seed: Option<u64>,
    pub moves: Option<OrFalse<Count>>,
    pub seconds: Option<Count>,
    pub stars: Option<[Count; 2]>,
    pub contract: Option<OrFalse<toml::Table>>,
    pub bonuses: Option<BTreeMap<String, Count>>,
    pub solution: Option<Vec<Turn>>,
    #[serde(rename = "game")]
    _game: Option<GameType>,
    #[serde(rename = "order")]
    _order: Option<i64>,
    #[serde(rename = "mode")]
    _mode: Option<toml::Value>,
    #[serde(rename = "package")]
    _package: Option<serde::de::IgnoredAny>,
    #[serde(rename = "chapters")]
    _chapters: Option<serde::de::IgnoredAny>,
    #[serde(rename = "rewards")]
    _rewards: Option<serde::de::IgnoredAny>,
}

/// A value, or `false` for none.
pub(super) struct OrFalse<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OrFalse<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::Boolean(false) => Ok(Self(None)),
            value => T::deserialize(value)
                .map(|value| Self(Some(value)))
                .map_err(|error| serde::de::Error::custom(error.message())),
        }
    }
}

/// One end of a portal, written `"3,1"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Portal(pub Pos);

impl TryFrom<String> for Portal {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.replace(';', ",").parse().map(Self)
    }
}

/// What the `game` key says.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::content) enum GameType {
    #[default]
    Match3,
    Maze,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an id in quotes, or a list of them")]
pub(super) enum Ids {
    One(String),
    Many(Vec<String>),
}

impl Ids {
    pub(super) fn all(&self) -> &[String] {
        match self {
            Self::One(id) => std::slice::from_ref(id),
            Self::Many(ids) => ids,
        }
    }
}

/// A level's file over its campaign's.
pub(super) struct Files<'a> {
    /// The level's own first.
    layers: Vec<(&'a Source, LevelKeys)>,
}

impl<'a> Files<'a> {
    pub(super) fn parse(defaults: Option<&'a Source>, level: &'a Source) -> Result<Self, Problem> {
        let layer = |source| Ok((source, parse_toml(source)?));
        Ok(Self { layers: std::iter::once(level).chain(defaults).map(layer).collect::<Result<_, Problem>>()? })
    }

    pub(super) fn own(&self) -> &LevelKeys {
        &self.layers[0].1
    }

    pub(super) fn get<T>(&self, key: fn(&LevelKeys) -> &Option<T>) -> Option<&T> {
        self.with_source(key).map(|(_, value)| value)
    }

    pub(super) fn with_source<T>(&self, key: fn(&LevelKeys) -> &Option<T>) -> Option<(&Source, &T)> {
        self.layers.iter().find_map(|(source, keys)| Some((*source, key(keys).as_ref()?)))
    }

    /// Where a key is set or, if it is nowhere, the top of the level.
    pub(super) fn place(&self, key: &str) -> Location {
        self.layers.iter().find_map(|(source, _)| place_of(key, source)).unwrap_or_else(|| self.layers[0].0.line(1))
    }

    pub(super) fn refuse<T>(&self, key: &str, cause: impl AsRef<str>) -> Result<T, Problem> {
        Err(self.place(key).error(cause))
    }
}
