//! The seven sounds, made from nothing.

use std::f32::consts::TAU;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

const RATE: u32 = 22_050;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Start,
    Treasure,
    TimeUp,
    Wall,
    Teleport,
    GameOver,
    Victory,
}

/// The sound of an instrument, given its pitch in hertz and the seconds since it was struck.
type Voice = fn(f32, f32) -> f32;

/// A voice, the seconds between its notes, and the notes as MIDI numbers, where 0 is a rest.
type Line = (Voice, f32, &'static [u8]);

impl Sound {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Treasure => "treasure",
            Self::TimeUp => "time-up",
            Self::Wall => "wall",
            Self::Teleport => "teleport",
            Self::GameOver => "game-over",
            Self::Victory => "victory",
        }
    }

    fn score(self) -> &'static [Line] {
        match self {
            Self::Start => &[(horn, 0.16, &[57, 64, 69]), (bell, 0.16, &[45, 0, 81])],
            Self::Treasure => &[(bell, 0.07, &[72, 76, 79, 84, 88, 91, 96]), (horn, 0.42, &[0, 72])],
            Self::TimeUp => &[(bell, 0.28, &[58, 58, 52]), (bell, 0.28, &[59, 59, 40])],
            Self::Wall => &[(grind, 0.13, &[40, 38, 36, 35, 33, 28])],
            Self::Teleport => &[(whoosh, 0.06, &[55, 62, 67, 74])],
            Self::GameOver => &[(horn, 0.42, &[62, 61, 60, 55]), (horn, 0.42, &[50, 0, 48, 43])],
            Self::Victory => &[
                (horn, 0.14, &[67, 67, 67, 72, 0, 0, 76, 0, 72, 76, 79, 0, 0, 84]),
                (horn, 0.14, &[0, 0, 0, 48, 0, 0, 55, 0, 0, 0, 55, 0, 0, 60]),
                (bell, 0.14, &[0, 0, 0, 84, 0, 0, 88, 0, 0, 0, 91, 0, 0, 96, 100, 103]),
            ],
        }
    }

    /// From -1 to 1, with the echo of a stone corridor.
    fn samples(self) -> Vec<f32> {
        const NOTE: usize = RATE as usize;
        const ECHO: usize = RATE as usize / 9;
        let mut samples = Vec::new();
        for &(voice, beat, notes) in self.score() {
            for (place, &note) in notes.iter().enumerate().filter(|&(_, &note)| note > 0) {
                let start = (place as f32 * beat * RATE as f32) as usize;
                let pitch = 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2();
                samples.resize(samples.len().max(start + NOTE + 3 * ECHO), 0.0);
                for index in 0..NOTE {
                    let time = index as f32 / RATE as f32;
                    // A note that starts or stops at once would click.
                    samples[start + index] += voice(pitch, time) * (time * 300.0).min(1.0 - time);
                }
            }
        }
        for index in ECHO..samples.len() {
            samples[index] += 0.25 * samples[index - ECHO];
        }
        let peak = samples.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
        samples.into_iter().map(|sample| 0.6 * sample / peak).collect()
    }

    pub(super) fn write_wav(self, path: &Path) -> hound::Result<()> {
        let spec = WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut wav = WavWriter::create(path, spec)?;
        for sample in self.samples() {
            wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
        wav.finalize()
    }
}

fn bell(pitch: f32, time: f32) -> f32 {
    let phase = TAU * pitch * time;
    (phase + 1.5 * (-6.0 * time).exp() * (2.0 * phase).sin()).sin() * (-4.0 * time).exp()
}

fn horn(pitch: f32, time: f32) -> f32 {
    let (phase, breath) = (TAU * pitch * time, (time * 30.0).min(1.0) * (-3.5 * time).exp());
    (phase + 2.5 * breath * phase.sin()).sin() * breath
}

/// Stone on stone: partials that share no period, and judder.
fn grind(pitch: f32, time: f32) -> f32 {
    let partial =
        |ratio: f32| (TAU * pitch * ratio * time + 5.0 * (TAU * 23.7 * ratio * time).sin()).sin() / ratio.sqrt();
    [1.0, 1.47, 2.09, 3.31, 5.77, 9.13].map(partial).iter().sum::<f32>() * (-6.0 * time).exp()
}

fn whoosh(pitch: f32, time: f32) -> f32 {
    (TAU * pitch * time * (1.0 + 4.0 * time) + 6.0 * (TAU * 14.0 * time).sin()).sin() * (-4.0 * time).exp()
}
