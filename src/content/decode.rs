//! The one decoder that every text file goes through.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::base::{Location, Problem, Source};

pub(super) const MEBIBYTE: u64 = 1 << 20;

/// Reads a file that a person wrote, of 1 MiB at most.
pub(crate) fn read(path: &Path) -> Result<Source, Problem> {
    read_up_to(path, 1)
}

/// Reads a file of at most that many MiB.
pub(crate) fn read_up_to(path: &Path, mebibytes: u64) -> Result<Source, Problem> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| Location::file(&name).unreadable(error));
    let source = file.and_then(|file| read_stream(&name, file, mebibytes));
    if source.is_err() && path.is_dir() {
        return Err(Location::file(&name).error("this is a folder, where a file was expected"));
    }
    source
}

/// Reads a stream of at most that many MiB to its end.
pub(crate) fn read_stream(name: &str, stream: impl Read, mebibytes: u64) -> Result<Source, Problem> {
    let limit = mebibytes * MEBIBYTE;
    // Hundreds of files are read at the start, and with this much room nearly all take one read.
    let mut bytes = Vec::with_capacity(16 << 10);
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|error| Location::file(name).unreadable(error))?;
    if bytes.len() as u64 > limit {
        return Err(Location::file(name).error(format!("the file is over the limit of {mebibytes} MiB")));
    }
    decode(name, &bytes)
}

/// Decodes UTF-8, or what a byte-order mark says, and gives every line break one spelling.
pub(super) fn decode(name: &str, bytes: &[u8]) -> Result<Source, Problem> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let source = Source::new(name, &text);
    // UTF-16 without a mark can pass for UTF-8, with a NUL beside each letter.
    let mut fault = source.text.find('\0');
    if is_malformed && fault.is_none() {
        fault = source.text.find(char::REPLACEMENT_CHARACTER);
    }
    match fault {
        Some(offset) => Err(source.at(offset).error("this is not UTF-8 text; save the file as UTF-8")),
        None => Ok(source),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_byte_order_mark_is_honoured_and_any_line_break_will_do() {
        let spellings = [
            "récolte �\n".into(),
            "\u{feff}récolte �\r".into(),
            utf16("\u{feff}récolte �\r\n", u16::to_le_bytes),
            utf16("\u{feff}récolte �\n", u16::to_be_bytes),
        ];
        for bytes in spellings {
            assert_eq!(&*decode("a", &bytes).unwrap().text, "récolte �\n", "{bytes:?}");
        }
    }

    #[test]
    fn any_other_encoding_is_refused_with_its_line() {
        let files = [
            (b"one\r\ntwo\r\nr\xe9colte".to_vec(), "3:2"),
            (utf16("plain\n", u16::to_le_bytes), "1:2"),
            (utf16("récolte\n", u16::to_be_bytes), "1:1"),
            (b"\xff\xfea\0\n\0\0\xd8".to_vec(), "2:1"),
        ];
        for (bytes, place) in files {
            let message = decode("a", &bytes).unwrap_err().to_string();
            assert_eq!(message, format!("a:{place}: this is not UTF-8 text; save the file as UTF-8"));
        }
    }

    #[test]
    fn an_endless_stream_is_refused() {
        let problem = read_stream("a", std::io::repeat(b'S'), 1).unwrap_err();
        assert_eq!(problem.to_string(), "a: the file is over the limit of 1 MiB");
    }
}
