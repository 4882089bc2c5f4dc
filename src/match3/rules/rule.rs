//! One thing that a script registered, as the engine needs it.

use std::sync::Arc;

use crate::base::{Location, Sprite, Text};
use crate::match3::{Callback, Cell, Kind, KindSet, Pattern};

/// A rule's number. Rules are numbered in the order of their ids, the same in every ruleset of one set of scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleId(pub u16);

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub id: Arc<str>,
    pub name: Text,
    pub about: Text,
    pub sprite: Option<Sprite>,
    /// Where its definition starts.
    pub place: Location,
    pub is_built_in: bool,
    /// Specials and tiles work wherever they are put; for them, this says only whether the rules screen lists them.
    pub in_play: bool,
    pub role: Role,
    pub effect: Option<Callback>,
    /// The first counts, and the others stand by in case it fails. With none, each item taken is a point.
    pub points: Vec<Points>,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Figure(Figure),
    Special(Special),
    Bonus(Bonus),
    Combo(Combo),
    Tile(TileRule),
    /// It runs only while that tile, if it names one, is on the board.
    AfterTurn(Option<RuleId>),
    Adjust(Callback),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Points {
    Fixed(u32),
    Scripted(Callback),
}

impl Points {
    pub(crate) const MOST: u32 = 1_000_000;
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub priority: i32,
    pub pattern: Pattern,
    pub kinds: KindSet,
    pub when: Option<Callback>,
}

#[derive(Clone, Debug)]
pub(crate) struct Special {
    pub mark: char,
    pub colour: Option<Rgb>,
    pub emoji: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bonus {
    /// A capital letter.
    pub key: char,
    /// How many a level starts with, unless it says.
    pub stock: u32,
    pub asks: Asks,
}

/// What a bonus needs from the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asks {
    Aim,
    AimAndKind,
    AimAndCell,
    Nothing,
}

#[derive(Clone, Debug)]
pub(crate) struct Combo {
    pub pair: [Partner; 2],
}

/// What one side of a combo accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Partner {
    AnyItem,
    Specials(Vec<RuleId>),
}

impl Partner {
    pub(super) fn accepts(&self, cell: Cell) -> bool {
        match self {
            Self::AnyItem => cell.is_item(),
            Self::Specials(specials) => cell.special().is_some_and(|special| specials.contains(&special)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TileRule {
    /// Never a capital, so that it cannot be taken for a kind.
    pub mark: char,
    pub colour: Option<Rgb>,
    pub emoji: Option<String>,
    /// How many it is laid with, unless told otherwise.
    pub layers: u8,
    pub blocks: bool,
    pub hit_by: HitBy,
}

/// What takes a layer off a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HitBy {
    /// A figure that has the tile's cell among its own.
    pub figure: bool,
    /// A figure that has a cell beside the tile's.
    pub neighbour: bool,
    /// An effect that clears the tile's cell.
    pub blast: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub u8, pub u8, pub u8);

/// How a kind is named and drawn.
#[derive(Clone, Debug)]
pub(crate) struct KindLook {
    pub kind: Kind,
    pub name: Text,
    pub colour: Option<Rgb>,
    pub emoji: Option<String>,
    pub sprite: Option<Sprite>,
}

impl Rule {
    pub(crate) fn figure(&self) -> Option<&Figure> {
        if let Role::Figure(figure) = &self.role { Some(figure) } else { None }
    }

    pub(crate) fn special(&self) -> Option<&Special> {
        if let Role::Special(special) = &self.role { Some(special) } else { None }
    }

    pub(crate) fn bonus(&self) -> Option<&Bonus> {
        if let Role::Bonus(bonus) = &self.role { Some(bonus) } else { None }
    }

    pub(crate) fn tile(&self) -> Option<&TileRule> {
        if let Role::Tile(tile) = &self.role { Some(tile) } else { None }
    }
}
