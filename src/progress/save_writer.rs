//! Writes one player's save, its backup and its scripts, under the lock that keeps a second copy of the game out.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::save::Save;
use crate::base::{Location, Problem, Source};
use crate::content::disk::write_file;
use crate::content::read_up_to;
use crate::script::{MOST_ARCHIVE_MEBIBYTES, ScriptArchive};

const MOST_MEBIBYTES: u64 = 8;

pub(super) struct LockedFile {
    path: PathBuf,
    /// What the file holds, which the next write makes the backup.
    pub written: Option<String>,
    /// What the file of scripts holds.
    pub stored_scripts: ScriptArchive,
    /// `None` while the folder cannot be written to, or has no locks.
    lock: Option<File>,
}

impl LockedFile {
    /// `None` if another copy of the game has the lock.
    pub(super) fn open(path: PathBuf) -> Option<Self> {
        let mut file = Self { path, written: None, stored_scripts: ScriptArchive::default(), lock: None };
        if !file.try_lock() {
            return None;
        }
        // Without its scripts a paused level still goes on. Only its replay has to guess at them.
        file.stored_scripts = read_scripts(&scripts_of(&file.path)).unwrap_or_default();
        Some(file)
    }

    /// Returns false if another has the lock. The system releases it however the process ends.
    fn try_lock(&mut self) -> bool {
        let _ = self.path.parent().map(fs::create_dir_all);
        // Windows does not lock a file that is open only for appending.
        let opened = File::options().create(true).write(true).truncate(false).open(self.path.with_extension("lock"));
        match opened.map_err(TryLockError::Error).and_then(|file| file.try_lock().map(|()| file)) {
            Ok(file) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => return false,
            Err(TryLockError::Error(_)) => {}
        }
        true
    }

    fn write(&mut self, save: &Save) -> Result<(), Problem> {
        let place = Location::path(&self.path);
        let text = serde_json::to_string(save).map_err(|error| place.error(error.to_string()))? + "\n";
        if self.written.as_ref() == Some(&text) {
            return Ok(());
        }
        if text.len() as u64 > MOST_MEBIBYTES << 20 {
            return Err(place.error(format!("the save would be over the limit of {MOST_MEBIBYTES} MiB")));
        }
        // With no lock until now, another copy may have had the file, or it may have been out of reach.
        if self.lock.is_none() {
            let stored = read(&self.path).ok().map(|source| source.text.to_string());
            if stored != self.written || !self.try_lock() {
                return Err(place.error("it has been opened or changed by something else"));
            }
        }
        write_file(&self.path, &text)?;
        // The save is safe, so a backup or scripts that find no room are no reason to say otherwise.
        if let Some(previous) = &self.written {
            let _ = write_file(&backup_of(&self.path), previous);
        }
        self.write_scripts(save, &text);
        self.written = Some(text);
        Ok(())
    }

    /// Writes only when the save names scripts that the file lacks, and then drops those that it no longer needs.
    fn write_scripts(&mut self, save: &Save, text: &str) {
        let backup = self.written.as_deref().unwrap_or_default();
        let mut needed = save.scripts.clone();
        needed.retain(|hash| text.contains(hash) || backup.contains(hash));
        if needed.hashes().all(|hash| self.stored_scripts.get(hash).is_some()) {
            return;
        }
        if let Ok(bytes) = needed.pack()
            && write_file(&scripts_of(&self.path), bytes).is_ok()
        {
            self.stored_scripts = needed;
        }
    }
}

/// Writes at once or in the background. Either way, an older save never replaces a newer one.
pub(super) struct SaveWriter(Arc<WriteQueue>);

struct WriteQueue {
    file: Mutex<LockedFile>,
    /// It is taken only by whoever holds `file`.
    waiting: Mutex<Option<Save>>,
    has_failed: AtomicBool,
}

impl WriteQueue {
    fn flush(&self) -> Result<(), Problem> {
        let mut file = hold(&self.file);
        let Some(save) = hold(&self.waiting).take() else { return Ok(()) };
        self.write(&mut file, &save)
    }

    fn write(&self, file: &mut LockedFile, save: &Save) -> Result<(), Problem> {
        let written = file.write(save);
        self.has_failed.store(written.is_err(), Ordering::Relaxed);
        written
    }
}

impl SaveWriter {
    pub(super) fn new(file: LockedFile) -> Self {
        Self(Arc::new(WriteQueue { file: file.into(), waiting: None.into(), has_failed: false.into() }))
    }

    pub(super) fn write(&self, save: &Save) -> Result<(), Problem> {
        let mut file = hold(&self.0.file);
        hold(&self.0.waiting).take();
        self.0.write(&mut file, save)
    }

    /// While the disk is busy, each save takes the place of the one that was waiting.
    pub(super) fn write_in_background(&self, save: Save) {
        let queue = Arc::clone(&self.0);
        let was_waiting = hold(&self.0.waiting).replace(save).is_some();
        if !was_waiting && thread::Builder::new().name("save".into()).spawn(move || queue.flush()).is_err() {
            self.0.has_failed.store(true, Ordering::Relaxed);
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.0.has_failed.load(Ordering::Relaxed)
    }
}

impl Drop for SaveWriter {
    /// The player can be opened again at once, though a thread may still hold the queue.
    fn drop(&mut self) {
        let _ = self.0.flush();
        hold(&self.0.file).lock = None;
    }
}

/// The game is saved after a panic too.
fn hold<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("bak")
}

fn scripts_of(path: &Path) -> PathBuf {
    path.with_extension("scripts")
}

fn read_scripts(path: &Path) -> Option<ScriptArchive> {
    // Opening a named pipe would wait for ever.
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take((MOST_ARCHIVE_MEBIBYTES as u64) << 20).read_to_end(&mut bytes).ok()?;
    ScriptArchive::unpack(&bytes).ok()
}

pub(super) fn read(path: &Path) -> Result<Source, Problem> {
    if !path.is_file() {
        return Err(Location::path(path).error("this is not a plain file"));
    }
    read_up_to(path, MOST_MEBIBYTES)
}
