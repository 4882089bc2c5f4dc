//! Positions and directions.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A cell's place, or the step from one cell to another. It may lie off the board.
///
/// The engine counts from 0; text, JSON and Lua count from 1. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i64; 2]", into = "[i64; 2]")]
pub(crate) struct Pos {
    pub row: i16,
    pub col: i16,
}

impl Pos {
    pub(crate) const UP: Self = Self::new(-1, 0);
    pub(crate) const DOWN: Self = Self::new(1, 0);
    pub(crate) const LEFT: Self = Self::new(0, -1);
    pub(crate) const RIGHT: Self = Self::new(0, 1);
    pub(crate) const STEPS: [Self; 4] = [Self::UP, Self::LEFT, Self::RIGHT, Self::DOWN];

    pub(crate) const fn new(row: i16, col: i16) -> Self {
        Self { row, col }
    }

    /// From numbers that count from 1. Huge ones stay far off the board, but cannot overflow.
    pub(crate) fn numbered(row: i64, col: i64) -> Self {
        let index = |number: i64| number.clamp(-9999, 9999) as i16 - 1;
        Self::new(index(row), index(col))
    }

    /// Of the four steps, the one along which this goes furthest.
    pub(crate) fn main_step(self) -> Self {
        if self.row.abs() > self.col.abs() { Self::new(self.row.signum(), 0) } else { Self::new(0, self.col.signum()) }
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        Self::STEPS.map(|step| self + step)
    }
}

impl Add for Pos {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.row + step.row, self.col + step.col)
    }
}

impl Sub for Pos {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.row - step.row, self.col - step.col)
    }
}

impl From<[i64; 2]> for Pos {
    fn from([row, col]: [i64; 2]) -> Self {
        Self::numbered(row, col)
    }
}

impl From<Pos> for [i64; 2] {
    fn from(pos: Pos) -> Self {
        [i64::from(pos.row) + 1, i64::from(pos.col) + 1]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row + 1, self.col + 1)
    }
}

impl FromStr for Pos {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (row, col) = text.split_once(',')?;
            Some(Self::numbered(row.trim().parse().ok()?, col.trim().parse().ok()?))
        };
        parse().ok_or_else(|| format!("`{text}` is no position; write ROW,COLUMN, such as 2,3"))
    }
}

/// The way a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    Horizontal,
    Vertical,
    Falling,
    Rising,
}

impl Direction {
    /// The step to a line's next cell in reading order.
    pub(crate) fn step(self) -> Pos {
        match self {
            Self::Horizontal => Pos::RIGHT,
            Self::Vertical => Pos::DOWN,
            Self::Falling => Pos::new(1, 1),
            Self::Rising => Pos::new(1, -1),
        }
    }
}
