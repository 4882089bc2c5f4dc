//! The system's sound output, through miniaudio, which looks for a sound server only once the game runs.

use std::sync::{Arc, Mutex};

pub(super) use system::SystemOutput;

use super::mixer::Mixer;

/// Something that reads the mixer while it runs.
pub(super) trait Output {
    /// Opens a device if none is open, or if that one has gone. Returns false if there is none to be had.
    fn start(&mut self, mixer: &Arc<Mutex<Mixer>>) -> bool;

    fn stop(&mut self);

    /// Lets go of a device that no longer works.
    fn close(&mut self);
}

/// The same condition stands in `Cargo.toml`: these are the systems that `maudio` builds for.
#[cfg(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    any(target_env = "msvc", target_os = "macos", all(target_os = "linux", target_env = "gnu"))
))]
mod system {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend::{self, Alsa, CoreAudio, DSound, PulseAudio, Wasapi};
    use maudio::context::ContextBuilder;
    use maudio::device::Device;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    use super::{Arc, Mixer, Mutex, Output};

    /// PulseAudio makes a sound late by one period, and asks for samples four times in each. A shorter one would take
    /// over 1% of a processor for the music alone. Other systems are late by several, and ask once.
    const PERIOD_MILLISECONDS: u32 = if cfg!(target_os = "linux") { 64 } else { 20 };
    /// Left to choose, miniaudio would end with a device that plays to nobody.
    const BACKENDS: [Backend; 5] = [Wasapi, DSound, CoreAudio, PulseAudio, Alsa];

    #[derive(Default)]
    pub(in crate::ui::sound) struct SystemOutput {
        device: Option<Device<f32>>,
        /// Once one has worked, no other is tried: ALSA would take the card from a sound server that is restarting.
        backend: Option<Backend>,
    }

    impl Output for SystemOutput {
        fn start(&mut self, mixer: &Arc<Mutex<Mixer>>) -> bool {
            if let Some(device) = &mut self.device
                && device.device_start().is_ok()
            {
                return true;
            }
            self.close();
            for backend in BACKENDS {
                if self.backend.is_none_or(|known| known == backend)
                    && let Some(device) = start_device(backend, Arc::clone(mixer))
                {
                    self.device = Some(device);
                    self.backend = Some(backend);
                    return true;
                }
            }
            false
        }

        fn stop(&mut self) {
            if let Some(device) = &mut self.device {
                let _ = device.device_stop();
            }
        }

        fn close(&mut self) {
            // Dropping a device that runs waits for its server's next word, which a dead one never sends.
            self.stop();
            self.device = None;
        }
    }

    fn start_device(backend: Backend, mixer: Arc<Mutex<Mixer>>) -> Option<Device<f32>> {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let mut builder = DeviceBuilder::playback().f32();
        builder.context(&context).playback_channels(1).sample_rate(SampleRate::Sr44100);
        builder.period_size_millis(PERIOD_MILLISECONDS);
        let opened = builder.with_callback(move |_, out| {
            if let Ok(mut mixer) = mixer.lock() {
                mixer.fill(out);
            }
        });
        let mut device = opened.ok()?;
        device.device_start().ok()?;
        Some(device)
    }
}

#[cfg(not(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    any(target_env = "msvc", target_os = "macos", all(target_os = "linux", target_env = "gnu"))
)))]
mod system {
    use super::{Arc, Mixer, Mutex, Output};

    pub(in crate::ui::sound) use NoOutput as SystemOutput;

    #[derive(Default)]
    pub(in crate::ui::sound) struct NoOutput {}

    impl Output for NoOutput {
        fn start(&mut self, _: &Arc<Mutex<Mixer>>) -> bool {
            // Nothing calls it here, and it is not dead code for that.
            let _ = Mixer::fill;
            false
        }

        fn stop(&mut self) {}

        fn close(&mut self) {}
    }
}
