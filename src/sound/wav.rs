//! WAV files. One is checked when a script names it, and decoded when it is first played.

use std::sync::{Arc, LazyLock};

use hound::{SampleFormat, WavReader};

use super::{Clip, MOST_SOUND_SECONDS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wav(Arc<[u8]>);

/// A file that is read only if a script names it. An error is the end of a sentence that starts with its name.
pub(crate) type WavFile = Arc<LazyLock<Result<Wav, String>, Box<dyn FnOnce() -> Result<Wav, String> + Send>>>;

impl Wav {
    /// Stands in for a file that is not at hand.
    pub(crate) fn silent() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn check(bytes: Arc<[u8]>) -> Result<Self, String> {
        let unreadable = |error| format!("is not a WAV file of plain samples (PCM or float): {error}");
        let mut reader = WavReader::new(&*bytes).map_err(unreadable)?;
        let rate = reader.spec().sample_rate;
        if !(1000..=384_000).contains(&rate) {
            return Err(format!("has {rate} samples a second, and may have from 1000 to 384000"));
        } else if reader.duration() > MOST_SOUND_SECONDS * rate {
            return Err(format!("is over the limit of {MOST_SOUND_SECONDS} seconds"));
        }
        samples(&mut reader).next().ok_or("holds no sound")?.map_err(unreadable)?;
        Ok(Self(bytes))
    }

    /// Its channels mixed into one. A file that was cut short gives what it has.
    pub(crate) fn decode(&self) -> Clip {
        let Ok(mut reader) = WavReader::new(&*self.0) else {
            return Clip { samples: vec![0.0].into(), rate: 1000 };
        };
        let channels = reader.spec().channels;
        let rate = reader.spec().sample_rate;
        let all: Vec<f32> = samples(&mut reader).map_while(Result::ok).collect();
        let mean = |frame: &[f32]| frame.iter().sum::<f32>() / f32::from(channels);
        Clip { samples: all.chunks(channels.into()).map(mean).collect::<Vec<_>>().into(), rate }
    }
}

fn samples<'a>(reader: &'a mut WavReader<&[u8]>) -> Box<dyn Iterator<Item = hound::Result<f32>> + 'a> {
    let full = (f32::from(reader.spec().bits_per_sample) - 1.0).exp2();
    let tamed = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
    match reader.spec().sample_format {
        SampleFormat::Float => Box::new(reader.samples::<f32>().map(move |sample| sample.map(tamed))),
        SampleFormat::Int => Box::new(reader.samples::<i32>().map(move |sample| Ok(sample? as f32 / full))),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use hound::{WavSpec, WavWriter};

    use super::*;

    fn file<S: hound::Sample + Copy>(sample_format: SampleFormat, bits_per_sample: u16, samples: &[S]) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        let spec = WavSpec { channels: 2, sample_rate: 8000, bits_per_sample, sample_format };
        let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
        for &sample in samples {
            writer.write_sample(sample).unwrap();
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    fn heard(bytes: &[u8]) -> Result<Vec<f32>, String> {
        Wav::check(bytes.into()).map(|wav| wav.decode().samples.to_vec())
    }

    #[test]
    fn every_depth_gives_the_same_sound() {
        for bits in [8, 16, 24, 32] {
            let half = 1_i32 << (bits - 2);
            assert_eq!(heard(&file(SampleFormat::Int, bits, &[half, 0, -half, -half])).unwrap(), [0.25, -0.5]);
        }
        assert_eq!(heard(&file(SampleFormat::Float, 32, &[0.5, f32::NAN, -9.0, 0.0])).unwrap(), [0.25, -0.5]);
    }

    #[test]
    fn no_damage_causes_a_panic() {
        assert!(heard(b"ID3 an MP3").unwrap_err().contains("not a WAV"));
        assert!(heard(&file::<i16>(SampleFormat::Int, 16, &[])).unwrap_err().contains("no sound"));
        let whole = file(SampleFormat::Int, 16, &[9_i16; 8]);
        assert_eq!(heard(&whole[..whole.len() - 4]).unwrap().len(), 3);
        for (index, byte) in (0..whole.len()).flat_map(|index| [0, 1, 64, 255].map(|byte| (index, byte))) {
            let mut damaged = whole.clone();
            damaged[index] = byte;
            assert!(heard(&damaged).unwrap_or_default().iter().all(|sample| sample.abs() <= 1.0));
        }
    }
}
