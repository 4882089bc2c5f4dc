//! Zips. One is read into memory and never unpacked, so its entries cannot reach the disk.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::base::{Location, Problem, composed};
use crate::content::decode::MEBIBYTE;
use crate::content::listing::{
    DEEPEST, ListedFile, Listing, MOST_ENTRIES, MOST_MEBIBYTES, expect_ordinary, is_hidden, is_zip,
};

const MOST_BYTES: u64 = MOST_MEBIBYTES * MEBIBYTE;
const MOST_MEBIBYTES_IN_ALL: u64 = 64;

fn too_large(path: &Path) -> Problem {
    Location::path(path).error(format!("a zip may hold {MOST_MEBIBYTES} MiB, packed or not, and this is more"))
}

fn unreadable(path: &Path, error: impl Into<ZipError>) -> Problem {
    // The library wraps some of its own errors as those of reading.
    let error = match error.into() {
        ZipError::Io(error) => error.downcast().unwrap_or_else(ZipError::Io),
        error => error,
    };
    let cause = match error {
        ZipError::CompressionMethodNotSupported(number) => {
            let method = match CompressionMethod::name_from_u16(number) {
                "Unknown" => format!("method {number}"),
                name => name.into(),
            };
            format!("it is compressed with {method}; unpack it, or zip it again with the usual method, Deflate")
        }
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "it has a password; unpack it, or zip it again without one".into()
        }
        ZipError::InvalidArchive(why) => format!("it is damaged, cut short, or another sort of file ({why})"),
        error => error.to_string(),
    };
    Location::path(path).error(format!("this zip cannot be read: {cause}"))
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, Problem> {
    expect_ordinary(path)?;
    let file = File::open(path).map_err(|error| Location::path(path).unreadable(error))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MOST_BYTES) {
        return Err(too_large(path));
    }
    ZipArchive::new(BufReader::new(file)).map_err(|error| unreadable(path, error))
}

/// The folders and the file that an entry names. Some Windows programs part them with `\`.
fn parts_of(name: &str) -> Vec<&str> {
    name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect()
}

/// Refuses zips that hold that much together.
pub(in crate::content) fn check_total(bytes: u64) -> Result<(), String> {
    if bytes > MOST_MEBIBYTES_IN_ALL * MEBIBYTE {
        return Err(format!(
            "with this one, the zips hold over {MOST_MEBIBYTES_IN_ALL} MiB in all; unpack one, or remove one"
        ));
    }
    Ok(())
}

/// Every file of a zip, or why none of them may be used. The zips before it hold `earlier_bytes`.
pub(in crate::content) fn read(path: &Path, earlier_bytes: u64) -> Result<Listing, Problem> {
    let place = Location::path(path);
    let mut archive = open(path)?;
    if archive.len() > MOST_ENTRIES {
        return Err(place.error(format!("this zip has over {MOST_ENTRIES} files and folders")));
    }
    let check_size = |bytes: u64| {
        if bytes > MOST_BYTES {
            return Err(too_large(path));
        }
        check_total(earlier_bytes + bytes).map_err(|cause| place.error(cause))
    };
    let mut files = Vec::new();
    let mut names = HashSet::new();
    let mut unpacked: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(path, error))?;
        let name = entry.name().map_err(|error| unreadable(path, error))?.replace('\\', "/");
        let parts = parts_of(&name);
        let refuse = |cause| Err(place.error(format!("this zip is refused: its entry `{name:.100}` {cause}")));
        if name.starts_with('/') || parts.contains(&"..") || parts.first().is_some_and(|first| first.contains(':')) {
            return refuse("points outside it");
        } else if entry.is_symlink() {
            return refuse("is a link");
        } else if parts.len() > DEEPEST + 1 {
            return refuse("lies too many folders deep");
        } else if name.ends_with('/') {
            continue;
        } else if !names.insert(composed(&parts.join("/")).to_lowercase()) {
            return refuse("is in it twice");
        }
        // The size that an entry states may be a lie, so the bytes are counted too.
        check_size(unpacked.saturating_add(entry.size()))?;
        let mut bytes = Vec::new();
        entry.take(MOST_BYTES - unpacked + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
        unpacked += bytes.len() as u64;
        check_size(unpacked)?;
        if !parts.iter().copied().any(is_hidden) {
            files.push(ListedFile { inside: parts.join("/"), bytes: Some(bytes.into()) });
        }
    }
    Ok(Listing::new(path, files))
}

/// A copy of a zip without some entries. Each is known by its path as though the zip were a folder.
pub(crate) fn zip_without(path: &Path, is_left_out: impl Fn(&Path) -> bool) -> Result<Vec<u8>, Problem> {
    let mut archive = open(path)?;
    let mut copy = || -> ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            if !is_left_out(&path.join(parts_of(&entry.name()?).join("/"))) {
                writer.raw_copy_file(entry)?;
            }
        }
        Ok(writer.finish()?.into_inner())
    };
    copy().map_err(|error| unreadable(path, error))
}

/// A zip of a folder's files, without hidden ones and zips. The same files always give the same bytes.
pub(crate) fn zip_folder(folder: &Path) -> Result<Vec<u8>, Problem> {
    let listing = Listing::of_folder(folder, |_| true)?;
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let mut room = MOST_BYTES;
    for file in listing.files.iter().filter(|file| !is_zip(&listing.path(file))) {
        let path = listing.path(file);
        expect_ordinary(&path)?;
        let mut add = || {
            writer.start_file(&file.inside, SimpleFileOptions::default())?;
            let size = io::copy(&mut File::open(&path)?.take(room + 1), &mut writer)?;
            writer.flush()?;
            io::Result::Ok(size)
        };
        let size = add().map_err(|error| Location::path(&path).unreadable(error))?;
        room = room.checked_sub(size).ok_or_else(|| too_large(folder))?;
    }
    writer.finish().map(Cursor::into_inner).map_err(|error| Location::path(folder).unreadable(error))
}
