//! Zips. One is read into memory and never unpacked, so its entries cannot reach the disk.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::base::{Location, Problem};
use crate::content::decode::MEBIBYTE;
use crate::content::listing::{
    DEEPEST, ListedFile, Listing, MOST_ENTRIES, MOST_MEBIBYTES, expect_ordinary, is_hidden, is_zip,
};

const MOST_BYTES: u64 = MOST_MEBIBYTES * MEBIBYTE;

fn too_large(path: &Path) -> Problem {
    Location::path(path).error(format!("a zip may hold {MOST_MEBIBYTES} MiB, packed or not, and this is more"))
}

/// Every file of a zip, or why none of them may be used.
pub(in crate::content) fn read(path: &Path) -> Result<Listing, Problem> {
    let place = Location::path(path);
    let damaged = |error: &dyn std::fmt::Display| place.error(format!("this zip cannot be read: {error}"));
    expect_ordinary(path)?;
    let file = File::open(path).map_err(|error| place.unreadable(error))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MOST_BYTES) {
        return Err(too_large(path));
    }
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(&error))?;
    if archive.len() > MOST_ENTRIES {
        return Err(place.error(format!("this zip has over {MOST_ENTRIES} files and folders")));
    }
    let mut files = Vec::new();
    let mut names = HashSet::new();
    let mut room = MOST_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        // Some Windows programs part folders with `\`.
        let name = entry.name().map_err(|error| damaged(&error))?.replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let refuse = |cause| Err(place.error(format!("this zip is refused: its entry `{name:.100}` {cause}")));
        if name.starts_with('/') || parts.contains(&"..") || parts.first().is_some_and(|first| first.contains(':')) {
            return refuse("points outside it");
        } else if entry.is_symlink() {
            return refuse("is a link");
        } else if parts.len() > DEEPEST + 1 {
            return refuse("lies too many folders deep");
        } else if name.ends_with('/') {
            continue;
        } else if !names.insert(parts.join("/").to_lowercase()) {
            return refuse("is in it twice");
        }
        // The size that an entry states may be a lie, so the bytes are counted too.
        if entry.size() > room {
            return Err(too_large(path));
        }
        let mut bytes = Vec::new();
        entry.take(room + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large(path))?;
        if !parts.iter().copied().any(is_hidden) {
            files.push(ListedFile { inside: parts.join("/"), bytes: Some(bytes.into()) });
        }
    }
    Ok(Listing::new(path, files))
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
