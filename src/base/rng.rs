//! The one source of random numbers in a game.

use rand::rngs::ChaCha8Rng;
use rand::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded ChaCha8 stream. Ranges are mapped here rather than by `rand`, whose mapping may change between
/// versions and would break replays.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "SavedRng")]
pub(crate) struct Rng {
    seed: u64,
    stream: ChaCha8Rng,
}

impl Rng {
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

    /// The same, but whatever has been drawn from this one.
    pub(crate) fn seed_apart(&self, purpose: u64) -> u64 {
        Self::new(!self.seed ^ purpose).seed()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// `rand` does not clone its generators.
impl Clone for Rng {
    fn clone(&self) -> Self {
        SavedRng::from(self).into()
    }
}

/// How a stream is saved.
#[derive(Serialize, Deserialize)]
struct SavedRng {
    seed: u64,
    drawn: u64,
}

impl From<&Rng> for SavedRng {
    fn from(rng: &Rng) -> Self {
        Self { seed: rng.seed, drawn: rng.stream.get_word_pos() as u64 }
    }
}

impl Serialize for Rng {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedRng::from(self).serialize(serializer)
    }
}

impl From<SavedRng> for Rng {
    fn from(position: SavedRng) -> Self {
        let mut rng = Self::new(position.seed);
        rng.stream.set_word_pos(position.drawn.into());
        rng
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(rng: &mut Rng) -> Vec<usize> {
        (0..100).map(|_| rng.below(1000)).collect()
    }

    #[test]
    fn a_saved_stream_goes_on_where_it_was() {
        let mut rng = Rng::new(7);
        rolls(&mut rng);
        let mut restored: Rng = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
        assert_eq!(rolls(&mut restored), rolls(&mut rng));
    }

    #[test]
    fn the_stream_is_chacha8_as_published() {
        // The key stream of an all-zero key begins 3e 00 ef 2f.
        assert_eq!(Rng::new(0).stream.next_u32(), 0x2fef_003e);
    }
}
