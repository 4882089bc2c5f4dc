//! The keys of a match-3 level, and which file sets each.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::base::{Location, Problem, Source, Text};
use crate::content::toml_file::{Count, place_of};
use crate::match3::{Pos, Turn};

/// A match-3 level.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct LevelKeys {
    pub name: Option<Text>,
    pub about: Option<Text>,
    /// The id of its ruleset.
    pub rules: Option<String>,
    /// In place of the ruleset's: "settled", "random" or "cascade".
    pub opening: Option<String>,
    /// In place of the ruleset's: "through", "stop", "slide" or "none".
    pub fall: Option<String>,
    /// In place of the ruleset's: how many items a turn takes before it calms, or false for never.
    pub calm_after: Option<OrFalse<Count>>,
    /// The figures that lose their effect at once in a calm wave. Any other then keeps it once a turn. Default: all.
    pub calm_holds: Option<Ids>,
    /// Definitions to add to the ruleset.
    pub with: Option<Ids>,
    /// Definitions to leave out.
    pub without: Option<Ids>,
    /// Of the ruleset's definitions, only these.
    pub only: Option<Ids>,
    /// With `cols`, a rectangle of random items.
    pub rows: Option<Count>,
    pub cols: Option<Count>,
    /// A text board: `?` is a random item, `#` a hole, and a letter an item of that kind.
    #[schemars(with = "Option<String>")]
    pub board: Option<Spanned<String>>,
    /// A grid of the board's size, of tiles' marks and `.`.
    #[schemars(with = "Option<String>")]
    pub tiles: Option<Spanned<String>>,
    /// A second such grid, of tiles that lie over their items, for cells that have two.
    #[schemars(with = "Option<String>")]
    pub tiles_over: Option<Spanned<String>>,
    /// "down", "up", "left", "right", or a grid of v ^ < >.
    #[schemars(with = "Option<String>")]
    pub gravity: Option<Spanned<String>>,
    /// Pairs such as ["3,1", "1,3"]: what flows out of the first cell goes into the second.
    pub portals: Option<Vec<[WrittenCell; 2]>>,
    /// Pairs such as ["1,1", "1,2"]: no swap passes between the two cells, which share a side.
    pub walls: Option<Vec<[WrittenCell; 2]>>,
    /// The letters of what is dealt, such as "SFPOM". Default: the ruleset's.
    pub kinds: Option<String>,
    /// With false, filler enters in place of new items.
    pub refill: Option<bool>,
    /// Makes the deal the same each time.
    pub seed: Option<u64>,
    /// How many the player has, or false for no limit.
    pub moves: Option<OrFalse<Count>>,
    /// Without it there is no clock.
    pub seconds: Option<Count>,
    /// The most moves that still earn two stars, and three.
    pub stars: Option<[Count; 2]>,
    /// What wins: a kind's letter or `score` with an amount, and tables of `tiles`, `counters` and `fired`.
    #[schemars(with = "Option<OrFalse<ContractKeys>>")]
    pub contract: Option<OrFalse<toml::Table>>,
    /// Starting stocks, by id.
    pub bonuses: Option<BTreeMap<String, Count>>,
    /// Relics that the level starts with.
    pub relics: Option<Ids>,
    /// What counters start at, by id.
    pub counters: Option<BTreeMap<String, Count>>,
    /// Turns that win it.
    #[schemars(with = "Option<Vec<String>>")]
    pub solution: Option<Vec<Turn>>,
    /// Definitions whose entry in the rules links to this level.
    pub teaches: Option<Ids>,
    /// Whether a player who has not won it yet is shown a first move.
    pub show_first_move: Option<bool>,
}

/// A contract, for editors. `contract.rs` reads it.
struct ContractKeys;

impl JsonSchema for ContractKeys {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Contract".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let amount = serde_json::json!({ "type": "integer", "minimum": 1 });
        let amounts = serde_json::json!({ "type": "object", "additionalProperties": amount });
        let amount_or_all = serde_json::json!({ "type": ["integer", "string"], "minimum": 1, "pattern": "^all$" });
        let tiles = serde_json::json!({ "type": "object", "additionalProperties": amount_or_all });
        schemars::json_schema!({
            "type": "object",
            "properties": { "score": amount, "tiles": tiles, "counters": amounts, "fired": amounts },
            "patternProperties": { "^[A-Za-z]$": amount },
            "additionalProperties": false,
        })
    }
}

/// A value, or `false` for none.
pub(in crate::content) struct OrFalse<T>(pub Option<T>);

impl<T: JsonSchema> JsonSchema for OrFalse<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("{}_or_false", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<T>(), { "type": "boolean", "not": { "const": true } }] })
    }
}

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

/// One end of a portal or one side of a wall, written `"3,1"`.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(in crate::content) struct WrittenCell(pub Pos);

impl TryFrom<String> for WrittenCell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.replace(';', ",").parse().map(Self)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected an id in quotes, or a list of them")]
pub(in crate::content) enum Ids {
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
    /// The level first.
    layers: Vec<(&'a Source, &'a LevelKeys)>,
}

impl<'a> Files<'a> {
    pub(super) fn new(level: (&'a Source, &'a LevelKeys), defaults: Option<(&'a Source, &'a LevelKeys)>) -> Self {
        let mut layers = vec![level];
        layers.extend(defaults);
        Self { layers }
    }

    /// What the level says itself, without its campaign's defaults.
    pub(super) fn level(&self) -> &LevelKeys {
        self.layers[0].1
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
