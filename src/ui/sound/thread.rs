//! The thread that opens the device and makes samples, so that neither holds up a frame.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::device::Output;
use super::mixer::{Mixer, Track};
use super::synth;
use crate::sound::{Clip, Sound, SoundSource};

/// After this long with nothing to play, the device is stopped and takes no processor time.
const QUIET: Duration = Duration::from_secs(5);
/// How many effects keep their samples for the next time.
const MOST_KEPT: usize = 32;

pub(super) enum SoundOrder {
    Effect { sound: Sound, volume: f32, semitones: u8 },
    StopEffects,
    Music(Sound),
    MusicVolume(f32),
}

/// Serves until the orders end. Where there is no device, it ends at once.
pub(super) fn serve(orders: &Receiver<SoundOrder>) {
    let shared = Arc::new(Mutex::new(Mixer::default()));
    let Some(mut output) = Output::open(Arc::clone(&shared)) else { return };
    let mixer = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut kept = Vec::new();
    let mut is_running = false;
    loop {
        let order = orders.recv_timeout(if is_running { QUIET } else { Duration::MAX });
        let is_quiet = order.is_err();
        match order {
            Ok(SoundOrder::Effect { sound, volume, semitones }) => {
                let track = Track::new(kept_clip(&sound.source, &mut kept), sound.volume * volume, semitones);
                mixer().play(track);
            }
            Ok(SoundOrder::Music(sound)) => {
                let track = Track::new(clip(&sound.source, true), sound.volume, 0);
                mixer().set_music(track);
            }
            Ok(SoundOrder::StopEffects) => mixer().stop_effects(),
            Ok(SoundOrder::MusicVolume(volume)) => mixer().music_volume = volume,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let is_wanted = !mixer().is_silent() || (is_running && !is_quiet);
        if is_running != is_wanted {
            is_running = is_wanted;
            output.run(is_wanted);
        }
    }
}

pub(super) fn clip(source: &SoundSource, loops: bool) -> Clip {
    match source {
        SoundSource::Notes(tune) => synth::render(tune, loops),
        SoundSource::Wav(wav) => wav.decode(),
    }
}

fn kept_clip(source: &SoundSource, kept: &mut Vec<(SoundSource, Clip)>) -> Clip {
    if let Some((_, clip)) = kept.iter().find(|(known, _)| known == source) {
        return clip.clone();
    }
    let made = clip(source, false);
    kept.insert(0, (source.clone(), made.clone()));
    kept.truncate(MOST_KEPT);
    made
}
