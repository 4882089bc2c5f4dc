//! Lists the files of a folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use super::decode::{MEBIBYTE, decode, read};
use super::file_type::FileType;
use crate::base::{Location, Problem, Source};
use crate::script::Origin;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// Limits on all folders together, so that a mistaken `--mods /` is refused at once.
const DEEPEST: usize = 16;
const MOST_ENTRIES: usize = 10_000;
const MOST_MEBIBYTES: u64 = 32;

pub(super) struct ContentFile {
    pub file_type: FileType,
    pub origin: Origin,
    pub source: Result<Source, Problem>,
}

/// The built-in content, as it was when the program was built.
pub(super) fn embedded() -> Vec<ContentFile> {
    let mut found = Vec::new();
    let mut pending = vec![("scripts", &SCRIPTS), ("levels", &LEVELS)];
    while let Some((root, folder)) = pending.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => pending.push((root, inner)),
                DirEntry::File(file) => found.push((format!("{root}/{}", file.path().display()), file.contents())),
            }
        }
    }
    found.sort();
    let file = |(name, bytes): (String, &[u8])| {
        Some(ContentFile {
            file_type: FileType::of(Path::new(&name), &name)?,
            origin: Origin::BuiltIn,
            source: Ok(decode(&name, bytes)),
        })
    };
    found.into_iter().filter_map(file).collect()
}

/// The files that count in a folder or, given a file, that file.
pub(crate) fn files_under(root: &Path) -> Vec<PathBuf> {
    if !root.is_dir() {
        return vec![root.into()];
    }
    let counted = |inside: String| Some(root.join(&inside)).filter(|path| FileType::of(path, &inside).is_some());
    Walker::default().list(root, |_| true).into_iter().filter_map(counted).collect()
}

/// Reads folders, each file once.
#[derive(Default)]
pub(super) struct Walker {
    pub files: Vec<ContentFile>,
    pub problems: Vec<Problem>,
    seen: HashSet<PathBuf>,
    entries: usize,
    bytes: u64,
}

impl Walker {
    /// The paths of the files within a folder, from there and with `/`, in byte order. `enters` is asked of each of
    /// the folder's own entries.
    pub(super) fn list(&mut self, root: &Path, enters: impl Fn(&str) -> bool) -> Vec<String> {
        let mut found = Vec::new();
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && (entry.depth() > 1 || enters(&name))
        };
        let inside = |path: &Path| {
            let parts: Vec<_> =
                path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
            parts.join("/")
        };
        for entry in WalkDir::new(root).min_depth(1).follow_links(true).into_iter().filter_entry(is_wanted) {
            self.entries += 1;
            let limit = match entry {
                _ if self.entries > MOST_ENTRIES => format!("the mods have more than {MOST_ENTRIES} files and folders"),
                Ok(entry) if entry.depth() > DEEPEST && entry.file_type().is_dir() => {
                    format!("folders are nested more than {DEEPEST} deep")
                }
                Ok(entry) => {
                    found.extend((!entry.file_type().is_dir()).then(|| inside(entry.path())));
                    continue;
                }
                Err(error) => {
                    match (error.path(), error.io_error()) {
                        // A link that leads back up adds nothing.
                        (None, _) | (_, None) => {}
                        (Some(path), Some(cause)) if path.is_dir() => {
                            self.problems.push(Location::path(path).unreadable(cause))
                        }
                        // A link that leads nowhere is reported when it is read, if it is a file that counts.
                        (Some(path), _) => {
                            found.extend(Some(inside(path)).filter(|path| path.contains('/') || enters(path)))
                        }
                    }
                    continue;
                }
            };
            self.problems.push(Location::path(root).error(limit));
            break;
        }
        found.sort();
        found
    }

    /// Reads a file, unless it has been read by another name.
    pub(super) fn add(&mut self, path: &Path, file_type: FileType, origin: Origin) {
        let place = Location::path(path);
        let is_helper = matches!(file_type, FileType::Script { is_helper: true });
        let real = if is_helper { path.into() } else { fs::canonicalize(path).unwrap_or_else(|_| path.into()) };
        if !self.seen.insert(real) {
            return;
        }
        let source = match fs::metadata(path) {
            _ if self.bytes > MOST_MEBIBYTES * MEBIBYTE => {
                Err(place.error(format!("the scripts, levels and themes are over {MOST_MEBIBYTES} MiB in all")))
            }
            // Opening a named pipe would wait for ever.
            Ok(metadata) if !metadata.is_file() => Err(place.error("this is not an ordinary file")),
            _ => read(path),
        };
        self.bytes += source.as_ref().map_or(0, |source| source.text.len() as u64);
        self.files.push(ContentFile { file_type, origin, source });
    }
}
