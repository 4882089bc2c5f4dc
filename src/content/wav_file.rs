//! The WAV files that lie among the scripts.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::decode::MEBIBYTE;
use super::walk::{ListedFile, expect_ordinary};
use crate::sound::{Wav, WavFile};

const MOST_MEBIBYTES: u64 = 24;

pub(super) fn wav_file(path: PathBuf, file: &ListedFile) -> WavFile {
    let in_memory = file.bytes.clone();
    Arc::new(LazyLock::new(Box::new(move || {
        let mut bytes = in_memory.as_deref().unwrap_or_default().to_vec();
        if in_memory.is_none() {
            expect_ordinary(&path).map_err(|_| "is not an ordinary file")?;
            let read =
                File::open(&path).and_then(|file| file.take(MOST_MEBIBYTES * MEBIBYTE + 1).read_to_end(&mut bytes));
            read.map_err(|error| format!("cannot be read: {error}"))?;
        }
        if bytes.len() as u64 > MOST_MEBIBYTES * MEBIBYTE {
            return Err(format!("is over the limit of {MOST_MEBIBYTES} MiB"));
        }
        Wav::check(bytes.into())
    })))
}
