//! What each type of definition becomes, and the fields that it cannot do without.

use std::collections::BTreeMap;

use super::fields::{ANY_ITEM, DefinitionType, Fields, SwapField};
use crate::match3::{
    Adjustment, Amount, Asks, Bonus, Combo, Counter, Direction, Figure, HitBy, KindSet, Listener, ListenerEvent, Move,
    MoveStyle, Partner, Pattern, Points, Pos, Relic, Role, RuleId, RunOption, Spawn, Special, TileForm, TileLayer,
    TileRule, Turn,
};

pub(super) fn priority(fields: &Fields) -> i32 {
    fields.priority.unwrap_or(50)
}

pub(super) fn role(
    id: &str,
    sort: DefinitionType,
    fields: &Fields,
    numbers: &BTreeMap<&str, RuleId>,
) -> Result<Role, String> {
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
            priority: priority(fields),
            pattern: pattern(fields)?,
            kinds: fields.kinds.as_ref().map_or(KindSet::ALL, |kinds| kinds.iter().copied().collect()),
            when: fields.when,
            is_rare: fields.rare.unwrap_or(false),
        }),
        DefinitionType::Special => {
            Role::Special(Special { mark, is_sturdy: fields.sturdy.unwrap_or(false), colour, emoji })
        }
        DefinitionType::Bonus => Role::Bonus(Bonus {
            key: fields.key.unwrap_or_default(),
            stock: fields.stock.unwrap_or(Some(1)),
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
            let form = tile_form(fields)?;
            let blocks = form.blocks;
            let hit_by = fields.hit_by.unwrap_or(HitBy { figure: !blocks, neighbour: blocks, blast: true });
            let timer = fields.timer.as_deref().and_then(|id| numbers.get(id).copied());
            let intent = fields.intent.clone().unwrap_or_default();
            Role::Tile(TileRule {
                mark,
                colour,
                emoji,
                layers: fields.layers.unwrap_or(1),
                form,
                hit_by,
                timer,
                intent,
            })
        }
        DefinitionType::Adjust => Role::Adjust(adjustment(fields)?),
        DefinitionType::Allow => match fields.swap {
            Some(SwapField::OfAllow(callback)) => Role::Allow(callback),
            _ => return Err("`swap` must be a function, which is given the board and the two cells".into()),
        },
        DefinitionType::AfterTurn => Role::AfterTurn(tile),
        DefinitionType::Counter => Role::Counter(Counter {
            lasts_the_run: fields.lasts.unwrap_or(false),
            is_countdown: fields.countdown.unwrap_or(false),
            cells: fields.cells,
            goal: fields.goal,
            unit: fields.unit.clone(),
            colour,
        }),
        DefinitionType::Listener => match fields.event {
            None => {
                let words = ListenerEvent::WORDS.map(|(word, _)| word).join("`, `");
                return Err(format!("`event` is missing: one of `{words}`"));
            }
            Some(event) if fields.of.is_some() && ![ListenerEvent::Fired, ListenerEvent::Picked].contains(&event) => {
                return Err("`of` goes only with the event `fired` or `picked`".into());
            }
            Some(event) => Role::Listener(Listener { event, of: fields.of.as_ref().map(known) }),
        },
        DefinitionType::Spawn => Role::Spawn(Spawn {
            tile,
            every: fields.every,
            one_in: fields.one_in,
            item: fields.item.ok_or("`item` is missing: the function that chooses what enters")?,
        }),
        DefinitionType::Move => Role::Move(scripted_move(id, fields)?),
        DefinitionType::Relic => Role::Relic(Relic {
            with: fields.with.clone().unwrap_or_default(),
            without: fields.without.clone().unwrap_or_default(),
            adjustment: if fields.add.or(fields.times).is_some() { Some(adjustment(fields)?) } else { None },
            is_held: false,
            is_kept: fields.kept.unwrap_or(true),
            when: fields.when,
            weight: fields.weight.unwrap_or(10),
        }),
        DefinitionType::Kit => Role::Kit(run_option(fields)),
        DefinitionType::Stake => Role::Stake(run_option(fields)),
        DefinitionType::Ruleset | DefinitionType::Kind => return Err(format!("a {} is no rule", sort.name())),
    })
}

fn run_option(fields: &Fields) -> RunOption {
    RunOption {
        order: fields.order.unwrap_or(i32::MAX),
        with: fields.with.clone().unwrap_or_default(),
        without: fields.without.clone().unwrap_or_default(),
        relics: fields.relics.clone().unwrap_or_default(),
        counters: fields.counters.clone().unwrap_or_default(),
        target: fields.target.unwrap_or(1.0),
    }
}

fn tile_form(fields: &Fields) -> Result<TileForm, &'static str> {
    let form = TileForm {
        layer: fields.layer.unwrap_or(TileLayer::Under),
        size: fields.size.unwrap_or(Pos::new(1, 1)),
        blocks: fields.blocks.unwrap_or(false),
        holds: fields.holds.unwrap_or(false),
        hides: fields.hides.unwrap_or(false),
    };
    if form.blocks && (form.holds || form.hides) {
        return Err("a tile that `blocks` has no item, and so none to hold or to hide");
    }
    Ok(form)
}

fn adjustment(fields: &Fields) -> Result<Adjustment, &'static str> {
    let &Fields { add, times, .. } = fields;
    let has_amount = add.is_some() || times.is_some();
    match (fields.points, times) {
        (Some(_), _) if has_amount => Err("`add` and `times` stand in place of `points`, so give one or the other"),
        (Some(Points::Scripted(callback)), _) => Ok(Adjustment { add, points: Some(callback), times }),
        (Some(_), _) => Err("`points` must be a function of the points so far; a number goes in `add` or `times`"),
        (None, Some(Amount::Fixed(factor))) if factor < 0.0 => Err("`times` cannot be negative"),
        (None, _) if has_amount => Ok(Adjustment { add, points: None, times }),
        (None, _) => Err("an `adjust` needs `add`, `times` or `points`"),
    }
}

fn scripted_move(id: &str, fields: &Fields) -> Result<Move, String> {
    let style = match fields.asks {
        None | Some("nothing") => MoveStyle::Tap,
        Some("cell") => MoveStyle::Drag,
        Some("path") if fields.options.is_some() => MoveStyle::Chain,
        Some("path") => return Err("`options` is missing, without which no hint or bot could find a path".into()),
        Some("direction") if fields.options.is_some() => {
            return Err("a direction has no `options`: all four are weighed".into());
        }
        Some("direction") if Turn::RESERVED_IDS.contains(&id) => {
            return Err(format!(
                "`{id}=` names a relic in a turn, so a move that asks for a direction needs another id"
            ));
        }
        Some("direction") => MoveStyle::Direction,
        Some(other) => return Err(format!("`asks` cannot be `{other}` for a move, only for a bonus")),
    };
    let is_diagonal = fields.diagonal.unwrap_or(false);
    let revisits = fields.revisit.unwrap_or(false);
    if (is_diagonal || revisits) && style != MoveStyle::Chain {
        return Err("`diagonal` and `revisit` go only with `asks = \"path\"`".into());
    }
    let key = fields.key.unwrap_or_default();
    Ok(Move {
        key,
        style,
        must_match: fields.must_match.unwrap_or(false),
        is_diagonal,
        revisits,
        options: fields.options,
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
