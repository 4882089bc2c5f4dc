//! One thing that a script registered, as the engine needs it.

use std::sync::Arc;

use super::{Callback, Cell, Cost, Figure, Kind, RuleId, TileForm};
use crate::base::{Location, Problem, Rgb, Text};
use crate::sprite::Sprite;

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub id: Arc<str>,
    pub name: Text,
    pub about: Text,
    /// In place of that, a description with a game's own numbers in it.
    pub scripted_about: Option<Callback>,
    pub sprite: Option<Sprite>,
    /// Where its definition starts.
    pub place: Location,
    pub is_built_in: bool,
    /// A listener, spawn, step or counter with no name, of which the player is never told.
    pub is_hidden: bool,
    /// If not, its `name` is its id.
    pub has_name: bool,
    /// The relic, or the other definition, that brings it into play.
    pub owner: Option<RuleId>,
    /// Specials and tiles work wherever they are put; for them, this says only whether the rules screen lists them.
    pub in_play: bool,
    pub role: Role,
    /// Of two that could run, the higher goes first.
    pub priority: i32,
    /// What a bonus, a move or a relic takes from the counters.
    pub cost: Cost,
    /// What counters must once have reached, before a relic or a kit is part of a player's runs.
    pub unlock: Vec<(RuleId, i64)>,
    pub effect: Option<Callback>,
    /// The first that is no scale counts, and the others stand by in case it fails.
    /// With none, each item taken is a point.
    pub points: Vec<Points>,
    /// A mod gave the points that count.
    pub is_scored_by_mod: bool,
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
    Adjust(Adjustment),
    /// It is asked about every swap, and may refuse it.
    Allow(Callback),
    Counter(Counter),
    Listener(Listener),
    Spawn(Spawn),
    Move(Move),
    Relic(Relic),
    Kit(RunOption),
    Stake(RunOption),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Points {
    Fixed(u32),
    Scripted(Callback),
    /// So many times what it would earn otherwise.
    Scaled(f64),
}

impl Points {
    /// What a script can give, and what multipliers can make of that.
    pub(crate) const MOST: u32 = 1_000_000;
    pub(crate) const MOST_IN_A_LINE: i64 = 1_000_000_000_000;
}

/// What an `adjust` does to the points of all that scores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adjustment {
    pub add: Option<Amount>,
    pub points: Option<Callback>,
    pub times: Option<Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(f64),
    Scripted(Callback),
}

#[derive(Clone, Debug)]
pub(crate) struct Special {
    pub mark: char,
    /// Its item never matches, and only `board:collect` removes it.
    pub is_sturdy: bool,
    pub colour: Option<Rgb>,
    pub emoji: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bonus {
    /// A capital letter.
    pub key: char,
    /// How many a level starts with, unless it says. None for no limit.
    pub stock: Option<u32>,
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
    pub form: TileForm,
    pub hit_by: HitBy,
    /// The counter whose gauge it shows, and what it will do when that is full. The engine uses neither.
    pub timer: Option<RuleId>,
    pub intent: Text,
}

impl TileRule {
    /// Nothing hits it, so its layers count nothing: they only choose among its pictures.
    pub(crate) fn is_permanent(&self) -> bool {
        !(self.hit_by.figure || self.hit_by.neighbour || self.hit_by.blast)
    }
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

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    /// It is kept from one level of a run to the next.
    pub lasts_the_run: bool,
    pub is_countdown: bool,
    /// Where progress can be made.
    pub cells: Option<Callback>,
    /// Its gauge's target, where the contract sets none.
    pub goal: Option<Callback>,
    pub colour: Option<Rgb>,
    /// What follows a number of it, in a price.
    pub unit: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Listener {
    pub event: ListenerEvent,
    /// What a `Fired` or a `Picked` listener waits for. None for any figure, or any relic.
    pub of: Option<Vec<RuleId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListenerEvent {
    Start,
    Fired,
    Taken,
    Fall,
    Settled,
    Won,
    Picked,
}

impl ListenerEvent {
    pub(crate) const WORDS: [(&str, Self); 7] = [
        ("start", Self::Start),
        ("fired", Self::Fired),
        ("taken", Self::Taken),
        ("fall", Self::Fall),
        ("settled", Self::Settled),
        ("won", Self::Won),
        ("picked", Self::Picked),
    ];
}

/// Chooses what enters a lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spawn {
    /// What the lane's first cell must have.
    pub tile: Option<RuleId>,
    /// It is asked only about each nth new item. They are counted in the counter of its own id.
    pub every: Option<u32>,
    /// It is asked only about one new item in so many, by chance.
    pub one_in: Option<u32>,
    pub item: Callback,
}

/// A way to spend a move, other than the swap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    /// A capital letter.
    pub key: char,
    pub style: MoveStyle,
    pub must_match: bool,
    /// Whether a chain may pass from corner to corner, and come back to a cell that it has.
    pub is_diagonal: bool,
    pub revisits: bool,
    pub options: Option<Callback>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveStyle {
    Tap,
    Drag,
    Chain,
    /// One arrow key, or one swipe.
    Direction,
}

/// Its rule is in play where it can be offered.
#[derive(Clone, Debug)]
pub(crate) struct Relic {
    pub with: Vec<String>,
    pub without: Vec<String>,
    /// What it does to points itself, while it is held.
    pub adjustment: Option<Adjustment>,
    pub is_held: bool,
    /// If not, all that it does is be picked: it takes no slot, and can be offered again.
    pub is_kept: bool,
    /// It is offered only while this says so.
    pub when: Option<Callback>,
    /// How often a shop shows it, beside the others.
    pub weight: u32,
}

/// A kit or a stake: what a player can choose to change about a whole run. The engine only carries it.
#[derive(Clone, Debug)]
pub(crate) struct RunOption {
    pub order: i32,
    pub with: Vec<String>,
    pub without: Vec<String>,
    /// What the run starts with.
    pub relics: Vec<String>,
    pub counters: Vec<(String, i64)>,
    /// What multiplies each level's score to reach.
    pub target: f64,
}

/// A kind as it was registered.
#[derive(Clone, Debug)]
pub(crate) struct KindLook {
    pub kind: Kind,
    /// It counts as any kind in lines and shapes.
    pub is_wild: bool,
    pub name: Text,
    pub colour: Option<Rgb>,
    pub emoji: Option<String>,
    pub sprite: Option<Sprite>,
}

impl Rule {
    pub(crate) fn is_rare(&self) -> bool {
        self.figure().is_some_and(|figure| figure.is_rare)
    }

    pub(crate) fn figure(&self) -> Option<&Figure> {
        if let Role::Figure(figure) = &self.role { Some(figure) } else { None }
    }

    pub(crate) fn special(&self) -> Option<&Special> {
        if let Role::Special(special) = &self.role { Some(special) } else { None }
    }

    pub(crate) fn bonus(&self) -> Option<&Bonus> {
        if let Role::Bonus(bonus) = &self.role { Some(bonus) } else { None }
    }

    pub(crate) fn counter(&self) -> Option<&Counter> {
        if let Role::Counter(counter) = &self.role { Some(counter) } else { None }
    }

    pub(crate) fn as_move(&self) -> Option<&Move> {
        if let Role::Move(scripted_move) = &self.role { Some(scripted_move) } else { None }
    }

    pub(crate) fn relic(&self) -> Option<&Relic> {
        if let Role::Relic(relic) = &self.role { Some(relic) } else { None }
    }

    /// Whether it is a relic that stays on the shelf.
    pub(crate) fn is_kept(&self) -> bool {
        self.relic().is_some_and(|relic| relic.is_kept)
    }

    pub(crate) fn follows_a_win(&self) -> bool {
        matches!(&self.role, Role::Listener(listener) if listener.event == ListenerEvent::Won)
    }

    pub(crate) fn run_option(&self) -> Option<&RunOption> {
        if let Role::Kit(option) | Role::Stake(option) = &self.role { Some(option) } else { None }
    }

    /// What a relic, a kit or a stake brings into play for the player who has it.
    pub(crate) fn gifts(&self) -> &[String] {
        match &self.role {
            Role::Relic(Relic { with, .. })
            | Role::Kit(RunOption { with, .. })
            | Role::Stake(RunOption { with, .. }) => with,
            _ => &[],
        }
    }

    /// What it does to all points, as an `adjust` in play or as a relic that is held.
    pub(crate) fn adjustment(&self) -> Option<Adjustment> {
        match &self.role {
            Role::Adjust(adjustment) if self.in_play => Some(*adjustment),
            Role::Relic(relic) if relic.is_held => relic.adjustment,
            _ => None,
        }
    }

    /// The points that count, before any scale.
    pub(crate) fn unscaled_points(&self) -> Option<Points> {
        self.points.iter().copied().find(|points| !matches!(points, Points::Scaled(_)))
    }

    /// What those are scaled by.
    pub(crate) fn points_scale(&self) -> f64 {
        self.points
            .iter()
            .map_while(|points| if let Points::Scaled(times) = points { Some(times) } else { None })
            .product()
    }

    /// Whether it is something that fires, which a listener or a contract can count.
    pub(crate) fn can_fire(&self) -> bool {
        matches!(
            self.role,
            Role::Figure(_) | Role::Special(_) | Role::Bonus(_) | Role::Combo(_) | Role::Tile(_) | Role::Move(_)
        )
    }

    pub(crate) fn tile(&self) -> Option<&TileRule> {
        if let Role::Tile(tile) = &self.role { Some(tile) } else { None }
    }
}

/// A rule that failed.
#[derive(Clone, Debug)]
pub(crate) struct ScriptFailure {
    pub rule: RuleId,
    /// None where it is a figure's pattern that is at fault.
    pub callback: Option<Callback>,
    pub problem: Box<Problem>,
}

impl ScriptFailure {
    pub(super) fn of(rule: RuleId, callback: Callback) -> impl FnOnce(Problem) -> Self {
        move |problem| Self { rule, callback: Some(callback), problem: Box::new(problem) }
    }
}

impl From<ScriptFailure> for Problem {
    fn from(failure: ScriptFailure) -> Self {
        *failure.problem
    }
}
