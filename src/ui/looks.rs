//! How the theme shows what the scripts registered.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::base::Lang;
use crate::match3::{Kind, Rgb, Role, Rule, Rules};
use crate::ui::Context;
use crate::ui::theme::{self, Look, legible};

/// For a kind whose script gives no colour: neighbours in the alphabet differ most.
const SPARE_COLOURS: [[u8; 3]; 7] = [
    [86, 180, 233],
    [240, 128, 170],
    [64, 200, 180],
    [200, 160, 110],
    [130, 140, 250],
    [190, 220, 90],
    [200, 200, 200],
];

fn channels(Rgb(red, green, blue): Rgb) -> [u8; 3] {
    [red, green, blue]
}

pub(crate) fn kind_look(kind: Kind, rules: &Rules, cx: &Context) -> Look {
    let look = rules.look(kind);
    let colour = look.colour.map_or(SPARE_COLOURS[kind.index() % SPARE_COLOURS.len()], channels);
    cx.theme.kind(kind.letter(), colour, look.emoji.as_deref().unwrap_or_default())
}

/// A special or a tile, as it shows beside an item's letter; or, `alone`, where it has the cell to itself.
pub(crate) fn mark_look(rule: &Rule, alone: bool, cx: &Context) -> Look {
    let (mark, colour, emoji) = match &rule.role {
        Role::Special(special) => (special.mark, special.colour, &special.emoji),
        Role::Tile(tile) => (tile.mark, tile.colour, &tile.emoji),
        _ => return Look { glyph: " ".into(), colour: Color::Reset },
    };
    cx.theme.mark(&rule.id, mark, colour.map(channels), emoji.as_deref().filter(|_| alone).unwrap_or_default())
}

/// A look as a piece of text.
pub(crate) fn badge(look: Look, cx: &Context) -> Span<'static> {
    Span::styled(
        look.glyph,
        Style::new().fg(legible(look.colour, cx.theme.colour(theme::ColourRole::Background))).bold(),
    )
}

/// A rule's name, or its id if it has none.
pub(crate) fn name_of(rule: &Rule, lang: Lang) -> &str {
    if rule.name.is_empty() { &rule.id } else { rule.name.get(lang) }
}

#[allow(dead_code)]
pub(crate) fn sprite_width(rule: &Rule, kind: &crate::match3::KindLook) -> Option<usize> {
    Some(rule.sprite.as_ref().or(kind.sprite.as_ref())?.picture(8, 1).width)
}
