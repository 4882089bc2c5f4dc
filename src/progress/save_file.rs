//! A player's files: the save, its backup, and the lock that keeps a second copy of the game out.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::store::{self, ReadError};
use super::{Name, Save};
use crate::base::{Location, Problem, Source};
use crate::content::read_up_to;

const MOST_MEBIBYTES: u64 = 8;

/// A save that is open for playing.
pub(crate) struct SaveFile {
    pub save: Save,
    path: PathBuf,
    /// What the file holds, which the next write makes the backup.
    written: Option<String>,
    /// `None` while the folder cannot be written to.
    lock: Option<File>,
}

/// Why a save is not opened. It is left as it is.
#[derive(Debug)]
pub(crate) enum OpenError {
    InUse,
    Newer,
    Unreadable(Problem),
}

/// What was found in place of a sound save.
#[derive(Debug)]
pub(crate) struct DamagedSave {
    /// Where the damaged file now lies, unless it had gone altogether.
    pub set_aside: Option<PathBuf>,
    pub backup: Option<Save>,
}

impl SaveFile {
    /// Opens a player's save. It is empty if the player is new, or if the file was damaged.
    pub(crate) fn open(folder: &Path, name: Name) -> Result<(Self, Option<DamagedSave>), OpenError> {
        let path = folder.join(name.stem()).with_extension("json");
        let mut save_file = Self { save: Save::new(name), path, written: None, lock: None };
        save_file.lock()?;
        let mut set_aside = None;
        if save_file.path.exists() {
            let source = read(&save_file.path).map_err(OpenError::Unreadable)?;
            match store::parse::<Save>(&source, Save::VERSION) {
                Ok(save) => {
                    // A save that was copied from another player's goes by the name of its file.
                    let name = if save.name == save_file.save.name { &save } else { &save_file.save }.name.clone();
                    return Ok((
                        Self { save: Save { name, ..save }, written: Some(source.text.to_string()), ..save_file },
                        None,
                    ));
                }
                Err(ReadError::Newer(_)) => return Err(OpenError::Newer),
                Err(ReadError::Damaged(_)) => {
                    set_aside = Some(store::set_aside(&save_file.path).map_err(OpenError::Unreadable)?)
                }
            }
        }
        let backup = load(&backup_of(&save_file.path));
        Ok((save_file, (set_aside.is_some() || backup.is_some()).then_some(DamagedSave { set_aside, backup })))
    }

    /// Whether anything is stored under that name, sound or not.
    pub(crate) fn exists(folder: &Path, name: &Name) -> bool {
        ["json", "bak"].iter().any(|extension| folder.join(name.stem()).with_extension(extension).exists())
    }

    /// Takes the lock, if the folder lets there be one. The system releases it however the process ends.
    fn lock(&mut self) -> Result<(), OpenError> {
        let _ = self.path.parent().map(fs::create_dir_all);
        let Ok(file) = File::options().create(true).append(true).open(self.path.with_extension("lock")) else {
            return Ok(());
        };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(OpenError::InUse);
        }
        self.lock = Some(file);
        store::sweep_drafts(&self.path);
        store::sweep_drafts(&backup_of(&self.path));
        Ok(())
    }

    /// Stores the save if it has changed, and keeps what it replaces as the backup.
    pub(crate) fn write(&mut self) -> Result<(), Problem> {
        let place = Location::path(&self.path);
        let text = serde_json::to_string(&self.save).map_err(|error| place.error(error.to_string()))? + "\n";
        if self.written.as_ref() == Some(&text) {
            return Ok(());
        }
        if text.len() as u64 > MOST_MEBIBYTES << 20 {
            return Err(place.error(format!("the save would be over the limit of {MOST_MEBIBYTES} MiB")));
        }
        // With no lock until now, another copy may have had the file, or it may have been out of reach.
        if self.lock.is_none() {
            let stored = read(&self.path).ok().map(|source| source.text.to_string());
            if stored != self.written || self.lock().is_err() {
                return Err(place.error("it has been opened or changed by something else"));
            }
        }
        store::write(&self.path, &text)?;
        self.written.replace(text).map_or(Ok(()), |previous| store::write(&backup_of(&self.path), &previous))
    }
}

/// Every player's save, or its backup where it cannot be read. The one last played comes first.
pub(crate) fn all_saves(folder: &Path) -> Vec<Save> {
    let mut paths = store::files(folder);
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json" || extension == "bak"));
    let mut paths: Vec<_> = paths.iter().map(|path| path.with_extension("json")).collect();
    paths.dedup();
    let own = |path: &PathBuf| {
        let save = load(path).or_else(|| load(&backup_of(path)))?;
        (path.file_stem()? == save.name.stem().as_str()).then_some(save)
    };
    let mut saves: Vec<_> = paths.iter().filter_map(own).collect();
    saves.sort_by_key(|save| Reverse(save.campaigns.values().map(|progress| progress.played).max()));
    saves
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("bak")
}

fn read(path: &Path) -> Result<Source, Problem> {
    if !path.is_file() {
        return Err(Location::path(path).error("this is not a plain file"));
    }
    read_up_to(path, MOST_MEBIBYTES)
}

fn load(path: &Path) -> Option<Save> {
    store::parse(&read(path).ok()?, Save::VERSION).ok()
}
