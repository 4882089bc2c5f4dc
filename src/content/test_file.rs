//! A mod's test: a level, the turns to play on it, and what must happen.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::any_case::keys_of;
use super::campaign::CampaignKeys;
use super::level::LevelReader;
use super::parse_toml;
use super::toml_file::{place_of, place_within};
use crate::base::{Location, Problem, Source};
use crate::match3::{Layout, Level, Rules, Turn};
use crate::script::{Origin, Rulebook, SettingValue};

/// What a test need not say. Filler enters in place of new items, so that no result rests on chance.
const DEFAULTS: &str = "moves = false\ncontract = false\nrefill = false";

/// A file in a mod's `tests/`.
#[derive(Clone)]
pub(crate) struct TestFile {
    pub source: Result<Source, Problem>,
    pub origin: Origin,
    pub package: Option<Arc<str>>,
}

/// A test's own keys. Its others are a level's.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct TestKeys {
    /// Such as "1,3:2,3" or "bomb@2,2". With none, the board is settled as it stands.
    #[serde(default)]
    #[schemars(with = "Option<Vec<String>>", !default)]
    pub turns: Vec<Turn>,
    /// The package's settings, where they are not its defaults.
    #[serde(default)]
    #[schemars(with = "Option<BTreeMap<String, SettingValue>>", !default)]
    pub settings: BTreeMap<String, SettingValue>,

    pub expect: Expectation,
}

/// What must be so once the turns are played. Only what is given is looked at.
#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Expectation {
    /// The id of each figure, special, bonus, move, combo and tile that fires, in order.
    pub fired: Option<Vec<String>>,
    pub score: Option<u64>,
    pub waves: Option<usize>,
    pub moves_left: Option<u32>,
    /// What these kinds earn toward a contract, by letter.
    pub credit: Option<BTreeMap<String, i64>>,
    /// The values of these counters.
    pub counters: Option<BTreeMap<String, i64>>,
    pub outcome: Option<ExpectedOutcome>,
    /// The relics that are held at the end, in order.
    pub relics: Option<Vec<String>>,
    /// The last turn is refused: true, or some words of the reason.
    #[serde(default)]
    pub refused: ExpectedRefusal,
    /// The last board, in which `?` is anything.
    #[schemars(with = "Option<String>")]
    board: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ExpectedOutcome {
    Won,
    Lost,
    Unfinished,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false, or some words of the reason in quotes")]
pub(crate) enum ExpectedRefusal {
    Is(bool),
    Saying(String),
}

impl Default for ExpectedRefusal {
    fn default() -> Self {
        Self::Is(false)
    }
}

/// A test that is ready to play.
pub(crate) struct ModTest {
    pub level: Arc<Level>,
    pub keys: TestKeys,
    pub board: Option<Layout>,
    /// Every definition, with the ids and marks that the file writes.
    pub definitions: Rules,
    source: Source,
}

impl TestKeys {
    pub(crate) fn parse(source: &Source) -> Result<Self, Problem> {
        parse_toml(source)
    }
}

impl ModTest {
    pub(crate) fn read(source: &Source, package: Option<&str>, rulebook: &Rulebook) -> Result<Self, Problem> {
        let keys = TestKeys::parse(source)?;
        let mut reader = LevelReader::new(rulebook, [keys_of::<TestKeys>(), keys_of::<CampaignKeys>()].concat());
        reader.enter(package);
        let level = reader.read(Some(&Source::new(&source.name, DEFAULTS)), source, "test")?.into();
        let definitions = rulebook.definitions_in(package);
        let read_board = |text: &Spanned<String>| {
            Layout::parse(text.get_ref(), &definitions)
                .map_err(|error| place_within(source, text, error.offset).error(error.cause))
        };
        let board = keys.expect.board.as_ref().map(read_board).transpose()?;
        let test = Self { level, keys, board, definitions, source: source.clone() };
        if test.keys.expect == Expectation::default() {
            return Err(test.place("expect").error("this test expects nothing; add a line such as `score = 3`"));
        }
        Ok(test)
    }

    /// Where a key is or, if it is nowhere, the file.
    pub(crate) fn place(&self, key: &str) -> Location {
        place_of(key, &self.source).unwrap_or_else(|| self.source.whole())
    }
}
