//! Rewrites a WAV file as its two chunks that matter, with true sizes.
//!
//! Recorders leave false sizes, odd tags and padded samples behind them, which players bear and the decoder does not.

use std::ops::Range;

const PLAIN_PCM: u16 = 1;
const EXTENSIBLE: u16 = 0xfffe;
/// As many as there are speakers that a WAV file can name.
const MOST_CHANNELS: u16 = 18;

/// Where these stand in the `fmt ` chunk.
const ENCODING: usize = 0;
const CHANNELS: usize = 2;
const FRAME_BYTES: usize = 12;
const SAMPLE_BITS: usize = 14;
const PLAIN_FORMAT_BYTES: usize = 16;
const SPEAKERS: Range<usize> = 20..24;

pub(super) fn is_wav(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE")
}

/// An error is the end of a sentence that starts with the file's name.
pub(super) fn tidy(file: &[u8]) -> Result<Vec<u8>, String> {
    let format = chunk(file, b"fmt ").filter(|format| format.len() >= PLAIN_FORMAT_BYTES);
    let mut format = format.ok_or("is damaged: it does not say how its samples are stored")?.to_vec();
    let mut data = chunk(file, b"data").ok_or("holds no sound")?.to_vec();
    let channels = number_at(&format, CHANNELS);
    if !(1..=MOST_CHANNELS).contains(&channels) {
        return Err(format!("has {channels} channels, and may have from 1 to {MOST_CHANNELS}"));
    }
    let encoding = number_at(&format, ENCODING);
    if encoding == PLAIN_PCM {
        format.truncate(PLAIN_FORMAT_BYTES);
        widen_samples(&mut format, &mut data);
    }
    // The channels are mixed, so it does not matter which speakers they are for.
    if encoding == EXTENSIBLE
        && let Some(speakers) = format.get_mut(SPEAKERS)
    {
        speakers.fill(0);
    }
    let mut form = b"WAVE".to_vec();
    write_chunk(&mut form, b"fmt ", &format);
    write_chunk(&mut form, b"data", &data);
    let mut tidied = Vec::new();
    write_chunk(&mut tidied, b"RIFF", &form);
    Ok(tidied)
}

/// The body of the first chunk of that name, or as much of it as there is.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (name, after_name) = rest.split_first_chunk::<4>()?;
        let (size, body) = after_name.split_first_chunk::<4>()?;
        let size = u32::from_le_bytes(*size) as usize;
        if name == wanted {
            // A program that writes to a pipe cannot go back to give the size, and leaves a huge one or 0.
            let says_it_is_empty = file[4..8] == [0; 4] || file[4..8] == 36_u32.to_le_bytes();
            let is_size_unknown = size > body.len() || (size == 0 && says_it_is_empty);
            return Some(if is_size_unknown { body } else { &body[..size] });
        }
        rest = body.get(size..)?;
        // A zero should follow a chunk of odd size, and some programs forget it.
        if size % 2 == 1 {
            rest = rest.strip_prefix(&[0]).unwrap_or(rest);
        }
    }
}

/// Declares samples to be as wide as the room that each has, such as 24 bits in 32.
fn widen_samples(format: &mut [u8], data: &mut [u8]) {
    let bits = number_at(format, SAMPLE_BITS);
    let room = (number_at(format, FRAME_BYTES) / number_at(format, CHANNELS)).saturating_mul(8);
    if room <= bits {
        return;
    }
    format[SAMPLE_BITS..].copy_from_slice(&room.to_le_bytes());
    // The spare byte should be the lowest. ALSA's recorder makes it the highest.
    if bits == 24 && room == 32 && data.chunks_exact(4).any(|sample| sample[0] != 0) {
        for sample in data.chunks_exact_mut(4) {
            sample.rotate_right(1);
            sample[0] = 0;
        }
    }
}

fn number_at(format: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([format[offset], format[offset + 1]])
}

fn write_chunk(out: &mut Vec<u8>, name: &[u8; 4], body: &[u8]) {
    out.extend(name);
    out.extend((body.len() as u32).to_le_bytes());
    out.extend(body);
    if body.len() % 2 == 1 {
        out.push(0);
    }
}
