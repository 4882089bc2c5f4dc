//! JSON schemas of the files that people write, made from the types that read them.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};

use super::campaign::CampaignKeys;
use super::level::LevelKeys;
use super::maze_level::MazeKeys;
use super::package::Manifest;
use super::test_file::TestKeys;

/// A level of either game. A `campaign.toml` has the same keys, as the defaults of its levels.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum AnyLevelKeys {
    Match3(Box<Match3Keys>),
    Maze(Box<MazeKeys>),
}

/// A match-3 level, or its campaign.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
struct Match3Keys {
    #[serde(flatten)]
    level: LevelKeys,
    #[serde(flatten)]
    campaign: CampaignKeys,
}

/// A level, the turns to play on it, and what must happen.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
struct AllTestKeys {
    #[serde(flatten)]
    level: LevelKeys,
    #[serde(flatten)]
    test: TestKeys,
}

/// In the draft that editors know best.
pub(crate) fn schema_of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

/// Each with its name, and the paths that it is for.
pub(crate) fn schemas() -> Vec<(&'static str, &'static str, Schema)> {
    vec![
        ("mod", "**/mod.toml", schema_of::<Manifest>()),
        ("test", "**/tests/*.toml", schema_of::<AllTestKeys>()),
        ("level", "**/levels/*/*.toml", schema_of::<AnyLevelKeys>()),
        ("campaign", "**/campaign.toml", schema_of::<AnyLevelKeys>()),
    ]
}
