//! The one decoder that every text file goes through, so that all of them load as people save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::{Location, Problem, Source};

pub(super) const MEBIBYTE: u64 = 1 << 20;

/// Reads a file that a person wrote, of 1 MiB at most.
pub(crate) fn read(path: &Path) -> Result<Source, Problem> {
    read_up_to(path, 1)
}

/// Reads a file of at most that many MiB.
pub(crate) fn read_up_to(path: &Path, mebibytes: u64) -> Result<Source, Problem> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(Location::file(&name).error("this is a folder, where a file was expected"));
    }
    let file = File::open(path).map_err(|error| Location::file(&name).unreadable(error))?;
    read_stream(&name, file, mebibytes)
}

/// Reads a stream of at most that many MiB to its end.
pub(crate) fn read_stream(name: &str, stream: impl Read, mebibytes: u64) -> Result<Source, Problem> {
    let limit = mebibytes * MEBIBYTE;
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|error| Location::file(name).unreadable(error))?;
    if bytes.len() as u64 > limit {
        return Err(Location::file(name).error(format!("the file is over the limit of {mebibytes} MiB")));
    }
    Ok(decode(name, &bytes))
}

/// Decodes UTF-8, UTF-16 or Windows-1252, and gives every line break one spelling.
pub(super) fn decode(name: &str, bytes: &[u8]) -> Source {
    let text = match (Encoding::for_bom(bytes), bytes, std::str::from_utf8(bytes)) {
        (Some((marked, _)), ..) => marked.decode_with_bom_removal(bytes).0,
        (None, [1..=255, 0, ..], _) => UTF_16LE.decode_without_bom_handling(bytes).0,
        (None, [0, 1..=255, ..], _) => UTF_16BE.decode_without_bom_handling(bytes).0,
        (None, _, Ok(text)) => text.into(),
        (None, _, Err(_)) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    Source::new(name, &text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let spellings = [
            "récolte\n".into(),
            "\u{feff}récolte\r\n".into(),
            b"r\xe9colte\r".to_vec(),
            utf16("\u{feff}récolte\r\n", u16::to_le_bytes),
            utf16("\u{feff}récolte\n", u16::to_be_bytes),
            utf16("récolte\n", u16::to_le_bytes),
            utf16("récolte\n", u16::to_be_bytes),
        ];
        for bytes in spellings {
            assert_eq!(&*decode("a", &bytes).text, "récolte\n", "{bytes:?}");
        }
    }

    #[test]
    fn an_endless_stream_is_refused() {
        let problem = read_stream("a", std::io::repeat(b'S'), 1).unwrap_err();
        assert_eq!(problem.to_string(), "a: the file is over the limit of 1 MiB");
    }
}
