//! Adds up the sounds that are playing, for the device to read.

use super::synth::RATE;
use crate::sound::Clip;

const MOST_AT_ONCE: usize = 12;
/// The level that the sum is held under, and how much of a cut is given back at each sample.
const CEILING: f32 = 0.9;
const RECOVERY: f32 = 4.0 / RATE as f32;
/// Music changes its level this much at each sample, so that it fades and does not click.
const FADE: f32 = 2.0 / RATE as f32;

/// A clip on its way through the mixer.
pub(super) struct Track {
    clip: Clip,
    /// In the clip's samples.
    position: f64,
    step: f64,
    gain: f32,
}

impl Track {
    pub(super) fn new(clip: Clip, gain: f32, semitones: u8) -> Self {
        let step = f64::from(clip.rate) / f64::from(RATE) * (f64::from(semitones) / 12.0).exp2();
        Self { clip, position: 0.0, step, gain }
    }

    fn is_over(&self) -> bool {
        self.position >= self.clip.samples.len() as f64
    }

    fn next(&mut self) -> f32 {
        let index = self.position as usize;
        let sample = |index: usize| self.clip.samples.get(index).copied().unwrap_or(0.0);
        let this = sample(index);
        let next = sample(index + 1);
        let between = (self.position - index as f64) as f32;
        self.position += self.step;
        (this + (next - this) * between) * self.gain
    }
}

#[derive(Default)]
pub(super) struct Mixer {
    effects: Vec<Track>,
    music: Option<Track>,
    music_level: f32,
    /// The level that the music fades to.
    pub music_volume: f32,
    /// The share by which the sum is turned down, so that it does not clip.
    cut: f32,
    /// Set whenever the device asks for samples. One whose server has gone says nothing, but stops asking.
    pub was_read: bool,
}

impl Mixer {
    pub(super) fn play(&mut self, effect: Track) {
        if self.effects.len() == MOST_AT_ONCE {
            self.effects.remove(0);
        }
        self.effects.push(effect);
    }

    pub(super) fn stop_effects(&mut self) {
        self.effects.clear();
    }

    pub(super) fn set_music(&mut self, music: Track) {
        self.music = Some(music);
        self.music_level = 0.0;
    }

    pub(super) fn has_music(&self) -> bool {
        self.music.is_some()
    }

    pub(super) fn is_silent(&self) -> bool {
        self.effects.is_empty() && (self.music.is_none() || self.music_volume.max(self.music_level) == 0.0)
    }

    pub(super) fn fill(&mut self, out: &mut [f32]) {
        self.was_read = true;
        for sample in out {
            let mut sum: f32 = self.effects.iter_mut().map(Track::next).sum();
            if let Some(music) = &mut self.music {
                self.music_level += (self.music_volume - self.music_level).clamp(-FADE, FADE);
                sum += music.next() * self.music_level;
                if music.is_over() {
                    music.position = 0.0;
                }
            }
            self.cut = (self.cut - RECOVERY).max(1.0 - CEILING / sum.abs().max(CEILING));
            *sample = sum * (1.0 - self.cut);
        }
        self.effects.retain(|effect| !effect.is_over());
    }
}
