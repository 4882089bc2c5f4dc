//! The turns of a recording. A level is saved after each one, so a copy must not cost more as the game goes on.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::match3::Turn;

pub(super) type Milliseconds = u64;

/// The most turns that adding one may have to copy.
const TURNS_IN_A_BLOCK: usize = 64;

/// Each turn, after the time at which it was played. Copies share their turns.
#[derive(Clone, Debug, Default)]
pub(super) struct TurnList {
    full_blocks: Arc<Vec<Arc<[TimedTurn]>>>,
    latest: Arc<Vec<TimedTurn>>,
}

#[derive(Clone, Debug)]
pub(super) struct TimedTurn {
    pub time: Milliseconds,
    pub turn: Turn,
    /// Made once, since every later save writes it again.
    text: Arc<str>,
}

impl TurnList {
    pub(super) fn len(&self) -> usize {
        self.full_blocks.len() * TURNS_IN_A_BLOCK + self.latest.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<&TimedTurn> {
        (index < self.len()).then(|| self.at(index))
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &TimedTurn> {
        (0..self.len()).map(|index| self.at(index))
    }

    pub(super) fn push(&mut self, time: Milliseconds, turn: Turn) {
        let text = turn.to_string().into();
        let latest = Arc::make_mut(&mut self.latest);
        latest.push(TimedTurn { time, turn, text });
        if latest.len() == TURNS_IN_A_BLOCK {
            Arc::make_mut(&mut self.full_blocks).push(std::mem::take(latest).into());
        }
    }

    fn at(&self, index: usize) -> &TimedTurn {
        let place = index % TURNS_IN_A_BLOCK;
        match self.full_blocks.get(index / TURNS_IN_A_BLOCK) {
            Some(block) => &block[place],
            None => &self.latest[place],
        }
    }
}

impl Serialize for TurnList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|timed| (timed.time, &*timed.text)))
    }
}

impl<'de> Deserialize<'de> for TurnList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut list = Self::default();
        for (time, turn) in Vec::deserialize(deserializer)? {
            list.push(time, turn);
        }
        Ok(list)
    }
}
