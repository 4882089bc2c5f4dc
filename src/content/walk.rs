//! Lists the files of a folder, or of the content that is embedded in the program.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::built_in::built_in_files;
use super::decode::{read, read_stream};
use super::file_type::{FileType, is_hidden, why_skipped};
use crate::base::{Location, Problem, Source};

/// Limits on a mod, so that a mistaken `--mods /` is refused at once.
pub(super) const DEEPEST: usize = 16;
pub(super) const MOST_ENTRIES: usize = 10_000;
/// The limit on one zip, and on what is read of all mods together.
pub(super) const MOST_MEBIBYTES: u64 = 32;

/// Some files below a folder or in a zip, in the byte order of their paths.
#[derive(Default)]
pub(super) struct Listing {
    pub root: PathBuf,
    pub files: Vec<ListedFile>,
}

pub(super) struct ListedFile {
    /// Its path from the root, with `/`.
    pub inside: String,
    /// None for a file on the disk.
    pub bytes: Option<Cow<'static, [u8]>>,
}

impl Listing {
    pub(super) fn new(root: &Path, mut files: Vec<ListedFile>) -> Self {
        files.sort_by(|a, b| a.inside.cmp(&b.inside));
        Self { root: root.into(), files }
    }

    /// The built-in content, as it was when the program was built.
    pub(super) fn embedded() -> Self {
        let mut files = Vec::new();
        for (path, bytes) in built_in_files("scripts/").chain(built_in_files("levels/")) {
            files.push(ListedFile { inside: path.into(), bytes: Some(bytes.into()) });
        }
        Self::new(Path::new(""), files)
    }

    /// `enters` is asked of each of the folder's own entries. A folder that is past a limit or partly unreadable is
    /// refused whole, since half a mod is not that mod.
    pub(super) fn of_folder(root: &Path, enters: impl Fn(&str) -> bool) -> Result<Self, Problem> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !is_hidden(&name) && (entry.depth() > 1 || enters(&name))
        };
        let on_disk = |path: &Path| {
            let parts = path.strip_prefix(root.join(".")).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            ListedFile { inside: parts.collect::<Vec<_>>().join("/"), bytes: None }
        };
        let refuse = |limit: String| Err(Location::path(root).error(limit));
        let mut files = Vec::new();
        let entries = WalkDir::new(root.join(".")).min_depth(1).follow_links(true).into_iter().filter_entry(is_wanted);
        for (count, entry) in entries.enumerate() {
            match entry {
                _ if count >= MOST_ENTRIES => {
                    return refuse(format!("there are over {MOST_ENTRIES} files and folders here"));
                }
                Ok(entry) if !entry.file_type().is_dir() => files.push(on_disk(entry.path())),
                Ok(entry) if entry.depth() > DEEPEST => {
                    return refuse(format!("folders are nested more than {DEEPEST} deep"));
                }
                Ok(_) => {}
                Err(error) => match (error.path(), error.io_error()) {
                    // A link that leads back up adds nothing.
                    (None, _) | (_, None) => {}
                    (Some(path), Some(cause)) if path.is_dir() => return Err(Location::path(path).unreadable(cause)),
                    // A link that leads nowhere is reported when it is read, if it is a file that counts.
                    (Some(path), _) => {
                        files.extend(Some(on_disk(path)).filter(|file| error.depth() > 1 || enters(&file.inside)))
                    }
                },
            }
        }
        Ok(Self::new(root, files))
    }

    pub(super) fn path(&self, file: &ListedFile) -> PathBuf {
        self.root.join(&file.inside)
    }

    pub(super) fn file_type(&self, file: &ListedFile) -> Option<FileType> {
        FileType::of(&self.path(file), &file.inside)
    }

    pub(super) fn read(&self, file: &ListedFile) -> Result<Source, Problem> {
        let path = self.path(file);
        match &file.bytes {
            Some(bytes) => read_stream(&path.display().to_string(), &**bytes, 1),
            None => expect_ordinary(&path).and_then(|()| read(&path)),
        }
    }

    /// Takes out the files whose paths start with `folder`, which is empty or ends with `/`.
    pub(super) fn split_off(&mut self, folder: &str) -> Self {
        let taken = self.files.extract_if(.., |file| file.inside.starts_with(folder));
        let files = taken.map(|file| ListedFile { inside: file.inside[folder.len()..].into(), ..file }).collect();
        Self { root: self.root.join(folder).components().collect(), files }
    }
}

/// Opening a named pipe would wait for ever.
pub(super) fn expect_ordinary(path: &Path) -> Result<(), Problem> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(Location::path(path).error("this is not an ordinary file")),
        _ => Ok(()),
    }
}

/// The files that bear on loading in a folder or, given a file, that file.
pub(crate) fn files_under(root: &Path) -> Vec<PathBuf> {
    if !root.is_dir() {
        return vec![root.into()];
    }
    let listing = Listing::of_folder(root, |_| true).unwrap_or_default();
    let bears = |file: &&ListedFile| match listing.file_type(file) {
        Some(file_type) => file_type != FileType::Test,
        None => why_skipped(&listing.path(file), &file.inside).is_some(),
    };
    listing.files.iter().filter(bears).map(|file| listing.path(file)).collect()
}

/// A path without links or `..`, as far as it exists. A file in a zip exists only as far as the zip.
pub(crate) fn real_path(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real).map_or_else(|| path.into(), |real| real.components().collect())
}
