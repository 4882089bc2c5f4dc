//! Where a game or a chapter is set: the scenery of its boards, of its map and of its front page.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::Rgb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Landscape {
    pub place: Locality,
    pub sky: Daylight,
    /// Of its ground, and of what grows there. Each place has a usual one.
    pub colour: Option<Rgb>,
}

/// The sort of place that the scenery shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Locality {
    #[default]
    Meadow,
    Snow,
    Forest,
    Greenhouse,
    Shed,
    Underground,
    Orchard,
    Hill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Daylight {
    #[default]
    Noon,
    Dawn,
    Dusk,
    Night,
}

impl Landscape {
    /// The usual place, under that sky.
    pub(crate) fn at(sky: Daylight) -> Self {
        Self { sky, ..Self::default() }
    }

    /// With what a table's keys say instead. Another place does not take this one's colour.
    pub(super) fn with(self, place: Option<Locality>, sky: Option<Daylight>, colour: Option<Rgb>) -> Self {
        let place = place.unwrap_or(self.place);
        let inherited = if place == self.place { self.colour } else { None };
        Self { place, sky: sky.unwrap_or(self.sky), colour: colour.or(inherited) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    const HEADER: &str = "
        rules = 'farm'
        rows = 6
        cols = 6
        moves = 3
        contract.F = 9
        front_page = { place = 'forest', sky = 'dusk', colour = '#ff8000' }
        chapters = [{ first = '10', name = 'b', place = 'snow' }, { first = '2.toml', name = 'a', sky = 'night' }]";

    #[test]
    fn a_level_has_its_chapters_landscape_and_that_has_the_games() {
        let files = ["campaign", "1", "2", "9", "10"].map(|stem| format!("levels/wood/{stem}.toml"));
        let mut files = files.each_ref().map(|path| (path.as_str(), ""));
        files[0].1 = HEADER;
        let content = Content::with_mods(&files);
        let found = Vec::from_iter(content.campaign("wood").unwrap().levels.iter().map(|file| file.landscape));
        let wood = Landscape { place: Locality::Forest, sky: Daylight::Dusk, colour: Some(Rgb(255, 128, 0)) };
        let at_night = Landscape { sky: Daylight::Night, ..wood };
        assert_eq!(found, [wood, at_night, at_night, Landscape { place: Locality::Snow, colour: None, ..wood }]);
    }

    #[test]
    fn a_file_that_is_read_alone_has_it_too() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/garden/30-long-way-round.toml");
        assert_eq!(Content::built_in().read_level(path.as_ref()).unwrap().landscape.place, Locality::Underground);
    }
}
