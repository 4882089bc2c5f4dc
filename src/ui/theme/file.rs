//! A theme as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use unicode_width::UnicodeWidthStr;

use crate::base::{Rgb, Text, printable};
use crate::sprite::Sprite;

/// What a file leaves out comes from the default theme, or from the scripts.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ThemeFile {
    pub name: Text,
    /// By default, emoji only stand in for sprites that do not fit.
    #[schemars(with = "Option<bool>")]
    pub emoji: EmojiUse,
    /// Whether boards are drawn with sprites where they can be. By default, only if the file has one.
    pub sprites: Option<bool>,
    pub monochrome: bool,
    pub dark: BTreeMap<ColourRole, Rgb>,
    pub light: BTreeMap<ColourRole, Rgb>,
    /// By letter.
    pub kinds: BTreeMap<Letter, Override>,
    /// Specials, tiles and bonuses, by id.
    pub marks: BTreeMap<String, Override>,
}

/// When kinds, specials and tiles are drawn as their emoji.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "bool")]
pub(super) enum EmojiUse {
    Always,
    Never,
    #[default]
    InPlaceOfSprites,
}

impl From<bool> for EmojiUse {
    fn from(is_on: bool) -> Self {
        if is_on { Self::Always } else { Self::Never }
    }
}

impl ThemeFile {
    pub(super) fn wants_sprites(&self) -> bool {
        self.sprites.unwrap_or_else(|| self.kinds.values().chain(self.marks.values()).any(|look| look.sprite.is_some()))
    }
}

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ColourRole {
    Background,
    Text,
    Dim,
    Accent,
    Good,
    Warning,
    Bad,
    /// Behind the items, and in the empty part of a bar.
    Board,
    Cursor,
    Selection,
    Hint,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Override {
    pub glyph: Option<Glyph>,
    pub colour: Option<Rgb>,
    #[schemars(with = "Option<String>")]
    pub sprite: Option<Sprite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(super) struct Letter(pub char);

impl TryFrom<String> for Letter {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let letter = written.to_ascii_uppercase().parse().ok().filter(char::is_ascii_alphabetic);
        letter.map(Self).ok_or("a kind is one letter, A to Z")
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(super) struct Glyph(pub String);

impl TryFrom<String> for Glyph {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        fits_a_cell(&written).then_some(Self(written)).ok_or("a glyph is visible text, one or two columns wide")
    }
}

pub(super) fn fits_a_cell(glyph: &str) -> bool {
    glyph.len() <= 16 && printable(glyph) == glyph && !glyph.trim().is_empty() && (1..=2).contains(&glyph.width())
}
