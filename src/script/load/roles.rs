//! What each type of definition becomes, and the fields that it cannot do without.

use std::collections::BTreeMap;

use super::fields::{ANY_ITEM, DefinitionType, Fields};
use crate::match3::{
    Asks, Bonus, Combo, Counter, Direction, Figure, HitBy, KindSet, Listener, ListenerEvent, Move, MoveStyle, Partner,
    Pattern, Points, Relic, Role, RuleId, Spawn, Special, TileRule,
};

const DEFAULT_PRIORITY: i32 = 50;

pub(super) fn role(sort: DefinitionType, fields: &Fields, numbers: &BTreeMap<&str, RuleId>) -> Result<Role, String> {
    let colour = fields.colour;
    let emoji = fields.emoji.clone();
    let mark = fields.mark.unwrap_or_default();
    let tile = fields.tile.as_deref().and_then(|id| numbers.get(id).copied());
    let known = |ids: &Vec<String>| ids.iter().filter_map(|id| numbers.get(&**id).copied()).collect();
    let needs_effect =
        [DefinitionType::Bonus, DefinitionType::AfterTurn, DefinitionType::Listener, DefinitionType::Move];
    if needs_effect.contains(&sort) && fields.effect.is_none() {
        let noun = if sort == DefinitionType::Listener { "listener" } else { sort.name() };
        return Err(format!("`effect` is missing, without which this {noun} does nothing"));
    }
    Ok(match sort {
        DefinitionType::Figure => Role::Figure(Figure {
            priority: fields.priority.unwrap_or(DEFAULT_PRIORITY),
            pattern: pattern(fields)?,
            kinds: fields.kinds.unwrap_or(KindSet::ALL),
            when: fields.when,
            is_rare: fields.rare.unwrap_or(false),
        }),
        DefinitionType::Special => {
            Role::Special(Special { mark, is_sturdy: fields.sturdy.unwrap_or(false), colour, emoji })
        }
        DefinitionType::Bonus => Role::Bonus(Bonus {
            key: fields.key.unwrap_or_default(),
            stock: fields.stock.unwrap_or(1),
            asks: match fields.asks {
                None => Asks::Aim,
                Some("kind") => Asks::AimAndKind,
                Some("cell") => Asks::AimAndCell,
                Some("nothing") => Asks::Nothing,
                Some(other) => return Err(format!("`asks` cannot be `{other}` for a bonus, only for a move")),
            },
        }),
        DefinitionType::Combo => {
            let partner = |ids: &Vec<String>| {
                if ids.iter().any(|id| id == ANY_ITEM) { Partner::AnyItem } else { Partner::Specials(known(ids)) }
            };
            let sides = fields.pair.as_ref().ok_or("`pair` is missing: the two specials to swap")?;
            match sides.each_ref().map(partner) {
                [Partner::AnyItem, Partner::AnyItem] => return Err("`pair` must name a special on one side".into()),
                pair => Role::Combo(Combo { pair }),
            }
        }
        DefinitionType::Tile => {
            let blocks = fields.blocks.unwrap_or(false);
            let hit_by = fields.hit_by.unwrap_or(HitBy { figure: !blocks, neighbour: blocks, blast: true });
            let timer = fields.timer.as_deref().and_then(|id| numbers.get(id).copied());
            let intent = fields.intent.clone().unwrap_or_default();
            Role::Tile(TileRule {
                mark,
                colour,
                emoji,
                layers: fields.layers.unwrap_or(1),
                blocks,
                hit_by,
                timer,
                intent,
            })
        }
        DefinitionType::Adjust => match fields.points {
            Some(Points::Scripted(callback)) => Role::Adjust(callback),
            _ => return Err("`points` must be a function of the points so far".into()),
        },
        DefinitionType::AfterTurn => Role::AfterTurn(tile),
        DefinitionType::Counter => Role::Counter(Counter {
            lasts_the_run: fields.lasts.unwrap_or(false),
            is_countdown: fields.countdown.unwrap_or(false),
            cells: fields.cells,
            goal: fields.goal,
            colour,
        }),
        DefinitionType::Listener => match fields.event {
            None => return Err("`event` is missing: one of `start`, `fired`, `taken`, `fall` and `won`".into()),
            Some(event) if event != ListenerEvent::Fired && fields.of.is_some() => {
                return Err("`of` goes only with the event `fired`".into());
            }
            Some(event) => Role::Listener(Listener { event, of: fields.of.as_ref().map(known) }),
        },
        DefinitionType::Spawn => Role::Spawn(Spawn {
            tile,
            item: fields.item.ok_or("`item` is missing: the function that chooses what enters")?,
        }),
        DefinitionType::Move => Role::Move(Move {
            key: fields.key.unwrap_or_default(),
            style: match fields.asks {
                None | Some("nothing") => MoveStyle::Tap,
                Some("cell") => MoveStyle::Drag,
                Some("path") if fields.options.is_some() => MoveStyle::Chain,
                Some("path") => {
                    return Err("`options` is missing, without which no hint or bot could find a path".into());
                }
                Some(other) => return Err(format!("`asks` cannot be `{other}` for a move, only for a bonus")),
            },
            must_match: fields.must_match.unwrap_or(false),
            options: fields.options,
        }),
        DefinitionType::Relic => Role::Relic(Relic {
            with: fields.with.clone().unwrap_or_default(),
            without: fields.without.clone().unwrap_or_default(),
        }),
        DefinitionType::Ruleset | DefinitionType::Kind => return Err(format!("a {} is no rule", sort.name())),
    })
}

fn pattern(fields: &Fields) -> Result<Pattern, &'static str> {
    match (fields.line, &fields.shape, fields.find) {
        (None, ..) if fields.direction.is_some() && fields.patterns() == 1 => Err("`direction` goes only with `line`"),
        (_, None, _) if fields.fixed.is_some() && fields.patterns() == 1 => Err("`fixed` goes only with `shape`"),
        (Some(length), None, None) => {
            let straight = || vec![Direction::Horizontal, Direction::Vertical];
            Ok(Pattern::Line { length, directions: fields.direction.clone().unwrap_or_else(straight) })
        }
        (None, Some(pictures), None) => {
            Ok(Pattern::Shapes { pictures: pictures.clone(), fixed: fields.fixed.unwrap_or(false) })
        }
        (None, None, Some(find)) => Ok(Pattern::Find(find)),
        _ => Err("a figure needs exactly one of `line`, `shape` and `find`"),
    }
}
