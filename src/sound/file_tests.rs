use std::f32::consts::TAU;

use super::SoundFile;
use crate::base::{Rng, run_length};

const SAMPLES: [i16; 4] = [0x4000, 0, -0x4000, -0x4000];
/// Those, as two channels that are mixed into one.
const MIXED: [f32; 2] = [0.25, -0.5];
/// Each is a quarter of a second of 440 Hz at half level. Their README says how they were made.
const TONES: [&str; 7] =
    ["piped-sox.wav", "piped-ffmpeg.wav", "adpcm.wav", "tone.ogg", "piped.ogg", "piped.flac", "tone.mp3"];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/sounds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn heard(bytes: &[u8]) -> Result<Vec<f32>, String> {
    SoundFile::check(bytes.into()).map(|file| file.decode().samples.to_vec())
}

fn chunk(name: &str, body: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), body].concat()
}

/// The start of a `fmt ` chunk, for two channels and 8000 samples a second.
fn format(encoding: u16, bits: u16, sample_bytes: u16) -> Vec<u8> {
    let frame_bytes = 2 * sample_bytes;
    [encoding, 2, 8000, 0, 8000 * frame_bytes, 0, frame_bytes, bits].map(u16::to_le_bytes).concat()
}

fn wav(chunks: &[&[u8]]) -> Vec<u8> {
    chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn wav_of(format: &[u8], data: &[u8]) -> Vec<u8> {
    wav(&[&chunk("fmt ", format), &chunk("data", data)])
}

fn plain_wav() -> Vec<u8> {
    wav_of(&format(1, 16, 2), &SAMPLES.map(i16::to_le_bytes).concat())
}

fn extensible_wav() -> Vec<u8> {
    let pcm = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let format = [&format(0xfffe, 32, 4)[..], &[22, 0, 24, 0, 3, 0, 0, 0], pcm].concat();
    wav_of(&format, &SAMPLES.map(|sample| (i32::from(sample) << 16).to_le_bytes()).concat())
}

#[test]
fn every_depth_gives_the_same_sound() {
    assert_eq!(heard(&wav_of(&format(1, 8, 1), &[192, 128, 64, 64])).unwrap(), MIXED);
    for (bits, bytes) in [(12, 2), (16, 2), (20, 3), (24, 3), (24, 4), (32, 4)] {
        let data = SAMPLES.map(|sample| (i32::from(sample) << 16).to_le_bytes()[4 - usize::from(bytes)..].to_vec());
        assert_eq!(heard(&wav_of(&format(1, bits, bytes), &data.concat())).unwrap(), MIXED, "{bits} in {bytes}");
    }
    assert_eq!(heard(&extensible_wav()).unwrap(), MIXED);
    let in_the_low_bytes = [0x40_0001, -1, -0x40_0000, -0x40_0000].map(i32::to_le_bytes).concat();
    assert_eq!(heard(&wav_of(&format(1, 24, 4), &in_the_low_bytes)).unwrap(), MIXED);
    let floats = [0.5, f32::NAN, -9.0, 0.0].map(f32::to_le_bytes).concat();
    assert_eq!(heard(&wav_of(&format(3, 32, 4), &floats)).unwrap(), MIXED);
}

#[test]
fn other_chunks_change_nothing_wherever_they_stand() {
    let format = chunk("fmt ", &format(1, 16, 2));
    let data = chunk("data", &SAMPLES.map(i16::to_le_bytes).concat());
    let tags = chunk("LIST", &[b"INFO", &chunk("INAM", b"ab\0")[..]].concat());
    for odd in [chunk("note", b"abc"), tags] {
        for other in [[&odd[..], &[0]].concat(), odd] {
            for chunks in [[&other, &format, &data], [&format, &other, &data], [&format, &data, &other]] {
                assert_eq!(heard(&wav(&chunks.map(Vec::as_slice))).unwrap(), MIXED);
            }
        }
    }
}

#[test]
fn a_wav_with_false_sizes_gives_all_that_it_has() {
    for (whole, data) in [(u32::MAX, u32::MAX), (0x7fff_f024, 0x7fff_f000), (0, 0), (36, 0), (8, 8), (44, 900)] {
        let mut file = plain_wav();
        file[4..8].copy_from_slice(&whole.to_le_bytes());
        file[40..44].copy_from_slice(&data.to_le_bytes());
        assert_eq!(heard(&file).unwrap(), MIXED, "{whole}, {data}");
    }
}

#[test]
fn every_format_gives_the_tone_that_was_saved_in_it() {
    for name in TONES {
        let clip = SoundFile::check(fixture(name)).unwrap().decode();
        let tone = |index: usize| 0.5 * (TAU * 440.0 * index as f32 / 8000.0).sin();
        let error: f32 = (0..2000).map(|index| (clip.samples[index] - tone(index)).abs()).sum();
        assert!(clip.rate == 8000 && error / 2000.0 < 0.03, "{name}: {error}");
        // ADPCM fills its last block.
        assert!(clip.samples.len() == 2000 || name == "adpcm.wav", "{name}: {}", clip.samples.len());
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_its_cause() {
    let seconds = |count: usize| wav_of(&format(1, 8, 1), &vec![128; 2 * 8000 * count]);
    assert!(SoundFile::check(seconds(120)).is_ok());
    let refusals = [
        (seconds(121), "over the limit of 120 seconds"),
        (fixture("long.flac"), "over the limit of 120 seconds"),
        (seconds(0), "holds no sound"),
        (fixture("opus.ogg"), "is in Opus"),
        ([fixture("tone.ogg"), fixture("piped.ogg")].concat(), "several sounds"),
        (fixture("tone.ogg")[..200].to_vec(), "cut short"),
        (b"just some words, and no sound".to_vec(), "is not a WAV, Ogg Vorbis, FLAC or MP3 file"),
    ];
    for (file, cause) in refusals {
        let said = heard(&file).unwrap_err();
        assert!(said.contains(cause), "{cause}: {said}");
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let mut files = TONES.map(fixture).to_vec();
    files.extend([plain_wav(), extensible_wav()]);
    let mut rng = Rng::new(1);
    for _ in 0..run_length(1000) {
        for whole in &files {
            let mut damaged = whole.clone();
            // Most harm is done in the header.
            let reach = [60, whole.len()][rng.below(2)].min(whole.len());
            damaged[rng.below(reach)] = [0, 1, 64, 255, rng.below(256) as u8][rng.below(5)];
            if rng.below(4) == 0 {
                damaged.truncate(rng.below(whole.len()));
            }
            match heard(&damaged) {
                Ok(samples) => assert!(samples.iter().all(|sample| sample.abs() <= 1.0)),
                Err(cause) => assert_ne!(cause, "is damaged", "the decoder panicked"),
            }
        }
    }
}
