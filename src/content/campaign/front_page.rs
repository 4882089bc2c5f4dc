//! The `[front_page]` of a `campaign.toml`: the picture and the menu with which a game opens.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::id_of;
use super::landscape::{Daylight, Landscape, Locality};
use crate::base::{Problem, Rgb, Source, did_you_mean};
use crate::match3::{Kind, Rules};

#[derive(Clone, Debug)]
pub(crate) struct FrontPage {
    /// Never empty.
    pub menu: Vec<FrontEntry>,
    pub landscape: Landscape,
    /// What stands in its landscape. Without any, it is what the first level deals.
    pub pictures: Vec<SpriteOwner>,
    /// The id of the campaign on whose front page this one is a tab.
    pub edition_of: Option<String>,
}

/// An entry of a front page's menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FrontEntry {
    /// Goes on as whoever played last, with no question.
    Play,
    NewGame,
    Resume,
    Map,
    /// The relics, kits and stakes of a game that is played in runs, and the runs that were played.
    Collection,
    History,
    Rules,
    /// Changes between pictures and capital letters.
    Look,
    Quit,
}

/// Something that has a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SpriteOwner {
    Kind(Kind),
    Definition(String),
}

impl Default for FrontPage {
    fn default() -> Self {
        let menu = vec![
            FrontEntry::Play,
            FrontEntry::NewGame,
            FrontEntry::Map,
            FrontEntry::Collection,
            FrontEntry::History,
            FrontEntry::Rules,
            FrontEntry::Quit,
        ];
        Self { menu, landscape: Landscape::default(), pictures: Vec::new(), edition_of: None }
    }
}

impl FrontPage {
    /// Whether every way in from its menu asks who is playing.
    pub(crate) fn always_asks_a_name(&self) -> bool {
        !self.menu.contains(&FrontEntry::Play)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FrontPageKeys {
    #[schemars(with = "Option<Vec<FrontEntry>>")]
    menu: Option<Spanned<Vec<FrontEntry>>>,
    place: Option<Locality>,
    sky: Option<Daylight>,
    colour: Option<Rgb>,
    #[serde(default)]
    #[schemars(with = "Option<Vec<String>>", !default)]
    pictures: Vec<Spanned<String>>,
    edition_of: Option<String>,
}

impl FrontPageKeys {
    pub(super) fn landscape(&self) -> Landscape {
        Landscape::default().with(self.place, self.sky, self.colour)
    }

    /// A picture that nothing registers is left out, and added to the `problems`.
    pub(super) fn read(self, header: &Source, definitions: &Rules, problems: &mut Vec<Problem>) -> FrontPage {
        let mut page = FrontPage { landscape: self.landscape(), ..FrontPage::default() };
        if let Some(menu) = self.menu {
            if menu.get_ref().iter().any(|entry| matches!(entry, FrontEntry::Play | FrontEntry::NewGame)) {
                page.menu = menu.into_inner();
            } else {
                problems.push(header.at(menu.span().start).error("`menu` starts no game: add `play` or `new_game`"));
            }
        }
        for written in self.pictures {
            match sprite_owner(written.get_ref(), definitions) {
                Ok(owner) => page.pictures.push(owner),
                Err(cause) => problems.push(header.at(written.span().start).error(cause)),
            }
        }
        page.edition_of = self.edition_of.map(|name| id_of(name.trim()));
        page
    }
}

fn sprite_owner(written: &str, definitions: &Rules) -> Result<SpriteOwner, String> {
    let id = definitions.full_id(written);
    if definitions.find(&id).is_some() {
        return Ok(SpriteOwner::Definition(id));
    }
    match Kind::named(&written.trim().to_uppercase()) {
        Some(kind) if definitions.has_kind(kind) => Ok(SpriteOwner::Kind(kind)),
        _ => {
            let nearest = did_you_mean(&id, definitions.all().map(|(_, rule)| &rule.id));
            Err(format!("`pictures` names `{}`, which nothing registers{nearest}", written.trim()))
        }
    }
}
