//! Writes files so that a crash at any moment leaves the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::base::{Place, Problem};

pub(super) fn write(path: &Path, text: &str) -> Result<(), Problem> {
    replace(path, text).map_err(|error| unwritable(path, &error))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // The new name is on the disk only once its folder is. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

pub(super) fn place(path: &Path) -> Place {
    Place::file(&path.display().to_string())
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Problem {
    place(path).error(format!("cannot be written: {error}"))
}
