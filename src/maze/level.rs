//! What a level asks for, the limits on it, and how its maze is laid out.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::carve::carve;
use super::layout::FARTHEST_TREASURE;
use super::{Drawing, MazeCell, MazeLayout, Object};
use crate::base::{Rng, Text};

pub(super) const MOST_SECONDS: u32 = 3600;
const MOST_POINTS: u32 = 1_000_000;
/// How many deals may fail before a maze is held to be too cramped for its objects.
const TRIALS: u64 = 8;

/// Every setting of a level, as yet unchecked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Design {
    pub name: Text,
    pub about: Text,
    pub seconds: u32,
    pub openers: u32,
    pub arrows: u32,
    pub teleporters: u32,
    pub receivers: u32,
    /// The fewest and the most steps from the start to the treasure.
    pub treasure: [u32; 2],
    /// How many walls of a generated maze are knocked through.
    pub loops: u32,
    /// Hundredths of a cell a second.
    pub walk: u32,
    /// Degrees a second.
    pub turn: u32,
    pub seed: Option<u64>,
    pub maze: Option<Drawing>,
    pub score: Scoring,
    pub look: MazeLook,
}

/// A price is also a threshold: nothing is sold to a player who cannot pay for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scoring {
    pub start: u32,
    /// Earned for each whole second left.
    pub treasure: u32,
    pub retry: u32,
    pub wall: u32,
    /// Paid for each whole second.
    pub aerial: u32,
}

/// What the maze is built of. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MazeLook {
    pub masonry: Masonry,
    pub wall: Colour,
    pub floor: Colour,
    /// What grows on the stone, or shines in its joints.
    pub accent: Colour,
    pub flame: Colour,
    pub fog: Colour,
}

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Masonry {
    Bricks,
    Blocks,
    Rubble,
    Carved,
    Veined,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            name: Text::default(),
            about: Text::default(),
            seconds: 60,
            openers: 0,
            arrows: 0,
            teleporters: 0,
            receivers: 0,
            treasure: [20, FARTHEST_TREASURE],
            loops: 30,
            walk: 350,
            turn: 150,
            seed: None,
            maze: None,
            score: Scoring { start: 300, treasure: 10, retry: 200, wall: 50, aerial: 10 },
            look: MazeLook {
                masonry: Masonry::Bricks,
                wall: [0xb4, 0x64, 0x46],
                floor: [0x8c, 0x80, 0x70],
                accent: [0x5a, 0x8c, 0x3c],
                flame: [0xff, 0xb4, 0x5a],
                fog: [0x0a, 0x0c, 0x18],
            },
        }
    }
}

/// Why a design cannot be played, and the key of a level file that is to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DesignError {
    pub key: &'static str,
    pub cause: String,
}

impl fmt::Display for DesignError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl Design {
    fn check_limits(&self) -> Result<(), DesignError> {
        let within = |key, value, limits: RangeInclusive<u32>| {
            let cause = format!("`{key}` is {value}, and must be from {} to {}", limits.start(), limits.end());
            if limits.contains(&value) { Ok(()) } else { Err(DesignError { key, cause }) }
        };
        within("seconds", self.seconds, 1..=MOST_SECONDS)?;
        within("openers", self.openers, 0..=99)?;
        within("arrows", self.arrows, 0..=100)?;
        within("teleporters", self.teleporters, 0..=20)?;
        within("receivers", self.receivers, 0..=50)?;
        within("loops", self.loops, 0..=150)?;
        within("turn", self.turn, 30..=720)?;
        let Scoring { start, treasure, retry, wall, aerial } = self.score;
        within("score.start", start, 0..=MOST_POINTS)?;
        within("score.treasure", treasure, 0..=MOST_POINTS)?;
        within("score.retry", retry, 0..=MOST_POINTS)?;
        within("score.wall", wall, 0..=MOST_POINTS)?;
        within("score.aerial", aerial, 0..=MOST_POINTS)?;
        // Any faster, and one tick could carry the player's middle into a wall.
        if !(50..=800).contains(&self.walk) {
            return Err(DesignError { key: "walk", cause: "`walk` must be from 0.5 to 8 cells a second".into() });
        }
        let [nearest, farthest] = self.treasure;
        if nearest > farthest || !(3..=FARTHEST_TREASURE).contains(&farthest) {
            let cause = format!("`treasure` is the fewest steps to it, then the most, from 3 to {FARTHEST_TREASURE}");
            return Err(DesignError { key: "treasure", cause });
        }
        Ok(())
    }

    /// One way to lay the level out, which proves that there is room for everything.
    fn trial_layout(&self) -> Result<MazeLayout, DesignError> {
        let deal = |seed| MazeLayout::deal(self, &mut Rng::new(seed));
        let mut dealt = deal(0);
        for seed in 1..TRIALS {
            if dealt.is_err() {
                dealt = deal(seed);
            }
        }
        let layout = dealt.map_err(|object| {
            let (key, cause) = match object {
                Object::Treasure => ("maze", "the maze has no free corridor in range for the treasure"),
                Object::Arrow => ("arrows", "the maze has too few corridors for that many arrows"),
                Object::Receiver => ("receivers", "the maze has too few corridors for that many receivers"),
                Object::Teleporter => ("teleporters", "that many teleporters would cut off part of the maze"),
            };
            DesignError { key, cause: cause.into() }
        })?;
        if layout.all(Object::Teleporter).count() > 0 && layout.all(Object::Receiver).count() == 0 {
            let key = if self.teleporters > 0 { "teleporters" } else { "maze" };
            return Err(DesignError {
                key,
                cause: "a teleporter needs a receiver: set `receivers` to 1 or more".into(),
            });
        }
        Ok(layout)
    }
}

impl MazeLayout {
    /// Adds what the design asks for to its drawing, or to a new maze. Fails with the object that found no room.
    fn deal(design: &Design, rng: &mut Rng) -> Result<Self, Object> {
        let mut layout = match &design.maze {
            Some(drawing) => drawing.layout().clone(),
            None => Self { plan: carve(design.loops, rng), objects: BTreeMap::new() },
        };
        let mut free: Vec<MazeCell> =
            layout.plan.corridors().filter(|cell| !layout.objects.contains_key(cell)).collect();
        rng.shuffle(&mut free);

        if layout.treasure().is_none() {
            let hideout = layout.hideout(&free, design.treasure).ok_or(Object::Treasure)?;
            layout.objects.insert(hideout, Object::Treasure);
        }
        let farthest = design.treasure[1].max(layout.steps_to_treasure().unwrap_or(0));
        let keeps_ways_open = |layout: &Self| {
            let distances = layout.distances(MazeCell::START);
            layout.plan.corridors().all(|cell| distances[cell].is_some())
                && layout.treasure().and_then(|cell| distances[cell]).is_some_and(|steps| steps <= farthest)
        };
        layout.scatter(Object::Teleporter, design.teleporters, &free, keeps_ways_open)?;
        layout.scatter(Object::Receiver, design.receivers, &free, |_| true)?;
        layout.scatter(Object::Arrow, design.arrows, &free, |_| true)?;
        Ok(layout)
    }

    /// The first free cell in range or, in a maze too small for that, the one that comes nearest.
    fn hideout(&self, free: &[MazeCell], [nearest, farthest]: [u32; 2]) -> Option<MazeCell> {
        let distances = self.distances(MazeCell::START);
        let reached = free.iter().filter_map(|&cell| Some((cell, distances[cell]?)));
        let not_too_far = reached.filter(|&(_, steps)| steps <= farthest);
        not_too_far.min_by_key(|&(_, steps)| nearest.saturating_sub(steps)).map(|(cell, _)| cell)
    }

    /// Brings the object up to `count`, on the first cells where it leaves the layout acceptable.
    fn scatter(
        &mut self,
        object: Object,
        count: u32,
        cells: &[MazeCell],
        is_acceptable: impl Fn(&Self) -> bool,
    ) -> Result<(), Object> {
        let mut missing = (count as usize).saturating_sub(self.all(object).count());
        let mut cells = cells.iter();
        while missing > 0 {
            let &cell = cells.find(|cell| !self.objects.contains_key(cell)).ok_or(object)?;
            self.objects.insert(cell, object);
            if is_acceptable(self) {
                missing -= 1;
            } else {
                self.objects.remove(&cell);
            }
        }
        Ok(())
    }
}

/// A design that is known to be playable with any seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Design", into = "Design")]
pub(crate) struct MazeLevel {
    design: Arc<Design>,
    trial: Arc<MazeLayout>,
}

impl MazeLevel {
    pub(crate) fn with_free_retries(&self) -> Self {
        let design = Design { score: Scoring { retry: 0, ..self.score }, ..Design::clone(self) };
        Self { design: design.into(), trial: self.trial.clone() }
    }

    /// In a cramped drawing, an unlucky deal may leave no room for a teleporter: the trial layout then stands in.
    pub(super) fn lay_out(&self, rng: &mut Rng) -> MazeLayout {
        MazeLayout::deal(self, rng).unwrap_or_else(|_| MazeLayout::clone(&self.trial))
    }
}

impl Deref for MazeLevel {
    type Target = Design;

    fn deref(&self) -> &Design {
        &self.design
    }
}

impl TryFrom<Design> for MazeLevel {
    type Error = DesignError;

    fn try_from(design: Design) -> Result<Self, DesignError> {
        design.check_limits()?;
        Ok(Self { trial: design.trial_layout()?.into(), design: design.into() })
    }
}

impl From<MazeLevel> for Design {
    fn from(level: MazeLevel) -> Self {
        Arc::unwrap_or_clone(level.design)
    }
}
