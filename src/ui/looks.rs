//! How the theme shows what the scripts registered.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::base::{Lang, Rgb};
use crate::match3::{Cost, Kind, Pos, Role, Rule, RuleId, Rules};
use crate::ui::ViewContext;
use crate::ui::colour::legible;
use crate::ui::theme::{self, Look};

/// For a kind whose script gives no colour: neighbours in the alphabet differ most.
const SPARE_COLOURS: [Rgb; 7] = [
    Rgb(86, 180, 233),
    Rgb(240, 128, 170),
    Rgb(64, 200, 180),
    Rgb(200, 160, 110),
    Rgb(130, 140, 250),
    Rgb(190, 220, 90),
    Rgb(200, 200, 200),
];

/// Each as it is shown, and as it is typed.
const TILE_ARROWS: [(char, char, Pos); 4] =
    [('↑', '^', Pos::UP), ('↓', 'v', Pos::DOWN), ('←', '<', Pos::LEFT), ('→', '>', Pos::RIGHT)];

pub(crate) fn kind_look(kind: Kind, rules: &Rules, cx: &ViewContext) -> Look {
    let look = rules.look(kind);
    let colour = look.colour.unwrap_or(SPARE_COLOURS[kind.index() % SPARE_COLOURS.len()]);
    cx.theme.kind(kind.letter(), colour, look.emoji.as_deref().unwrap_or_default())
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
    let (mark, emoji) = if shares_its_cell(rule) {
        (tile_sign(rule, mark, cx), "")
    } else if alone {
        (mark, emoji.as_deref().unwrap_or_default())
    } else {
        (mark, "")
    };
    cx.theme.mark(&rule.id, mark, colour, emoji)
}

/// Such as `6 Mana + 1 Gold`.
pub(crate) fn price_text(cost: &Cost, rules: &Rules, cx: &ViewContext) -> String {
    let parts = cost.iter().filter(|&&(_, price)| price > 0);
    let parts: Vec<_> = parts.map(|&(counter, price)| amount_text(price, counter, rules, cx)).collect();
    if parts.is_empty() { t!(cx, "level.free") } else { parts.join(" + ") }
}

/// So many of a counter: with its unit, or else with its name.
pub(crate) fn amount_text(amount: i64, counter: RuleId, rules: &Rules, cx: &ViewContext) -> String {
    match rules[counter].counter().and_then(|counter| counter.unit.as_ref()) {
        Some(unit) => format!("{amount}{unit}"),
        None => format!("{amount} {}", name_of(&rules[counter], cx.lang)),
    }
}

fn shares_its_cell(rule: &Rule) -> bool {
    rule.tile().is_some_and(|tile| !tile.form.blocks)
}

/// A letter or an emoji beside an item would read as another item, so such a tile gets a texture of its own.
fn tile_sign(rule: &Rule, mark: char, cx: &ViewContext) -> char {
    const TEXTURES: [char; 8] = ['~', ':', '≈', '░', '"', ';', '\'', '_'];
    let needs_a_texture = |rule: &&Rule| {
        shares_its_cell(rule)
            && tile_direction(rule).is_none()
            && rule.tile().is_some_and(|tile| tile.mark.is_alphabetic())
    };
    if let Some((sign, ..)) = TILE_ARROWS.iter().find(|&&(_, _, step)| Some(step) == tile_direction(rule)) {
        return *sign;
    }
    if !needs_a_texture(&rule) {
        return mark;
    }
    let textured = cx.definitions.all().map(|(_, other)| other).filter(needs_a_texture);
    TEXTURES[textured.take_while(|other| other.id != rule.id).count() % TEXTURES.len()]
}

/// The way that a permanent tile points, if it lies under items and its mark is an arrow.
pub(crate) fn tile_direction(rule: &Rule) -> Option<Pos> {
    let tile = rule.tile().filter(|tile| tile.is_permanent() && !tile.form.blocks)?;
    let arrow = TILE_ARROWS.iter().find(|&&(sign, typed, _)| tile.mark == sign || tile.mark == typed);
    arrow.map(|&(.., step)| step)
}

/// The colour that a rule's script or the theme gives it, if either does.
pub(crate) fn rule_colour(rule: &Rule, cx: &ViewContext) -> Option<Color> {
    let scripted =
        scripted_look(rule).map_or(rule.counter().and_then(|counter| counter.colour), |(_, colour, _)| colour);
    cx.theme.rule_colour(&rule.id).or(scripted.map(Color::from))
}

/// A look as a piece of text.
pub(crate) fn badge(look: Look, cx: &ViewContext) -> Span<'static> {
    Span::styled(
        look.glyph,
        Style::new().fg(legible(look.colour, cx.theme.colour(theme::ColourRole::Background))).bold(),
    )
}

pub(crate) fn name_of(rule: &Rule, lang: Lang) -> &str {
    rule.name.get(lang)
}
