//! Sound files: WAV, Ogg Vorbis, FLAC and MP3. One is checked when a script names it, and decoded when it is played.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;

use super::{Clip, MOST_SOUND_SECONDS, wav};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SoundFile(Arc<[u8]>);

/// A file that is read only if a script names it. An error is the end of a sentence that starts with its name.
pub(crate) type LazySoundFile = Arc<LazyLock<CheckResult, Box<dyn FnOnce() -> CheckResult + Send>>>;
type CheckResult = Result<SoundFile, String>;

impl SoundFile {
    pub(crate) const EXTENSIONS: [&str; 5] = ["wav", "ogg", "oga", "flac", "mp3"];

    /// Stands in for a file that is not at hand.
    pub(crate) fn silent() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.len()
    }

    /// The format is told by the content, whatever the file is called.
    pub(crate) fn check(bytes: Vec<u8>) -> CheckResult {
        let file = Self(if wav::is_wav(&bytes) { wav::tidy(&bytes)?.into() } else { bytes.into() });
        // Mods come from anyone, and the decoders do not promise to bear every damaged file.
        let checked = catch_unwind(|| {
            SoundReader::open(&file)?.check_length()?;
            SoundReader::open(&file)?.check_start()
        });
        checked.unwrap_or_else(|_| Err("is damaged".into()))?;
        Ok(file)
    }

    /// Its channels mixed into one. A file that is damaged or cut short gives what it has.
    pub(crate) fn decode(&self) -> Clip {
        let Ok(mut reader) = SoundReader::open(self) else {
            return Clip { samples: vec![0.0].into(), rate: 1000 };
        };
        let mut samples = Vec::new();
        let _ = catch_unwind(AssertUnwindSafe(|| {
            while samples.len() < reader.most_samples()
                && let Ok(Some(packet)) = reader.next_packet()
            {
                let _ = reader.decode(&packet, &mut samples);
            }
        }));
        samples.shrink_to_fit();
        Clip { samples: samples.into(), rate: reader.rate }
    }
}

/// The sound in a file, a packet at a time.
struct SoundReader {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
}

impl SoundReader {
    fn open(file: &SoundFile) -> Result<Self, String> {
        let bytes = Box::new(Cursor::new(Arc::clone(&file.0)));
        let stream = MediaSourceStream::new(bytes, MediaSourceStreamOptions::default());
        let format = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())
            .map_err(cause_of)?;
        let track = format.default_track(TrackType::Audio).ok_or("holds no sound")?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or("holds no sound")?;
        let rate = codec.sample_rate.unwrap_or(0);
        if !(1000..=384_000).contains(&rate) {
            return Err(format!("has {rate} samples a second, and may have from 1000 to 384000"));
        }
        let decoder = match symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default())
        {
            Ok(decoder) => decoder,
            Err(Error::Unsupported(_)) => {
                return Err("is in Opus, or another encoding that is not read; save it as Ogg Vorbis".into());
            }
            Err(error) => return Err(cause_of(error)),
        };
        let track = track.id;
        Ok(Self { format, decoder, track, rate })
    }

    fn most_samples(&self) -> usize {
        MOST_SOUND_SECONDS as usize * self.rate as usize
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        while let Some(packet) = self.format.next_packet()? {
            if packet.track_id == self.track {
                return Ok(Some(packet));
            }
        }
        Ok(None)
    }

    /// Counts the packets and decodes none. The length in a header is missing or false in a file that was piped.
    fn check_length(mut self) -> Result<(), String> {
        let mut samples = 0_u64;
        loop {
            match self.next_packet() {
                Ok(Some(packet)) => samples = samples.saturating_add(packet.dur.get()),
                Err(Error::ResetRequired) => return Err("holds several sounds end to end; save it as one".into()),
                Ok(None) | Err(_) => return Ok(()),
            }
            if samples > self.most_samples() as u64 {
                return Err(format!("is over the limit of {MOST_SOUND_SECONDS} seconds"));
            }
        }
    }

    /// The first packets of a compressed sound may give no samples, or need some that were cut off before them.
    fn check_start(mut self) -> Result<(), String> {
        const MOST_PACKETS: usize = 50;

        let mut samples = Vec::new();
        let mut cause = "holds no sound".to_owned();
        for _ in 0..MOST_PACKETS {
            let Some(packet) = self.next_packet().map_err(cause_of)? else { break };
            if let Err(error) = self.decode(&packet, &mut samples) {
                cause = cause_of(error);
            }
            if !samples.is_empty() {
                return Ok(());
            }
        }
        Err(cause)
    }

    /// Adds the mean of the packet's channels to `samples`.
    fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Result<(), Error> {
        let decoded = self.decoder.decode(packet)?;
        let channels = decoded.num_planes().max(1);
        let mut interleaved = Vec::<f32>::new();
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let tamed = |sample: &f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        for frame in interleaved.chunks(channels) {
            samples.push(frame.iter().map(tamed).sum::<f32>() / channels as f32);
        }
        Ok(())
    }
}

fn cause_of(error: Error) -> String {
    match error {
        Error::Unsupported(what) => format!("is not a WAV, Ogg Vorbis, FLAC or MP3 file that can be read ({what})"),
        // The bytes are in memory, so reading fails only at their end.
        Error::IoError(_) => "is cut short before its first sound".into(),
        other => format!("is damaged ({other})"),
    }
}
