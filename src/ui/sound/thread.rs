//! The thread that keeps a device open and makes samples, so that neither holds up a frame.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::device::{Output, SystemOutput};
use super::mixer::{Mixer, Track};
use super::synth;
use crate::sound::{Clip, Sound, SoundSource};

/// After this long with nothing to play, the device is stopped and takes no processor time.
const QUIET: Duration = Duration::from_secs(5);
/// A device that asks for no samples in this time has gone. One that is missing is looked for this often, at first.
const PATIENCE: Duration = Duration::from_secs(2);
/// How many effects keep their samples for the next time, and how many samples those may be together.
const MOST_KEPT: usize = 32;
const MOST_KEPT_SAMPLES: usize = 16 << 20;

pub(super) enum SoundOrder {
    Effect { sound: Sound, volume: f32, semitones: u8 },
    StopEffects,
    Music(Sound),
    MusicVolume(f32),
}

/// Serves until the orders end.
pub(super) fn serve(orders: &Receiver<SoundOrder>) {
    let mut thread = SoundThread::new(SystemOutput::default(), Instant::now());
    loop {
        match orders.recv_timeout(if thread.is_idle() { Duration::MAX } else { PATIENCE }) {
            Ok(order) => thread.obey(order, Instant::now()),
            Err(RecvTimeoutError::Timeout) => thread.look_after_device(Instant::now()),
            Err(RecvTimeoutError::Disconnected) => return thread.output.close(),
        }
    }
}

pub(super) struct SoundThread<O> {
    pub output: O,
    state: OutputState,
    mixer: Arc<Mutex<Mixer>>,
    /// Music is not made into samples until there is a device to play it.
    next_music: Option<Sound>,
    last_order: Instant,
    /// The latest first.
    kept: Vec<(SoundSource, Clip)>,
}

#[derive(Clone, Copy)]
enum OutputState {
    Stopped,
    Running { checked: Instant },
    Missing { since: Instant, next_try: Instant },
}

impl<O: Output> SoundThread<O> {
    pub(super) fn new(output: O, now: Instant) -> Self {
        let mixer = Arc::default();
        Self { output, state: OutputState::Stopped, mixer, next_music: None, last_order: now, kept: Vec::new() }
    }

    /// Whether there is nothing to do until the next order.
    pub(super) fn is_idle(&self) -> bool {
        !matches!(self.state, OutputState::Running { .. }) && !self.wants_music()
    }

    pub(super) fn obey(&mut self, order: SoundOrder, now: Instant) {
        self.last_order = now;
        self.close_if_gone(now);
        match order {
            SoundOrder::Effect { sound, volume, semitones } => {
                if self.start(now) {
                    let track = Track::new(self.kept_clip(&sound.source), sound.volume * volume, semitones);
                    self.mixer().play(track);
                }
            }
            SoundOrder::Music(sound) => self.next_music = Some(sound),
            SoundOrder::StopEffects => self.mixer().stop_effects(),
            SoundOrder::MusicVolume(volume) => self.mixer().music_volume = volume,
        }
        self.look_after_device(now);
    }

    /// Keeps a device running while there is something to hear, and no longer.
    pub(super) fn look_after_device(&mut self, now: Instant) {
        self.close_if_gone(now);
        if self.wants_music()
            && self.start(now)
            && let Some(music) = self.next_music.take()
        {
            let track = Track::new(clip(&music.source, true), music.volume, 0);
            self.mixer().set_music(track);
        }
        let is_quiet = self.mixer().is_silent() && now - self.last_order >= QUIET;
        if is_quiet && matches!(self.state, OutputState::Running { .. }) {
            self.output.stop();
            self.state = OutputState::Stopped;
        }
    }

    fn close_if_gone(&mut self, now: Instant) {
        let OutputState::Running { checked } = self.state else { return };
        if now - checked < PATIENCE {
            return;
        }
        let was_read = std::mem::take(&mut self.mixer().was_read);
        if was_read {
            self.state = OutputState::Running { checked: now };
        } else {
            self.output.close();
            self.state = OutputState::Stopped;
            // They would all come at once, long after what they were for.
            self.mixer().stop_effects();
        }
    }

    /// Returns whether a device now runs.
    fn start(&mut self, now: Instant) -> bool {
        let since = match self.state {
            OutputState::Running { .. } => return true,
            OutputState::Missing { next_try, .. } if now < next_try => return false,
            OutputState::Missing { since, .. } => since,
            OutputState::Stopped => now,
        };
        if self.output.start(&self.mixer) {
            self.state = OutputState::Running { checked: now };
            return true;
        }
        // Each try that finds no PulseAudio server leaks a file descriptor in miniaudio, so tries must grow rare.
        let wait = PATIENCE.max((now - since) / 5);
        self.state = OutputState::Missing { since, next_try: now + wait };
        false
    }

    fn wants_music(&self) -> bool {
        let mixer = self.mixer();
        mixer.music_volume > 0.0 && (self.next_music.is_some() || mixer.has_music())
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn kept_clip(&mut self, source: &SoundSource) -> Clip {
        if let Some((_, clip)) = self.kept.iter().find(|(known, _)| known == source) {
            return clip.clone();
        }
        let made = clip(source, false);
        self.kept.insert(0, (source.clone(), made.clone()));
        self.kept.truncate(MOST_KEPT);
        // A small compressed file can hold a great many.
        while self.kept.iter().map(|(_, clip)| clip.samples.len()).sum::<usize>() > MOST_KEPT_SAMPLES {
            self.kept.pop();
        }
        made
    }
}

pub(super) fn clip(source: &SoundSource, loops: bool) -> Clip {
    match source {
        SoundSource::Notes(tune) => synth::render(tune, loops),
        SoundSource::File(file) => file.decode(),
    }
}
