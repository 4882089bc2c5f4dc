//! The sorts of definition, and the fields that each takes.

use mlua::{Function, Value};

use super::values::{self as read, Read};
use crate::base::{Rgb, Text};
use crate::match3::{
    self, Amount, Callback, Counts, Direction, Fall, HitBy, Level, ListenerEvent, MAX_SIDE, Opening, Points, Pos,
    Shape, Stuck, SwapRule, Tile, TileForm, TileLayer,
};
use crate::script::{ScriptFile, ScriptSet};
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
    Allow,
    Counter,
    Listener,
    Spawn,
    Move,
    Relic,
    Kit,
    Stake,
    Ruleset,
    Kind,
}

use DefinitionType::*;

impl DefinitionType {
    pub(super) const ALL: [Self; 17] = [
        Figure, Special, Bonus, Combo, Tile, AfterTurn, Adjust, Allow, Counter, Listener, Spawn, Move, Relic, Kit,
        Stake, Ruleset, Kind,
    ];
    /// What a ruleset can add or leave out.
    pub(super) const RULES: &[Self] = &[
        Figure, Special, Bonus, Combo, Tile, AfterTurn, Adjust, Allow, Counter, Listener, Spawn, Move, Relic, Kit,
        Stake,
    ];
    pub(super) const SCORED: &[Self] = &[Figure, Special, Bonus, Combo, Tile, Move];
    pub(super) const HIDDEN_UNLESS_NAMED: &[Self] = &[AfterTurn, Allow, Counter, Listener, Spawn];
    /// What a listener can wait for.
    const AWAITED: &[Self] = &[Figure, Special, Bonus, Combo, Tile, Move, Relic];
    const ALL_BUT_KINDS: &[Self] = Self::ALL.split_last().unwrap().1;

    pub(super) fn name(self) -> &'static str {
        match self {
            Figure => "figure",
            Special => "special",
            Bonus => "bonus",
            Combo => "combo",
            Tile => "tile",
            AfterTurn => "after_turn",
            Adjust => "adjust",
            Allow => "allow",
            Counter => "counter",
            Listener => "on",
            Spawn => "spawn",
            Move => "move",
            Relic => "relic",
            Kit => "kit",
            Stake => "stake",
            Ruleset => "ruleset",
            Kind => "kind",
        }
    }

    /// The fields that it takes, beside its `id`.
    pub(super) fn fields(self) -> impl Iterator<Item = &'static str> {
        FIELDS.iter().filter(move |(_, sorts)| sorts.contains(&self)).map(|&(name, _)| name)
    }
}

/// A description, or the function that writes one.
#[derive(Clone, Debug)]
pub(in crate::script) enum About {
    Fixed(Text),
    Scripted(Callback),
}

/// The field `swap`, which two sorts of definition take.
#[derive(Clone, Copy, Debug)]
pub(in crate::script) enum SwapField {
    OfRuleset(SwapRule),
    OfAllow(Callback),
}

/// The file that is being read, and those that it can name.
pub(super) type ReachableFiles<'a> = (&'a ScriptFile, &'a ScriptSet);

/// Numbers a function, and keeps it for the engine to call.
pub(super) type Keep<'a> = &'a mut dyn FnMut(Function) -> Callback;

/// Declares each field once: its name, its type, who takes it, and how it is read.
macro_rules! fields {
    (|$value:ident, $keep:ident, $files:ident| $($name:ident: $type:ty, $sorts:expr => $read:expr;)*) => {
        /// What a definition or a change gave.
        #[derive(Clone, Debug, Default)]
        pub(in crate::script) struct Fields {
            $(pub $name: Option<$type>,)*
        }

        pub(super) const FIELDS: &[(&str, &[DefinitionType])] = &[$((stringify!($name), $sorts),)*];

        impl Fields {
            /// Reads a field, and returns false if no sort has one of that name.
            pub(super) fn read(&mut self, name: &str, $value: &Value, $keep: Keep, $files: ReachableFiles) -> Read<bool> {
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

fields! { |value, keep, files|
    name: Text, &DefinitionType::ALL => read::text(60, value)?;
    about: About, &DefinitionType::ALL => about(value, keep)?;
    sound: String, &DefinitionType::ALL => read::mention(value)?;
    rules: Vec<String>, DefinitionType::RULES => read::list(value, read::mention)?;
    effect: Callback, &[Figure, Special, Bonus, Combo, Tile, AfterTurn, Listener, Move] => keep(read::function(value)?);
    points: Points, &[Figure, Special, Bonus, Combo, Tile, Adjust, Move, Listener, AfterTurn] => points(value, keep)?;
    priority: i32, &[Figure, AfterTurn, Adjust, Listener, Spawn] =>
        read::between(i32::MIN.into(), i32::MAX.into(), value)?;
    cost: Vec<(String, i64)>, &[Bonus, Move, Relic] => read::cost(value)?;
    with: Vec<String>, DefinitionType::ALL_BUT_KINDS => read::list(value, read::mention)?;

    add: Amount, &[Adjust, Relic] => amount(value, keep)?;
    times: Amount, &[Adjust, Relic] => amount(value, keep)?;

    line: usize, &[Figure] => read::between(2, MAX_SIDE as i64, value)?;
    direction: Vec<Direction>, &[Figure] => read::directions(value)?;
    shape: Vec<Shape>, &[Figure] => read::pictures(value)?;
    fixed: bool, &[Figure] => read::boolean(value)?;
    find: Callback, &[Figure] => keep(read::function(value)?);
    kinds: Vec<match3::Kind>, &[Figure, Ruleset] => read::kinds(value)?;
    when: Callback, &[Figure, Relic] => keep(read::function(value)?);
    rare: bool, &[Figure] => read::boolean(value)?;

    mark: char, &[Special, Tile] => read::mark(value)?;
    colour: Rgb, &[Special, Tile, Kind, Counter] => read::colour(value)?;
    emoji: String, &[Special, Tile, Kind] => read::emoji(value)?;
    sprite: Option<Sprite>, &[Special, Tile, Kind, Bonus, Counter, Relic, Kit] => read::sprite(value, files.0, files.1)?;

    sturdy: bool, &[Special] => read::boolean(value)?;
    wild: bool, &[Kind] => read::boolean(value)?;

    key: char, &[Bonus, Move] => read::key(value)?;
    stock: Option<u32>, &[Bonus] => count_or_false(value)?;
    asks: &'static str, &[Bonus, Move] =>
        read::word(&["kind", "cell", "path", "direction", "nothing"].map(|word| (word, word)), value)?;
    must_match: bool, &[Move] => read::boolean(value)?;
    diagonal: bool, &[Move] => read::boolean(value)?;
    revisit: bool, &[Move] => read::boolean(value)?;
    options: Callback, &[Move] => keep(read::function(value)?);

    pair: [Vec<String>; 2], &[Combo] => read::pair(value)?;

    tile: String, &[AfterTurn, Spawn] => read::mention(value)?;
    every: u32, &[Spawn] => read::between(1, Level::MOST.into(), value)?;
    one_in: u32, &[Spawn] => read::between(1, Level::MOST.into(), value)?;
    item: Callback, &[Spawn] => keep(read::function(value)?);

    event: ListenerEvent, &[Listener] => read::word(&ListenerEvent::WORDS, value)?;
    of: Vec<String>, &[Listener] => read::list(value, read::mention)?;

    lasts: bool, &[Counter] => read::word(&[("level", false), ("run", true)], value)?;
    countdown: bool, &[Counter] => read::boolean(value)?;
    cells: Callback, &[Counter] => keep(read::function(value)?);
    goal: Callback, &[Counter] => keep(read::function(value)?);
    unit: String, &[Counter] => read::emoji(value)?;

    kept: bool, &[Relic] => read::boolean(value)?;
    weight: u32, &[Relic] => read::between(1, 100, value)?;
    unlock: Vec<(String, i64)>, &[Relic, Kit] => read::cost(value)?;
    order: i32, &[Kit, Stake] => read::between(i32::MIN.into(), i32::MAX.into(), value)?;
    relics: Vec<String>, &[Kit, Stake] => read::list(value, read::mention)?;
    counters: Vec<(String, i64)>, &[Kit, Stake] => read::by_counter(-i64::from(Level::MOST), value)?;
    target: f64, &[Kit, Stake] => read::factor(value)?;

    layers: u8, &[Tile] => read::between(1, Tile::MOST_LAYERS.into(), value)?;
    layer: TileLayer, &[Tile] => read::word(&TileLayer::WORDS, value)?;
    size: Pos, &[Tile] => size(value)?;
    blocks: bool, &[Tile] => read::boolean(value)?;
    holds: bool, &[Tile] => read::boolean(value)?;
    hides: bool, &[Tile] => read::boolean(value)?;
    hit_by: HitBy, &[Tile] => hit_by(value)?;
    timer: String, &[Tile] => read::mention(value)?;
    intent: Text, &[Tile] => read::text(60, value)?;

    extends: String, &[Ruleset] => read::mention(value)?;
    without: Vec<String>, &[Ruleset, Relic, Kit, Stake] => read::list(value, read::mention)?;
    contract: Counts, &[Ruleset] => read::word(&[("items", Counts::Items), ("points", Counts::Points)], value)?;
    opening: Opening, &[Ruleset] => read::word(&Opening::WORDS, value)?;
    swap: SwapField, &[Ruleset, Allow] => swap(value, keep)?;
    fall: Fall, &[Ruleset] => read::word(&Fall::WORDS, value)?;
    stuck: Stuck, &[Ruleset] =>
        read::word(&[("deal", Stuck::Deal), ("shuffle", Stuck::Shuffle), ("lose", Stuck::Lose)], value)?;
    scale: u32, &[Ruleset] => read::between(1, 1000, value)?;
    lives: u32, &[Ruleset] => read::between(1, 99, value)?;
    lives_refill: bool, &[Ruleset] => read::boolean(value)?;
    map: bool, &[Ruleset] => read::boolean(value)?;
    stars: bool, &[Ruleset] => read::boolean(value)?;
    calm_after: Option<u32>, &[Ruleset] => count_or_false(value)?;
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
        // An adjustment has `points`, or else `add` and `times`.
        if change.points.is_some() {
            earlier.add = None;
            earlier.times = None;
        } else if change.add.is_some() || change.times.is_some() {
            earlier.points = None;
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
        let awaited = match self.event {
            Some(ListenerEvent::Picked) => &[Relic],
            Some(_) => DefinitionType::SCORED,
            None => DefinitionType::AWAITED,
        };
        let fields: [(_, Vec<&mut String>, &[DefinitionType]); 13] = [
            ("of", self.of.iter_mut().flatten().collect(), awaited),
            ("cost", self.cost.iter_mut().flatten().map(|(id, _)| id).collect(), &[Counter]),
            ("unlock", self.unlock.iter_mut().flatten().map(|(id, _)| id).collect(), &[Counter]),
            ("counters", self.counters.iter_mut().flatten().map(|(id, _)| id).collect(), &[Counter]),
            ("relics", self.relics.iter_mut().flatten().collect(), &[Relic]),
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

    /// Empty where a function gives it.
    pub(super) fn fixed_about(&self) -> Text {
        if let Some(About::Fixed(text)) = &self.about { text.clone() } else { Text::default() }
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

fn points(value: &Value, keep: Keep) -> Read<Points> {
    match value {
        Value::Function(function) => Ok(Points::Scripted(keep(function.clone()))),
        Value::Integer(_) | Value::Number(_) => read::points(value).map(Points::Fixed),
        _ => read::expected("a number or a function", value),
    }
}

/// An entry of `potager.scoring`: points, or `{ times = 1.5 }`.
pub(super) fn scoring_entry(value: &Value, keep: Keep) -> Read<Points> {
    if !value.is_table() {
        return points(value, keep);
    }
    match read::entries(value).as_deref() {
        Ok([(name, times)]) if name == "times" => {
            read::factor(times).map(Points::Scaled).map_err(|cause| format!("are wrong: `times` {cause}"))
        }
        _ => read::expected("a number, a function or { times = 1.5 }", value),
    }
}

fn about(value: &Value, keep: Keep) -> Read<About> {
    match value {
        Value::Function(function) => Ok(About::Scripted(keep(function.clone()))),
        _ => read::text(read::LONGEST_TEXT, value).map(About::Fixed),
    }
}

fn amount(value: &Value, keep: Keep) -> Read<Amount> {
    match value {
        Value::Function(function) => Ok(Amount::Scripted(keep(function.clone()))),
        _ => read::amount(value).map(Amount::Fixed).or_else(|_| read::expected("a number or a function", value)),
    }
}

fn swap(value: &Value, keep: Keep) -> Read<SwapField> {
    let words = [("free", SwapRule::Free), ("must_match", SwapRule::MustMatch), ("none", SwapRule::None)];
    match value {
        Value::Function(function) => Ok(SwapField::OfAllow(keep(function.clone()))),
        _ => read::word(&words, value).map(SwapField::OfRuleset),
    }
}

/// Written `{ 2, 3 }` or `{ rows = 2, cols = 3 }`.
fn size(value: &Value) -> Read<Pos> {
    let longest = TileForm::LONGEST_SIDE;
    let side = |name: &str, nth: i64| {
        let table = value.as_table()?;
        let side = table.raw_get::<Option<Value>>(name).ok()?.or_else(|| table.raw_get(nth).ok())?;
        read::between(1, longest, &side).ok()
    };
    match (side("rows", 1), side("cols", 2)) {
        (Some(rows), Some(cols)) => Ok(Pos::new(rows, cols)),
        _ => Err(format!("must be its rows and its columns, each from 1 to {longest}, such as {{ 2, 3 }}")),
    }
}

fn hit_by(value: &Value) -> Read<HitBy> {
    let ways = ["figure", "neighbour", "blast"];
    let given = read::list(value, |way| read::word(&ways.map(|way| (way, way)), way))?;
    let [figure, neighbour, blast] = ways.map(|way| given.contains(&way));
    Ok(HitBy { figure, neighbour, blast })
}

fn count_or_false(value: &Value) -> Read<Option<u32>> {
    match value {
        Value::Boolean(false) => Ok(None),
        _ => {
            read::between(0, Level::MOST.into(), value).map(Some).or_else(|_| read::expected("a count or false", value))
        }
    }
}
