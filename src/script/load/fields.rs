//! The sorts of definition, and the fields that each takes.

use mlua::{Function, Value};

use super::values::{self as read, Read};
use crate::base::{Rgb, Text};
use crate::match3::{
    Callback, Counts, Direction, HitBy, KindSet, Level, ListenerEvent, MAX_SIDE, Opening, Points, Shape, SwapRule, Tile,
};
use crate::sprite::Sprite;

/// The side of a combo's pair that any item fits.
pub(super) const ANY_ITEM: &str = "item";

/// What a definition defines. Each is a function of the `potager` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::script) enum DefinitionType {
    Figure,
    Special,
    Bonus,
    Combo,
    Tile,
    AfterTurn,
    Adjust,
    Counter,
    Listener,
    Spawn,
    Move,
    Relic,
    Ruleset,
    Kind,
}

use DefinitionType::*;

impl DefinitionType {
    pub(super) const ALL: [Self; 14] =
        [Figure, Special, Bonus, Combo, Tile, AfterTurn, Adjust, Counter, Listener, Spawn, Move, Relic, Ruleset, Kind];
    /// What a ruleset can add or leave out.
    pub(super) const RULES: &[Self] =
        &[Figure, Special, Bonus, Combo, Tile, AfterTurn, Adjust, Counter, Listener, Spawn, Move, Relic];
    pub(super) const SCORED: &[Self] = &[Figure, Special, Bonus, Combo, Tile, Move];
    pub(super) const HIDDEN_UNLESS_NAMED: &[Self] = &[AfterTurn, Counter, Listener, Spawn];

    pub(super) fn name(self) -> &'static str {
        match self {
            Figure => "figure",
            Special => "special",
            Bonus => "bonus",
            Combo => "combo",
            Tile => "tile",
            AfterTurn => "after_turn",
            Adjust => "adjust",
            Counter => "counter",
            Listener => "on",
            Spawn => "spawn",
            Move => "move",
            Relic => "relic",
            Ruleset => "ruleset",
            Kind => "kind",
        }
    }

    /// The fields that it takes, beside its `id`.
    pub(super) fn fields(self) -> impl Iterator<Item = &'static str> {
        FIELDS.iter().filter(move |(_, sorts)| sorts.contains(&self)).map(|&(name, _)| name)
    }
}

const EVENTS: [(&str, ListenerEvent); 5] = [
    ("start", ListenerEvent::Start),
    ("fired", ListenerEvent::Fired),
    ("taken", ListenerEvent::Taken),
    ("fall", ListenerEvent::Fall),
    ("won", ListenerEvent::Won),
];

/// Numbers a function, and keeps it for the engine to call.
pub(super) type Keep<'a> = &'a mut dyn FnMut(Function) -> Callback;

/// Declares each field once: its name, its type, who takes it, and how it is read.
macro_rules! fields {
    (|$value:ident, $keep:ident| $($name:ident: $type:ty, $sorts:expr => $read:expr;)*) => {
        /// What a definition or a change gave.
        #[derive(Clone, Debug, Default)]
        pub(in crate::script) struct Fields {
            $(pub $name: Option<$type>,)*
        }

        pub(super) const FIELDS: &[(&str, &[DefinitionType])] = &[$((stringify!($name), $sorts),)*];

        impl Fields {
            /// Reads a field, and returns false if no sort has one of that name.
            pub(super) fn read(&mut self, name: &str, $value: &Value, $keep: Keep) -> Read<bool> {
                match name {
                    $(stringify!($name) => self.$name = Some($read),)*
                    _ => return Ok(false),
                }
                Ok(true)
            }

            pub(super) fn given(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$name.as_ref().map(|_| stringify!($name)),)*].into_iter().flatten()
            }

            fn or(self, earlier: Self) -> Self {
                Self { $($name: self.$name.or(earlier.$name),)* }
            }
        }
    };
}

fields! { |value, keep|
    name: Text, &DefinitionType::ALL => read::text(60, value)?;
    about: Text, &DefinitionType::ALL => read::text(400, value)?;
    sound: String, &DefinitionType::ALL => read::mention(value)?;
    rules: Vec<String>, DefinitionType::RULES => read::list(value, read::mention)?;
    effect: Callback, &[Figure, Special, Bonus, Combo, Tile, AfterTurn, Listener, Move] => keep(read::function(value)?);
    points: Points, &[Figure, Special, Bonus, Combo, Tile, Adjust, Move] => points(value, keep)?;

    priority: i32, &[Figure] => read::between(i32::MIN.into(), i32::MAX.into(), value)?;
    line: usize, &[Figure] => read::between(2, MAX_SIDE as i64, value)?;
    direction: Vec<Direction>, &[Figure] => read::directions(value)?;
    shape: Vec<Shape>, &[Figure] => read::pictures(value)?;
    fixed: bool, &[Figure] => read::boolean(value)?;
    find: Callback, &[Figure] => keep(read::function(value)?);
    kinds: KindSet, &[Figure] => read::kinds(value)?;
    when: Callback, &[Figure] => keep(read::function(value)?);
    rare: bool, &[Figure] => read::boolean(value)?;

    mark: char, &[Special, Tile] => read::mark(value)?;
    colour: Rgb, &[Special, Tile, Kind, Counter] => read::colour(value)?;
    emoji: String, &[Special, Tile, Kind] => read::emoji(value)?;
    sprite: Sprite, &[Special, Tile, Kind, Bonus, Counter, Relic] => read::sprite(value)?;

    sturdy: bool, &[Special] => read::boolean(value)?;

    key: char, &[Bonus, Move] => read::key(value)?;
    stock: u32, &[Bonus] => read::between(0, Level::MOST.into(), value)?;
    asks: &'static str, &[Bonus, Move] => read::word(&["kind", "cell", "path", "nothing"].map(|word| (word, word)), value)?;
    must_match: bool, &[Move] => read::boolean(value)?;
    options: Callback, &[Move] => keep(read::function(value)?);

    pair: [Vec<String>; 2], &[Combo] => read::pair(value)?;

    tile: String, &[AfterTurn, Spawn] => read::mention(value)?;
    item: Callback, &[Spawn] => keep(read::function(value)?);

    event: ListenerEvent, &[Listener] => read::word(&EVENTS, value)?;
    of: Vec<String>, &[Listener] => read::list(value, read::mention)?;

    lasts: bool, &[Counter] => read::word(&[("level", false), ("run", true)], value)?;
    countdown: bool, &[Counter] => read::boolean(value)?;
    cells: Callback, &[Counter] => keep(read::function(value)?);
    goal: Callback, &[Counter] => keep(read::function(value)?);

    layers: u8, &[Tile] => read::between(1, Tile::MOST_LAYERS.into(), value)?;
    blocks: bool, &[Tile] => read::boolean(value)?;
    hit_by: HitBy, &[Tile] => hit_by(value)?;
    timer: String, &[Tile] => read::mention(value)?;
    intent: Text, &[Tile] => read::text(60, value)?;

    extends: String, &[Ruleset] => read::mention(value)?;
    with: Vec<String>, &[Ruleset, Relic] => read::list(value, read::mention)?;
    without: Vec<String>, &[Ruleset, Relic] => read::list(value, read::mention)?;
    contract: Counts, &[Ruleset] => read::word(&[("items", Counts::Items), ("points", Counts::Points)], value)?;
    opening: Opening, &[Ruleset] => read::word(&Opening::WORDS, value)?;
    swap: SwapRule, &[Ruleset] =>
        read::word(&[("free", SwapRule::Free), ("must_match", SwapRule::MustMatch), ("none", SwapRule::None)], value)?;
    lives: u32, &[Ruleset] => read::between(1, 99, value)?;
    lives_refill: bool, &[Ruleset] => read::boolean(value)?;
    map: bool, &[Ruleset] => read::boolean(value)?;
    calm_after: Option<u32>, &[Ruleset] => calm_after(value)?;
    calm_holds: Vec<String>, &[Ruleset] => read::list(value, read::mention)?;
}

impl Fields {
    /// Overrides the fields that `change` gives. A new pattern replaces the old; `with` and `without` add up.
    pub(super) fn change(&mut self, change: &Self) {
        let mut earlier = std::mem::take(self);
        if change.patterns() > 0 {
            earlier.line = None;
            earlier.shape = None;
            earlier.find = None;
            if change.line.is_none() {
                earlier.direction = None;
            }
            if change.shape.is_none() {
                earlier.fixed = None;
            }
        }
        // The old sprite would hide what the new emoji says that the thing now is.
        if change.emoji.is_some() {
            earlier.sprite = None;
        }
        let with = joined(earlier.with.take(), &change.with);
        let without = joined(earlier.without.take(), &change.without);
        *self = Self { with, without, ..change.clone().or(earlier) };
    }

    /// Each id that the fields name, with its field and the types of definition that it may name.
    pub(super) fn mentions(&mut self) -> Vec<(&'static str, &mut String, &'static [DefinitionType])> {
        let fields: [(_, Vec<&mut String>, &[DefinitionType]); 9] = [
            ("of", self.of.iter_mut().flatten().collect(), DefinitionType::SCORED),
            ("rules", self.rules.iter_mut().flatten().collect(), &[Ruleset]),
            ("extends", self.extends.iter_mut().collect(), &[Ruleset]),
            ("with", self.with.iter_mut().flatten().collect(), DefinitionType::RULES),
            ("without", self.without.iter_mut().flatten().collect(), DefinitionType::RULES),
            ("calm_holds", self.calm_holds.iter_mut().flatten().collect(), &[Figure]),
            ("tile", self.tile.iter_mut().collect(), &[Tile]),
            ("timer", self.timer.iter_mut().collect(), &[Counter]),
            ("pair", self.pair.iter_mut().flatten().flatten().filter(|id| **id != ANY_ITEM).collect(), &[Special]),
        ];
        let mut mentions = Vec::new();
        for (field, ids, sorts) in fields {
            for id in ids {
                mentions.push((field, id, sorts));
            }
        }
        mentions
    }

    /// How many of `line`, `shape` and `find` are given.
    pub(super) fn patterns(&self) -> usize {
        [self.line.is_some(), self.shape.is_some(), self.find.is_some()].into_iter().filter(|&given| given).count()
    }

    /// How many cells its lines and pictures have, which is what the matcher's size grows with.
    pub(super) fn pattern_cells(&self) -> usize {
        self.line.unwrap_or(0) + self.shape.iter().flatten().map(Shape::size).sum::<usize>()
    }
}

fn joined(earlier: Option<Vec<String>>, added: &Option<Vec<String>>) -> Option<Vec<String>> {
    let Some(added) = added else { return earlier };
    let mut ids = earlier.unwrap_or_default();
    ids.extend_from_slice(added);
    Some(ids)
}

/// Every field of any type of definition.
#[cfg(test)]
pub(crate) fn field_names() -> Vec<&'static str> {
    FIELDS.iter().map(|&(name, _)| name).collect()
}

pub(super) fn points(value: &Value, keep: Keep) -> Read<Points> {
    match value {
        Value::Function(function) => Ok(Points::Scripted(keep(function.clone()))),
        Value::Integer(_) | Value::Number(_) => read::points(value).map(Points::Fixed),
        _ => read::expected("a number or a function", value),
    }
}

fn hit_by(value: &Value) -> Read<HitBy> {
    let ways = ["figure", "neighbour", "blast"];
    let given = read::list(value, |way| read::word(&ways.map(|way| (way, way)), way))?;
    let [figure, neighbour, blast] = ways.map(|way| given.contains(&way));
    Ok(HitBy { figure, neighbour, blast })
}

fn calm_after(value: &Value) -> Read<Option<u32>> {
    match value {
        Value::Boolean(false) => Ok(None),
        _ => {
            read::between(0, Level::MOST.into(), value).map(Some).or_else(|_| read::expected("a count or false", value))
        }
    }
}
