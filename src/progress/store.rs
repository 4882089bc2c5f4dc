//! Stored files: their format versions, their names, and what becomes of a damaged one.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::migrations::StoredFormat;
use crate::base::{Location, Problem, Source};
use crate::content::disk;

/// Why a stored file cannot be used.
#[derive(Debug)]
pub(super) enum ReadError {
    /// A later version of the game wrote it, and may want it back.
    Newer(Problem),
    Damaged(Problem),
}

impl From<ReadError> for Problem {
    fn from(fault: ReadError) -> Self {
        let (ReadError::Newer(problem) | ReadError::Damaged(problem)) = fault;
        problem
    }
}

/// The one field that every version of every format has.
#[derive(Deserialize)]
pub(super) struct FormatVersion {
    version: u64,
}

impl FormatVersion {
    pub(super) fn check(&self, source: &Source, newest: u32) -> Result<(), ReadError> {
        let version = self.version;
        let cause = format!("a newer Potager wrote this, in format {version}; this one reads up to format {newest}");
        if version > newest.into() { Err(ReadError::Newer(source.whole().error(cause))) } else { Ok(()) }
    }
}

/// Parses JSON of today's version, or of any earlier one.
pub(super) fn parse<T: DeserializeOwned>(source: &Source, format: &StoredFormat) -> Result<T, ReadError> {
    let damaged = |error: serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        // What has been migrated has no lines.
        let line = Some(error.line()).filter(|&line| line > 0);
        ReadError::Damaged(Location { line, ..source.whole() }.error(cause))
    };
    let stamp: FormatVersion = serde_json::from_str(&source.text).map_err(damaged)?;
    stamp.check(source, format.version())?;
    if stamp.version == u64::from(format.version()) {
        return serde_json::from_str(&source.text).map_err(damaged);
    }
    let mut stored: Value = serde_json::from_str(&source.text).map_err(damaged)?;
    format.migrate(&mut stored, stamp.version as u32);
    serde_json::from_value(stored).map_err(damaged)
}

/// Gives a damaged file a name that nothing will write over, and returns it.
pub(super) fn set_aside(path: &Path) -> Result<PathBuf, Problem> {
    let free = disk::first_free(|number| path.with_file_name(format!("{}.damaged-{number}", name(path))));
    disk::move_to(path, &free).map_err(|error| Location::path(&free).unwritable(error))?;
    Ok(free)
}

/// The plain files of a folder, in order of name. A pipe among them would hang whoever read it.
pub(super) fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// As much of some text as is safe in a file's name on any system.
pub(super) fn slug(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    text.nfkd().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).take(24).collect()
}
