//! The one place that writes, moves and deletes files. Whatever fails, and whenever, a file is the old one or the new
//! one, whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::base::{Location, Problem};

/// Hidden, so that no draft is loaded, and unlike any name that a person or another program gives.
const DRAFT_PREFIX: &str = ".potager-draft-";

/// Writes a file, in place of any that is there.
pub(crate) fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    replace(path, contents.as_ref()).map_err(|error| Location::path(path).unwritable(error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A file that is a link stays one.
    let path = if path.is_symlink() { path.canonicalize()? } else { path.into() };
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("this is not an ordinary file"));
    }
    let folder = make_folder_for(&path)?;
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    // The lock tells another window that this draft is not one to sweep up.
    let _ = draft.as_file().try_lock();
    if let Some(old) = old {
        // Not every file system has permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    rename(draft.path(), &path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// A new file or folder, made in a hidden folder beside its place. Unless it is put in place, nothing of it stays.
pub(crate) struct Draft {
    hidden_folder: TempDir,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn of(target: &Path) -> io::Result<Self> {
        let hidden_folder = TempDir::with_prefix_in(DRAFT_PREFIX, make_folder_for(target)?)?;
        Ok(Self { hidden_folder, target: target.into() })
    }

    pub(crate) fn of_file(target: &Path, contents: &[u8]) -> io::Result<Self> {
        let draft = Self::of(target)?;
        draft.write(target, contents)?;
        Ok(draft)
    }

    /// Where it lies for now, under its own name.
    pub(crate) fn path(&self) -> PathBuf {
        self.hidden_folder.path().join(self.target.file_name().unwrap_or_default())
    }

    /// Writes what will be at `path`, which is the target or a file below it.
    pub(crate) fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut place = self.path();
        place.extend(path.strip_prefix(&self.target).map_err(io::Error::other)?);
        make_folder_for(&place)?;
        let mut file = File::create_new(place)?;
        file.write_all(contents)?;
        file.sync_all()
    }

    /// Fails if something has that place.
    pub(crate) fn put_in_place(self) -> io::Result<()> {
        move_to(&self.path(), &self.target)
    }
}

/// Whether anything has that name, even a link that leads nowhere.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The first of some numbered paths, from 1, that nothing has.
pub(crate) fn first_free(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !is_taken(path)).unwrap_or_default()
}

/// Moves a file or a folder to a place that nothing has. Only a file can go to another disk.
pub(crate) fn move_to(from: &Path, to: &Path) -> io::Result<()> {
    if is_taken(to) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    make_folder_for(to)?;
    match rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices && from.is_file() => {
            replace(to, &fs::read(from)?)?;
            delete(from)
        }
        renamed => renamed,
    }
}

/// Only for a file that the game made, or has copied.
pub(crate) fn delete(file: &Path) -> io::Result<()> {
    retry_while(is_held, || fs::remove_file(file))
}

/// Removes the drafts that crashes left in a folder.
pub(crate) fn sweep_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && path.is_file();
        if is_draft && File::open(&path).is_ok_and(|file| !matches!(file.try_lock(), Err(TryLockError::WouldBlock))) {
            let _ = delete(&path);
        }
    }
}

/// Returns that folder.
fn make_folder_for(path: &Path) -> io::Result<&Path> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    Ok(folder)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while(is_held, || fs::rename(from, to))?;
    // The new name is on the disk only once its folder is. Not every system can sync a folder.
    let _ = File::open(folder_of(to)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// On Windows an antivirus or an indexer opens each new file for a moment, and it cannot be moved meanwhile.
fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Gives up after about half a second.
fn retry_while(is_passing: fn(&io::Error) -> bool, mut action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for milliseconds in [5, 15, 40, 120, 320] {
        match action() {
            Err(error) if is_passing(&error) => thread::sleep(Duration::from_millis(milliseconds)),
            outcome => return outcome,
        }
    }
    action()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_in(folder: &TempDir) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_file_that_is_held_is_tried_again_but_not_for_ever() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        for (kind, failures, expected) in [
            (ErrorKind::ResourceBusy, 2, (true, 3)),
            (ErrorKind::ResourceBusy, 99, (false, 6)),
            (ErrorKind::StorageFull, 2, (false, 1)),
        ] {
            let mut tries = 0;
            let outcome = retry_while(is_busy, || {
                tries += 1;
                if tries <= failures { Err(kind.into()) } else { Ok(()) }
            });
            assert_eq!((outcome.is_ok(), tries), expected);
        }
    }

    #[test]
    fn a_draft_never_takes_the_place_of_a_file_and_leaves_nothing_behind() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.lua");
        let draft = Draft::of_file(&path, b"the game's").unwrap();
        fs::write(&path, "mine").unwrap();
        assert_eq!(draft.put_in_place().unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(path).unwrap(), "mine");
        assert_eq!(names_in(&folder), ["a.lua"]);
    }

    #[test]
    fn only_drafts_are_swept_up_and_not_while_they_are_being_written() {
        let folder = TempDir::new().unwrap();
        let names = [".potager-draft-Ab12Cd", ".potager-draft-x9Y8z7", ".settings.toml.before"];
        let [being_written, ..] = names.map(|name| File::create(folder.path().join(name)).unwrap());
        being_written.lock().unwrap();
        sweep_drafts(folder.path());
        assert_eq!(names_in(&folder), [names[0], names[2]]);
    }

    #[cfg(unix)]
    #[test]
    fn writing_keeps_links_and_permissions_and_replaces_only_an_ordinary_file() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("file"), "old").unwrap();
        fs::set_permissions(path("file"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("file", path("link")).unwrap();
        write_file(&path("link"), "new").unwrap();
        assert_eq!(fs::read_to_string(path("file")).unwrap(), "new");
        assert_eq!(path("file").metadata().unwrap().permissions().mode() & 0o777, 0o640);

        symlink("absent", path("dangling")).unwrap();
        assert!(write_file(&path("dangling"), "new").is_err());
        assert!(path("link").is_symlink() && path("dangling").is_symlink());

        assert!(std::process::Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
        assert!(write_file(&path("pipe"), "new").unwrap_err().cause.ends_with("not an ordinary file"));
    }
}
