//! What a function can ask about its event and its game, and the answers, before Lua has them.
//!
//! They are plain values, so that `call_cache.rs` can ask again without Lua.

use super::Access;
use crate::match3::{
    Cell, Cells, Choice, Detail, Direction, Flow, GameState, Kind, MoveStyle, Pos, Role, Rule, RuleId, Trigger,
};

/// The methods of the board that make a query, or else depend only on their arguments and on the board's holes.
pub(super) const REPEATABLE_METHODS: [&str; 12] =
    ["get", "all", "none", "cell", "cells", "row", "column", "line", "rect", "clear", "fire", "put"];

#[derive(Clone, PartialEq)]
pub(in crate::script) enum Query {
    Event(EventField),
    ShareOfKind(Kind),
    ShareInCells(Cells),
    /// By its full name.
    Counter(String),
    Rows,
    Cols,
    Turn,
    MovesLeft,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::script) enum EventField {
    Id,
    Sort,
    Kind,
    Row,
    Col,
    Wave,
    Taken,
    Cleared,
    Cells,
    Size,
    Top,
    Left,
    Bottom,
    Right,
    Width,
    Height,
    Direction,
    Choice,
    Path,
    First,
    Second,
    Layers,
    Waves,
    Bonus,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::script) enum Fact {
    Nil,
    Whole(i64),
    Share {
        part: usize,
        whole: usize,
    },
    Word(&'static str),
    Direction(Direction),
    Kind(Kind),
    Rule(RuleId),
    Position(Pos),
    /// One cell of a swap, with what it holds.
    Side(Pos, Cell),
    Path(Vec<Pos>),
    Cells(Cells),
}

impl Fact {
    fn whole(number: Option<impl Into<i64>>) -> Self {
        number.map_or(Self::Nil, |number| Self::Whole(number.into()))
    }
}

/// All that one call is about.
pub(in crate::script) struct Scene<'a> {
    pub state: &'a GameState,
    pub trigger: Option<Trigger<'a>>,
    pub access: Access,
    pub rules: &'a [Rule],
}

impl Scene<'_> {
    #[inline]
    pub(in crate::script) fn answer(&self, query: &Query) -> Fact {
        let state = self.state;
        match query {
            Query::Event(field) => self.trigger.as_ref().map_or(Fact::Nil, |trigger| self.field(trigger, *field)),
            Query::ShareOfKind(kind) => self.share(|pos| state.board.get(pos).kind() == Some(*kind)),
            Query::ShareInCells(cells) => self.share(|pos| cells.has(pos)),
            Query::Counter(name) => Fact::Whole(state.counter_named(name)),
            Query::Rows => Fact::Whole(state.board.rows() as i64),
            Query::Cols => Fact::Whole(state.board.cols() as i64),
            Query::Turn => Fact::Whole(state.turn.into()),
            Query::MovesLeft => Fact::whole(state.status.moves_left),
        }
    }

    /// An `adjust` sees every sort of event, so a field that this one lacks is nil.
    #[inline]
    fn field(&self, trigger: &Trigger, field: EventField) -> Fact {
        use EventField as Field;
        let info = &trigger.info;
        match (field, info.detail) {
            (Field::Id, _) => Fact::Rule(info.rule),
            (Field::Sort, _) => Fact::Word(sort_of(&self.rules[usize::from(info.rule.0)].role)),
            (Field::Waves, Detail::AfterTurn { waves, .. }) => Fact::Whole(waves.into()),
            (Field::Taken, Detail::AfterTurn { taken, .. }) => Fact::Whole(taken.into()),
            (Field::Bonus, Detail::AfterTurn { bonus, .. }) => bonus.map_or(Fact::Nil, Fact::Rule),
            (_, Detail::AfterTurn { .. }) => Fact::Nil,
            (Field::Wave, _) => Fact::Whole(info.wave.into()),
            (_, Detail::Listener(_)) => Fact::Nil,
            (Field::Kind | Field::Row | Field::Col, Detail::Direction(_)) => Fact::Nil,
            (Field::Kind, _) => info.kind.map_or(Fact::Nil, Fact::Kind),
            (Field::Row, _) => Fact::Whole((info.at.row + 1).into()),
            (Field::Col, _) => Fact::Whole((info.at.col + 1).into()),
            (Field::Taken, _) => Fact::whole(info.taken),
            (Field::Cleared, _) if self.is_scoring(trigger) => Fact::Cells(self.cleared(trigger).collect()),
            (Field::Cells, Detail::Match { .. }) => Fact::Cells(trigger.cells.iter().copied().collect()),
            (Field::Direction, Detail::Match { direction }) => direction.map_or(Fact::Nil, Fact::Direction),
            (_, Detail::Match { .. }) => Fact::whole(measure(trigger.cells, field)),
            (Field::Choice, Detail::Bonus { choice: Some(Choice::Kind(kind)) }) => Fact::Kind(kind),
            (Field::Choice, Detail::Bonus { choice: Some(Choice::Cell(pos)) }) => Fact::Position(pos),
            (Field::Choice, Detail::Move(MoveStyle::Drag)) => Fact::Position(trigger.cells[1]),
            (Field::Choice, Detail::Direction(step)) => Fact::Word(Flow::word_for(step)),
            (Field::Path, Detail::Move(_)) => Fact::Path(trigger.cells.to_vec()),
            (Field::First, Detail::Combo { pair: [pos, _] }) | (Field::Second, Detail::Combo { pair: [_, pos] }) => {
                Fact::Side(pos, self.state.board.get(pos))
            }
            (Field::Layers, Detail::Tile { layers_left }) => Fact::Whole(layers_left.into()),
            _ => Fact::Nil,
        }
    }

    fn is_scoring(&self, trigger: &Trigger) -> bool {
        trigger.info.taken.is_some() && self.access == Access::Read
    }

    /// The items among what is being scored.
    fn cleared(&self, trigger: &Trigger) -> impl Iterator<Item = Pos> + Clone {
        trigger.took.iter().copied().filter(|&pos| self.state.board.get(pos).is_item())
    }

    /// How many of a match's own cells count or, for anything else, of the items that it cleared.
    fn share(&self, counts: impl Fn(Pos) -> bool) -> Fact {
        match &self.trigger {
            Some(trigger) if matches!(trigger.info.detail, Detail::Match { .. }) => {
                share_among(trigger.cells.iter().copied(), counts)
            }
            Some(trigger) => share_among(self.cleared(trigger), counts),
            None => Fact::Share { part: 0, whole: 0 },
        }
    }
}

fn share_among(cells: impl Iterator<Item = Pos> + Clone, counts: impl Fn(Pos) -> bool) -> Fact {
    Fact::Share { part: cells.clone().filter(|&pos| counts(pos)).count(), whole: cells.count() }
}

/// The word for what fired. A listener, or anything else, is a script.
fn sort_of(role: &Role) -> &'static str {
    match role {
        Role::Figure(_) => "figure",
        Role::Special(_) => "special",
        Role::Combo(_) => "combo",
        Role::Bonus(_) => "bonus",
        Role::Tile(_) => "tile",
        Role::Move(_) => "move",
        _ => "script",
    }
}

fn measure(cells: &[Pos], field: EventField) -> Option<i16> {
    let rows = || cells.iter().map(|pos| pos.row + 1);
    let cols = || cells.iter().map(|pos| pos.col + 1);
    match field {
        EventField::Size => Some(cells.len() as i16),
        EventField::Top => rows().min(),
        EventField::Left => cols().min(),
        EventField::Bottom => rows().max(),
        EventField::Right => cols().max(),
        EventField::Width => Some(cols().max()? - cols().min()? + 1),
        EventField::Height => Some(rows().max()? - rows().min()? + 1),
        _ => None,
    }
}
