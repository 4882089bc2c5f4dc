//! How the theme shows what the scripts registered.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::base::Lang;
use crate::match3::{Kind, Rgb, Role, Rule, Rules};
use crate::ui::ViewContext;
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

pub(crate) fn kind_look(kind: Kind, rules: &Rules, cx: &ViewContext) -> Look {
    let look = rules.look(kind);
    let colour = look.colour.map_or(SPARE_COLOURS[kind.index() % SPARE_COLOURS.len()], channels);
    cx.theme.kind(kind.letter(), colour, look.emoji.as_deref().unwrap_or_default())
}

/// A kind on a board in text. A theme of sprites has its emoji stand in for them, where a cell is large enough.
pub(crate) fn board_look(kind: Kind, is_flat: bool, rules: &Rules, cx: &ViewContext) -> Look {
    let look = kind_look(kind, rules, cx);
    if is_flat { look } else { with_emoji(look, kind.letter(), rules.look(kind).emoji, cx) }
}

/// The same, for a special or a tile that has the cell to itself.
pub(crate) fn board_mark(rule: &Rule, is_flat: bool, cx: &ViewContext) -> Look {
    let look = mark_look(rule, true, cx);
    match scripted_look(rule) {
        Some((mark, _, emoji)) if !is_flat => with_emoji(look, mark, emoji.clone(), cx),
        _ => look,
    }
}

fn with_emoji(look: Look, plain: char, emoji: Option<String>, cx: &ViewContext) -> Look {
    // A glyph that the theme chose is kept.
    let is_plain = look.glyph.chars().eq([plain]);
    match emoji {
        Some(glyph) if is_plain && cx.theme.has_emoji_for_sprites() => Look { glyph, ..look },
        _ => look,
    }
}

/// The mark, colour and emoji that the script of a special or a tile gives it.
fn scripted_look(rule: &Rule) -> Option<(char, Option<Rgb>, &Option<String>)> {
    match &rule.role {
        Role::Special(special) => Some((special.mark, special.colour, &special.emoji)),
        Role::Tile(tile) => Some((tile.mark, tile.colour, &tile.emoji)),
        _ => None,
    }
}

/// A special or a tile, as it shows beside an item's letter; or, `alone`, where it has the cell to itself.
pub(crate) fn mark_look(rule: &Rule, alone: bool, cx: &ViewContext) -> Look {
    let (mark, colour, emoji) = scripted_look(rule).unwrap_or((' ', None, &None));
    let emoji = if alone { emoji.as_deref().unwrap_or_default() } else { "" };
    cx.theme.mark(&rule.id, mark, colour.map(channels), emoji)
}

/// The colour that a rule's script or the theme gives it, if either does.
pub(crate) fn rule_colour(rule: &Rule, cx: &ViewContext) -> Option<Color> {
    let scripted =
        scripted_look(rule).map_or(rule.counter().and_then(|counter| counter.colour), |(_, colour, _)| colour);
    cx.theme.rule_colour(&rule.id).or(scripted.map(|colour| channels(colour).into()))
}

/// A look as a piece of text.
pub(crate) fn badge(look: Look, cx: &ViewContext) -> Span<'static> {
    Span::styled(
        look.glyph,
        Style::new().fg(legible(look.colour, cx.theme.colour(theme::ColourRole::Background))).bold(),
    )
}

/// A rule's name, or its id if it has none.
pub(crate) fn name_of(rule: &Rule, lang: Lang) -> &str {
    if rule.name.is_empty() { &rule.id } else { rule.name.get(lang) }
}
