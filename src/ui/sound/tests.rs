use std::f32::consts::TAU;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::device::Output;
use super::mixer::{Mixer, Track};
use super::synth::{RATE, render};
use super::thread::{SoundOrder, SoundThread, clip};
use crate::sound::{Clip, GameSound, Sound, SoundSource, Tune, Voice};

fn notes(line: &str) -> Clip {
    render(&Tune::parse(&[line], 0.1).unwrap(), false)
}

fn heard(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; (seconds * RATE as f32) as usize];
    for period in samples.chunks_mut(1000) {
        mixer.fill(period);
    }
    samples
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn hertz(samples: &[f32]) -> f32 {
    samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count() as f32 * RATE as f32
        / samples.len() as f32
}

#[test]
fn a_note_has_its_pitch_and_twelve_semitones_double_it() {
    for (semitones, expected) in [(0, 440.0), (12, 880.0)] {
        let mut mixer = Mixer::default();
        mixer.play(Track::new(notes("A4"), 0.5, semitones));
        let struck = peak(&heard(&mut mixer, 0.04));
        let ringing = hertz(&heard(&mut mixer, 0.2));
        assert!((ringing - expected).abs() <= 5.1 && (struck - 0.5).abs() < 0.01, "{ringing} Hz, {struck}");
    }
}

#[test]
fn a_clip_keeps_its_pitch_whatever_its_rate() {
    let samples = (0..8000_u16).map(|index| (TAU * 300.0 * f32::from(index) / 8000.0).sin()).collect::<Vec<_>>().into();
    let mut mixer = Mixer::default();
    mixer.play(Track::new(Clip { samples, rate: 8000 }, 0.5, 0));
    assert!((hertz(&heard(&mut mixer, 1.0)) - 300.0).abs() <= 1.0);
}

#[test]
fn a_pile_of_sounds_does_not_clip_and_then_ends() {
    let mut mixer = Mixer::default();
    let bell = notes("bell C5");
    for _ in 0..50 {
        mixer.play(Track::new(bell.clone(), 1.0, 0));
    }
    assert!((0.85..0.901).contains(&peak(&heard(&mut mixer, 1.2))));
    assert!(mixer.is_silent());
}

#[test]
fn music_loops_until_it_is_faded_out() {
    let mut mixer = Mixer::default();
    mixer.set_music(Track::new(render(&Tune::parse(&["C4 E4"], 0.1).unwrap(), true), 1.0, 0));
    mixer.music_volume = 0.25;
    assert!((peak(&heard(&mut mixer, 2.0)[RATE as usize..]) - 0.25).abs() < 0.01);
    mixer.music_volume = 0.0;
    assert!(peak(&heard(&mut mixer, 0.2)) > 0.05 && mixer.is_silent());
}

#[test]
fn no_voice_starts_or_ends_with_a_click() {
    for (name, _) in Voice::NAMES {
        let samples = notes(&format!("{name} C4")).samples;
        assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01, "{name}");
    }
}

#[test]
fn each_of_the_game_s_sounds_is_its_own() {
    let sounds = crate::content::Content::built_in().rulebook.sounds;
    let clips = Vec::from_iter(GameSound::ALL.iter().map(|sound| clip(&sounds.get(sound.id()).unwrap().source, false)));
    for (index, clip) in clips.iter().enumerate() {
        assert!(peak(&clip.samples) == 1.0 && !clips[..index].contains(clip), "{:?}", GameSound::ALL[index]);
    }
}

/// A sound server. As with PulseAudio, a stream that loses it says nothing and never reads again.
#[derive(Default)]
struct FakeServer {
    is_up: bool,
    /// The mixer of the stream that it plays.
    playing: Option<Arc<Mutex<Mixer>>>,
    calls: u32,
}

impl Output for FakeServer {
    fn start(&mut self, mixer: &Arc<Mutex<Mixer>>) -> bool {
        self.calls += 1;
        if self.is_up {
            self.playing = Some(Arc::clone(mixer));
        }
        self.is_up
    }

    fn stop(&mut self) {
        self.playing = None;
    }

    fn close(&mut self) {
        self.playing = None;
    }
}

/// The sound thread, on a clock of the test's.
struct SoundRig {
    thread: SoundThread<FakeServer>,
    now: Instant,
}

impl SoundRig {
    fn new(is_up: bool) -> Self {
        let now = Instant::now();
        Self { thread: SoundThread::new(FakeServer { is_up, ..FakeServer::default() }, now), now }
    }

    fn set_server(&mut self, is_up: bool) {
        self.thread.output.is_up = is_up;
        self.thread.output.playing = None;
    }

    fn sound() -> Sound {
        Sound { source: SoundSource::Notes(Tune::parse(&["C4 E4"], 0.1).unwrap().into()), volume: 0.5 }
    }

    fn play_music(&mut self) {
        self.thread.obey(SoundOrder::Music(Self::sound()), self.now);
        self.thread.obey(SoundOrder::MusicVolume(1.0), self.now);
    }

    fn play_effect(&mut self) {
        self.thread.obey(SoundOrder::Effect { sound: Self::sound(), volume: 1.0, semitones: 0 }, self.now);
    }

    /// Whether anything is heard in the next seconds.
    fn hears_within(&mut self, seconds: u32) -> bool {
        let mut is_heard = false;
        for _ in 0..seconds {
            if let Some(mixer) = &self.thread.output.playing {
                is_heard |= peak(&heard(&mut mixer.lock().unwrap(), 1.0)) > 0.1;
            }
            self.now += Duration::from_secs(1);
            if !self.thread.is_idle() {
                self.thread.look_after_device(self.now);
            }
        }
        is_heard
    }
}

#[test]
fn music_starts_when_a_late_server_does_and_comes_back_when_it_restarts() {
    let mut rig = SoundRig::new(false);
    rig.play_music();
    assert!(!rig.hears_within(10));
    rig.set_server(true);
    assert!(rig.hears_within(3));
    for seconds_down in [0, 1, 30] {
        rig.set_server(false);
        assert!(!rig.hears_within(seconds_down));
        rig.set_server(true);
        assert!(rig.hears_within(5 + seconds_down / 5), "{seconds_down}");
    }
}

#[test]
fn effects_come_back_without_those_that_were_missed() {
    let mut rig = SoundRig::new(true);
    rig.play_effect();
    assert!(rig.hears_within(1));
    rig.set_server(false);
    for _ in 0..6 {
        rig.play_effect();
        assert!(!rig.hears_within(1));
    }
    rig.set_server(true);
    assert!(!rig.hears_within(2));
    rig.play_effect();
    let mixer = rig.thread.output.playing.unwrap();
    assert!((peak(&heard(&mut mixer.lock().unwrap(), 1.0)) - 0.5).abs() < 0.01);
}

#[test]
fn a_working_device_is_opened_once_and_a_missing_one_is_seldom_looked_for() {
    let mut rig = SoundRig::new(true);
    rig.play_music();
    assert!(rig.hears_within(10) && rig.thread.output.calls == 1);
    rig.thread.obey(SoundOrder::MusicVolume(0.0), rig.now);
    rig.hears_within(6);
    assert!(rig.thread.is_idle() && rig.thread.output.playing.is_none());

    let mut rig = SoundRig::new(false);
    for _ in 0..50 {
        rig.play_effect();
    }
    assert!(rig.thread.is_idle() && rig.thread.output.calls == 1);
    rig.play_music();
    assert!(!rig.hears_within(24 * 3600) && rig.thread.output.calls < 60, "{}", rig.thread.output.calls);
}
