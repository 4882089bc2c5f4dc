//! Finds and opens players' saves, or their backups.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::migrations::SAVE_FORMAT;
use super::name::Name;
use super::save::Save;
use super::save_writer::{LockedFile, SaveWriter, backup_of, read};
use super::store::{self, ReadError};
use crate::base::Problem;

/// A save that is open for playing. Its clones share the file and the lock.
#[derive(Clone)]
pub(crate) struct SaveFile {
    pub save: Save,
    writer: Rc<SaveWriter>,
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
        let mut file = LockedFile::open(path.clone()).ok_or(OpenError::InUse)?;
        let scripts = file.stored_scripts.clone();
        let mut set_aside = None;
        if path.exists() {
            let parsed = match read(&path) {
                Ok(source) => store::parse::<Save>(&source, &SAVE_FORMAT).map(|save| (save, source)),
                // A problem with a line is in the text, such as a letter that was cut in half.
                Err(problem) if problem.place.as_ref().is_some_and(|place| place.line.is_some()) => {
                    Err(ReadError::Damaged(problem))
                }
                Err(problem) => return Err(OpenError::Unreadable(problem)),
            };
            match parsed {
                Ok((mut save, source)) => {
                    // A save that was copied from another player's goes by the name of its file.
                    if save.name != name {
                        save.name = name;
                    }
                    save.scripts = scripts;
                    file.written = Some(source.text.to_string());
                    return Ok((Self::new(save, file), None));
                }
                Err(ReadError::Newer(_)) => return Err(OpenError::Newer),
                Err(ReadError::Damaged(_)) => set_aside = Some(store::set_aside(&path).map_err(OpenError::Unreadable)?),
            }
        }
        let backup = match read(&backup_of(&path)).map(|source| store::parse::<Save>(&source, &SAVE_FORMAT)) {
            Ok(Ok(mut backup)) => {
                backup.scripts = scripts;
                Some(backup)
            }
            // It is all that is left of the player's games, and the second write would replace it.
            Ok(Err(ReadError::Newer(_))) => return Err(OpenError::Newer),
            _ => None,
        };
        let damage = (set_aside.is_some() || backup.is_some()).then_some(DamagedSave { set_aside, backup });
        Ok((Self::new(Save::new(name), file), damage))
    }

    fn new(save: Save, file: LockedFile) -> Self {
        Self { save, writer: Rc::new(SaveWriter::new(file)) }
    }

    /// Whether anything is stored under that name, sound or not.
    pub(crate) fn exists(folder: &Path, name: &Name) -> bool {
        ["json", "bak"].iter().any(|extension| folder.join(name.stem()).with_extension(extension).exists())
    }

    /// Stores the save if it has changed, and keeps what it replaces as the backup.
    pub(crate) fn write(&self) -> Result<(), Problem> {
        self.writer.write(&self.save)
    }

    /// Has another thread store the save, so that no frame waits for the disk.
    pub(crate) fn write_in_background(&self) {
        self.writer.write_in_background(self.save.clone());
    }

    /// Whether the last write that has ended, in the background or not, was refused.
    pub(crate) fn has_failed(&self) -> bool {
        self.writer.has_failed()
    }
}

/// Every player's save, or its backup where it cannot be read. The one last played comes first.
pub(crate) fn all_saves(folder: &Path) -> Vec<Save> {
    let mut paths = store::files(folder);
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json" || extension == "bak"));
    let mut paths: Vec<_> = paths.iter().map(|path| path.with_extension("json")).collect();
    paths.dedup();
    let mut saves = Vec::new();
    for path in paths {
        // A save that was copied under another name is listed once it has been opened by that name.
        if let Some(save) = load(&path).or_else(|| load(&backup_of(&path)))
            && path.file_stem().is_some_and(|stem| *stem == *save.name.stem())
        {
            saves.push(save);
        }
    }
    saves.sort_by_key(|save| Reverse(save.campaigns.values().map(|progress| progress.played).max()));
    saves
}

fn load(path: &Path) -> Option<Save> {
    store::parse(&read(path).ok()?, &SAVE_FORMAT).ok()
}
