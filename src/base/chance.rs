//! The one source of chance in a game.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded ChaCha8 stream. Ranges are mapped here rather than by `rand`, whose mapping may change between
/// versions and would break replays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub(crate) struct Chance {
    seed: u64,
    stream: ChaCha8Rng,
}

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { seed, stream: ChaCha8Rng::from_seed(key) }
    }

    /// A number in `0..bound`, or 0 if that is empty. Its bias, under `bound` in 2³², is too small for play to show.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.stream.next_u32()) * bound as u128) >> 32) as usize
    }

    /// A seed for another stream.
    pub(crate) fn seed(&mut self) -> u64 {
        self.stream.next_u64()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// How a stream is saved.
#[derive(Serialize, Deserialize)]
struct Position {
    seed: u64,
    drawn: u64,
}

impl From<Chance> for Position {
    fn from(chance: Chance) -> Self {
        Self { seed: chance.seed, drawn: chance.stream.get_word_pos() as u64 }
    }
}

impl From<Position> for Chance {
    fn from(position: Position) -> Self {
        let mut chance = Self::new(position.seed);
        chance.stream.set_word_pos(position.drawn.into());
        chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(chance: &mut Chance) -> Vec<usize> {
        (0..100).map(|_| chance.below(1000)).collect()
    }

    #[test]
    fn a_saved_stream_goes_on_where_it_was() {
        let mut chance = Chance::new(7);
        rolls(&mut chance);
        let mut restored: Chance = serde_json::from_str(&serde_json::to_string(&chance).unwrap()).unwrap();
        assert_eq!(rolls(&mut restored), rolls(&mut chance));
    }

    #[test]
    fn the_stream_is_chacha8_as_published() {
        // The key stream of an all-zero key begins 3e 00 ef 2f.
        assert_eq!(Chance::new(0).stream.next_u32(), 0x2fef_003e);
    }
}
