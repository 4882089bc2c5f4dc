//! Reads a maze level from TOML, over its campaign's defaults.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::listing::stem_of;
use super::toml_file::{Count, parse_toml, place_of, place_within};
use crate::base::{Problem, Rgb, Source, Text};
use crate::maze::{Design, Drawing, Masonry, MazeLevel};

/// Reads a level. `campaign` is the `campaign.toml` beside it, whose own name and description are not the level's.
pub(crate) fn read_maze_level(campaign: Option<&Source>, level: &Source) -> Result<MazeLevel, Problem> {
    let mut design = Design::default();
    if let Some(campaign) = campaign {
        parse_toml::<MazeKeys>(campaign)?.apply(campaign, &mut design)?;
    }
    let mut file: MazeKeys = parse_toml(level)?;
    design.name = file.name.take().filter(|name| !name.is_empty()).unwrap_or_else(|| Text::plain(&stem_of(level)));
    design.about = file.about.take().unwrap_or_default();
    file.apply(level, &mut design)?;

    MazeLevel::try_from(design).map_err(|error| {
        let written = [Some(level), campaign].into_iter().flatten().find_map(|source| place_of(error.key, source));
        written.unwrap_or_else(|| level.whole()).error(error.cause)
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MazeKeys {
    name: Option<Text>,
    about: Option<Text>,
    #[serde(rename = "game")]
    _game: Option<String>,
    #[serde(rename = "order")]
    _order: Option<i64>,
    #[serde(rename = "front_page")]
    #[schemars(with = "Option<serde_json::Value>")]
    _front_page: Option<serde::de::IgnoredAny>,
    seconds: Option<Count>,
    openers: Option<Count>,
    arrows: Option<Count>,
    teleporters: Option<Count>,
    receivers: Option<Count>,
    treasure: Option<[Count; 2]>,
    loops: Option<Count>,
    walk: Option<f64>,
    turn: Option<Count>,
    seed: Option<u64>,
    #[schemars(with = "Option<String>")]
    maze: Option<Spanned<String>>,
    #[serde(default)]
    score: ScoreTable,
    #[serde(default)]
    look: LookTable,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ScoreTable {
    start: Option<Count>,
    treasure: Option<Count>,
    retry: Option<Count>,
    wall: Option<Count>,
    aerial: Option<Count>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LookTable {
    masonry: Option<Masonry>,
    wall: Option<Rgb>,
    floor: Option<Rgb>,
    accent: Option<Rgb>,
    flame: Option<Rgb>,
    fog: Option<Rgb>,
}

impl MazeKeys {
    fn apply(self, source: &Source, design: &mut Design) -> Result<(), Problem> {
        fn set<T>(field: &mut T, written: Option<impl Into<T>>) {
            if let Some(value) = written {
                *field = value.into();
            }
        }
        set(&mut design.seconds, self.seconds);
        set(&mut design.openers, self.openers);
        set(&mut design.arrows, self.arrows);
        set(&mut design.teleporters, self.teleporters);
        set(&mut design.receivers, self.receivers);
        set(&mut design.treasure, self.treasure.map(|range| range.map(u32::from)));
        set(&mut design.loops, self.loops);
        set(&mut design.walk, self.walk.map(|cells| (cells * 100.0).round() as u32));
        set(&mut design.turn, self.turn);
        set(&mut design.seed, self.seed);
        set(&mut design.maze, self.maze.map(|text| read_drawing(source, &text)).transpose()?);
        set(&mut design.score.start, self.score.start);
        set(&mut design.score.treasure, self.score.treasure);
        set(&mut design.score.retry, self.score.retry);
        set(&mut design.score.wall, self.score.wall);
        set(&mut design.score.aerial, self.score.aerial);
        set(&mut design.look.masonry, self.look.masonry);
        set(&mut design.look.wall, self.look.wall);
        set(&mut design.look.floor, self.look.floor);
        set(&mut design.look.accent, self.look.accent);
        set(&mut design.look.flame, self.look.flame);
        set(&mut design.look.fog, self.look.fog);
        Ok(())
    }
}

fn read_drawing(source: &Source, text: &Spanned<String>) -> Result<Drawing, Problem> {
    Drawing::parse(text.get_ref()).map_err(|error| place_within(source, text, error.offset).error(error.cause))
}

#[cfg(test)]
mod tests;
