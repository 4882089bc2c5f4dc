//! The system's sound output, through miniaudio, which looks for a sound server only once the game runs.

use std::sync::{Arc, Mutex};

pub(super) use system::Output;

use super::mixer::Mixer;

/// The same condition stands in `Cargo.toml`: these are the systems that `maudio` builds for.
#[cfg(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    any(target_env = "msvc", target_os = "macos", all(target_os = "linux", target_env = "gnu"))
))]
mod system {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend::{Alsa, CoreAudio, DSound, PulseAudio, Wasapi};
    use maudio::context::ContextBuilder;
    use maudio::device::Device;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    use super::{Arc, Mixer, Mutex};

    /// PulseAudio makes a sound late by one period, and asks for samples four times in each. A shorter one would take
    /// over 1% of a processor for the music alone. Other systems are late by several, and ask once.
    const PERIOD_MILLISECONDS: u32 = if cfg!(target_os = "linux") { 64 } else { 20 };

    pub(in crate::ui::sound) struct Output(Device<f32>);

    impl Output {
        pub(in crate::ui::sound) fn open(mixer: Arc<Mutex<Mixer>>) -> Option<Self> {
            // Left to choose, miniaudio would end with a device that plays to nobody.
            let backends = [Wasapi, DSound, CoreAudio, PulseAudio, Alsa];
            let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
            let mut device = DeviceBuilder::playback().f32();
            device.context(&context).playback_channels(1).sample_rate(SampleRate::Sr44100);
            device.period_size_millis(PERIOD_MILLISECONDS);
            let opened = device.with_callback(move |_, out| {
                if let Ok(mut mixer) = mixer.lock() {
                    mixer.fill(out);
                }
            });
            opened.ok().map(Self)
        }

        pub(in crate::ui::sound) fn run(&mut self, is_wanted: bool) {
            let _ = if is_wanted { self.0.device_start() } else { self.0.device_stop() };
        }
    }
}

#[cfg(not(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    any(target_env = "msvc", target_os = "macos", all(target_os = "linux", target_env = "gnu"))
)))]
mod system {
    use super::{Arc, Mixer, Mutex};

    pub(in crate::ui::sound) use NoOutput as Output;

    pub(in crate::ui::sound) enum NoOutput {}

    impl NoOutput {
        pub(in crate::ui::sound) fn open(_: Arc<Mutex<Mixer>>) -> Option<Self> {
            // Nothing calls it here, and it is not dead code for that.
            let _ = Mixer::fill;
            None
        }

        pub(in crate::ui::sound) fn run(&mut self, _: bool) {}
    }
}
