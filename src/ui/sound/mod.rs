//! Plays effects and music, for both games, through one mixer.

mod device;
mod mixer;
mod synth;
#[cfg(test)]
mod tests;
mod thread;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::progress::Settings;
use crate::sound::Sound;
use thread::SoundOrder;

/// Nothing is started, and no device is opened, until there is something to hear.
#[derive(Default)]
pub(crate) struct Speaker {
    /// The second is closed when the thread ends.
    thread: Option<(Sender<SoundOrder>, Receiver<()>)>,
    /// These are 0 when switched off.
    effects_volume: f32,
    music_volume: f32,
    music: Option<Sound>,
    is_music_sent: bool,
    /// The id and the pitch of each effect that was played.
    #[cfg(test)]
    pub heard: Vec<(String, u8)>,
}

impl Speaker {
    pub(super) fn apply(&mut self, settings: &Settings) {
        // The ear hears ratios, so the steps of a volume are small at its quiet end.
        let level = |is_on: bool, volume: u8| {
            if is_on { (f32::from(volume) / f32::from(Settings::LOUDEST)).powf(1.5) } else { 0.0 }
        };
        self.effects_volume = level(settings.sound, settings.sound_volume);
        self.music_volume = level(settings.sound && settings.music, settings.music_volume);
        if self.thread.is_some() && self.effects_volume == 0.0 {
            self.send(SoundOrder::StopEffects);
        }
        self.send_music();
    }

    pub(super) fn play(&mut self, _id: &str, sound: Sound, semitones: u8) {
        if self.effects_volume > 0.0 {
            #[cfg(test)]
            self.heard.push((_id.into(), semitones));
            self.send(SoundOrder::Effect { sound, volume: self.effects_volume, semitones });
        }
    }

    /// Loops it until other music is asked for. The music that is playing is not started again.
    pub(super) fn play_music(&mut self, music: Sound) {
        if self.music.as_ref() != Some(&music) {
            self.music = Some(music);
            self.is_music_sent = false;
            self.send_music();
        }
    }

    /// Of the effects, and of the music.
    pub(super) fn volumes(&self) -> (f32, f32) {
        (self.effects_volume, self.music_volume)
    }

    pub(super) fn has_music(&self) -> bool {
        self.music.is_some()
    }

    fn send_music(&mut self) {
        if self.music_volume > 0.0
            && !self.is_music_sent
            && let Some(music) = self.music.clone()
        {
            self.is_music_sent = true;
            self.send(SoundOrder::Music(music));
        }
        if self.thread.is_some() {
            self.send(SoundOrder::MusicVolume(self.music_volume));
        }
    }

    fn send(&mut self, order: SoundOrder) {
        let (orders, _) = self.thread.get_or_insert_with(|| {
            let (sender, orders) = mpsc::channel();
            let (running, ended) = mpsc::channel();
            if !cfg!(test) && std::env::var_os("POTAGER_SILENT").is_none_or(|value| value.is_empty()) {
                let serve = move || {
                    thread::serve(&orders);
                    drop(running);
                };
                let _ = std::thread::Builder::new().name("sound".into()).spawn(serve);
            }
            (sender, ended)
        });
        // In a silent run, nobody is listening.
        let _ = orders.send(order);
    }
}

impl Drop for Speaker {
    /// Lets the device close, but a sound server that hangs does not keep the player from leaving.
    fn drop(&mut self) {
        if let Some((orders, ended)) = self.thread.take() {
            drop(orders);
            let _ = ended.recv_timeout(Duration::from_millis(250));
        }
    }
}
