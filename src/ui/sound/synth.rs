//! Turns notes into samples.

use std::f32::consts::TAU;

use crate::base::Rng;
use crate::sound::{Clip, Note, Tune, Voice};

pub(super) const RATE: u32 = 44_100;

/// A tune at full level. One that `loops` is cut at its last step, and what still rings is added to its start.
pub(super) fn render(tune: &Tune, loops: bool) -> Clip {
    let index = |seconds: f32| (seconds * RATE as f32) as usize;
    let mut samples = vec![0.0; index(tune.seconds).max(1)];
    let mut notes: Vec<&Note> = tune.notes.iter().collect();
    notes.sort_by_key(|note| (note.voice, note.pitch));
    for alike in notes.chunk_by(|a, b| (a.voice, a.pitch) == (b.voice, b.pitch)) {
        let struck = strike(alike[0].voice, alike[0].pitch);
        for start in alike.iter().map(|note| index(note.start)) {
            samples.resize(samples.len().max(start + struck.len()), 0.0);
            add(&mut samples[start..], &struck);
        }
    }
    if loops {
        let tail = samples.split_off(index(tune.seconds).max(1));
        for lap in tail.chunks(samples.len()) {
            add(&mut samples, lap);
        }
    }
    let peak = samples.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
    for sample in &mut samples {
        *sample /= peak;
    }
    Clip { samples: samples.into(), rate: RATE }
}

fn add(sums: &mut [f32], samples: &[f32]) {
    for (sum, sample) in sums.iter_mut().zip(samples) {
        *sum += sample;
    }
}

fn strike(voice: Voice, pitch: u8) -> Vec<f32> {
    let hertz = 440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2();
    let seconds = seconds(voice);
    let mut rng = Rng::new(pitch.into());
    let mut noise = 0.0;
    // Noise has no pitch, so a note sets how bright it is.
    let brightness = (TAU * hertz / RATE as f32).min(1.0);
    let sample = |index: u32| {
        let time = index as f32 / RATE as f32;
        if matches!(voice, Voice::Noise | Voice::Drum | Voice::Whoosh) {
            noise += (rng.below(2001) as f32 / 1000.0 - 1.0 - noise) * brightness;
        }
        // A note that starts or stops at once would click.
        let edges = (time / 0.003).min((seconds - time) / (seconds / 4.0)).min(1.0);
        edges * wave(voice, hertz, time, noise / brightness.sqrt())
    };
    (0..(seconds * RATE as f32) as u32).map(sample).collect()
}

fn seconds(voice: Voice) -> f32 {
    match voice {
        Voice::Pop | Voice::Chip => 0.12,
        Voice::Zap | Voice::Buzz | Voice::Noise => 0.3,
        Voice::Marimba | Voice::Drum => 0.5,
        Voice::Whoosh | Voice::Grind => 0.7,
        Voice::Bell | Voice::Horn | Voice::Pluck => 1.1,
        Voice::Pad => 3.2,
    }
}

/// The voice's level, `time` seconds after it was struck.
fn wave(voice: Voice, hertz: f32, time: f32, noise: f32) -> f32 {
    let phase = TAU * hertz * time;
    let fade = |speed: f32| (-speed * time).exp();
    // The phase of a note that starts `bend` times its pitch above it, and slides there.
    let slide = |bend: f32, speed: f32| phase + TAU * hertz * bend * (1.0 - fade(speed)) / speed;
    match voice {
        Voice::Marimba => (phase.sin() + 0.35 * (4.0 * phase).sin() * fade(30.0)) * fade(9.0),
        Voice::Bell => (phase + 1.5 * fade(6.0) * (2.0 * phase).sin()).sin() * fade(4.0),
        Voice::Pluck => 0.7 * (phase + 1.3 * fade(7.0) * phase.sin()).sin() * fade(3.5),
        Voice::Horn => {
            let breath = (time * 30.0).min(1.0) * fade(3.5);
            (phase + 2.5 * breath * phase.sin()).sin() * breath
        }
        Voice::Pad => 0.18 * (phase.sin() + 0.6 * (1.004 * phase).sin() + 0.3 * (2.0 * phase).sin()) * time.min(1.0),
        Voice::Chip => 0.6 * (3.0 * phase.sin()).tanh() * fade(12.0),
        Voice::Pop => slide(-0.5, 90.0).sin() * fade(28.0),
        Voice::Drum => 1.5 * slide(2.0, 35.0).sin() * fade(8.0) + noise * fade(10.0),
        Voice::Noise => noise * fade(14.0),
        Voice::Whoosh => (0.6 * (phase * (1.0 + 4.0 * time)).sin() + noise) * (time * 12.0).min(1.0) * fade(5.0),
        Voice::Zap => 0.6 * (2.0 * slide(3.0, 25.0).sin()).tanh() * fade(12.0),
        Voice::Buzz => {
            let phase = phase + 1.5 * (TAU * 11.0 * time).sin();
            0.5 * (phase + 3.0 * phase.sin()).sin() * (time * 25.0).min(1.0)
        }
        // Stone on stone: partials that share no period, and judder.
        Voice::Grind => {
            let partial = |ratio: f32| (phase * ratio + 5.0 * (TAU * 23.7 * ratio * time).sin()).sin() / ratio.sqrt();
            0.5 * [1.0, 1.47, 2.09, 3.31, 5.77, 9.13].map(partial).iter().sum::<f32>() * fade(6.0)
        }
    }
}
