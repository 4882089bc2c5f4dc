//! What a sound is made of. Scripts declare sounds, and the screens play them.

mod file;
#[cfg(test)]
mod file_tests;
mod game_sound;
mod notes;
mod wav;

use std::sync::Arc;

pub(crate) use file::{LazySoundFile, SoundFile};
pub(crate) use game_sound::GameSound;
pub(crate) use notes::{Note, Tune, Voice};

/// No sound lasts longer.
pub(crate) const MOST_SOUND_SECONDS: u32 = 120;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sound {
    pub source: SoundSource,
    /// From 0 to 1.
    pub volume: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SoundSource {
    Notes(Arc<Tune>),
    File(SoundFile),
}

/// One channel of samples, from -1 to 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clip {
    /// A slice would have to be copied, and music takes megabytes.
    pub samples: Arc<Vec<f32>>,
    /// Samples a second.
    pub rate: u32,
}
