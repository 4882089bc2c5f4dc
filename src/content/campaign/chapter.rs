//! The `[[chapters]]` of a `campaign.toml`, which divide its map and set its levels in different places.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::landscape::{Daylight, Landscape, Locality};
use crate::base::{Problem, Rgb, Source, Text, composed, did_you_mean};
use crate::match3::Rules;

#[derive(Clone, Debug)]
pub(crate) struct Chapter {
    /// The place of its first level, from 0. It lasts until the next chapter.
    pub first: usize,
    pub name: Text,
    /// The id of a definition whose sprite stands at its end.
    pub picture: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ChapterKeys {
    #[schemars(with = "String")]
    first: Spanned<String>,
    name: Text,
    place: Option<Locality>,
    sky: Option<Daylight>,
    colour: Option<Rgb>,
    #[schemars(with = "Option<String>")]
    picture: Option<Spanned<String>>,
}

impl ChapterKeys {
    /// The name of its first level's file, in lower case and without `.toml`.
    pub(super) fn first_stem(&self) -> String {
        composed(self.first.get_ref().trim()).to_lowercase().trim_end_matches(".toml").into()
    }

    pub(super) fn landscape(&self, of_game: Landscape) -> Landscape {
        of_game.with(self.place, self.sky, self.colour)
    }

    /// `levels` are the names of the campaign's files, in order and without `.toml`.
    pub(super) fn read(self, header: &Source, levels: &[&str], definitions: &Rules) -> Result<Chapter, Problem> {
        let refuse = |at: &Spanned<String>, cause: String| header.at(at.span().start).error(cause);
        let wanted = self.first_stem();
        let first = levels.iter().position(|level| level.to_lowercase() == wanted).ok_or_else(|| {
            refuse(&self.first, format!("this campaign has no level `{wanted}`{}", did_you_mean(&wanted, levels)))
        })?;
        let mut picture = None;
        if let Some(written) = &self.picture {
            let id = definitions.full_id(written.get_ref());
            if definitions.find(&id).is_none() {
                let nearest = did_you_mean(&id, definitions.all().map(|(_, rule)| &rule.id));
                return Err(refuse(written, format!("`picture` names `{id}`, which nothing registers{nearest}")));
            }
            picture = Some(id);
        }
        Ok(Chapter { first, name: self.name, picture })
    }
}
