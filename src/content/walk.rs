//! Lists the files of a folder, and says what each is for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::decode::{MEBIBYTE, decode, read};
use crate::base::{Location, Problem, Source};
use crate::script::Origin;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// Limits on all folders together, so that a mistaken `--mods /` is refused at once.
const DEEPEST: usize = 16;
const MOST_ENTRIES: usize = 10_000;
const MOST_MEBIBYTES: u64 = 32;

pub(super) struct ContentFile {
    pub purpose: Purpose,
    pub origin: Origin,
    pub source: Result<Source, Problem>,
}

pub(super) enum Purpose {
    Script {
        is_helper: bool,
    },
    /// A level or the `campaign.toml` of the campaign in that folder.
    Level {
        folder: PathBuf,
    },
    Theme,
}

impl Purpose {
    /// `inside` is the part of the path that lies within the folder being read.
    pub(super) fn of(path: &Path, inside: &str) -> Option<Self> {
        let is_named =
            |name: Option<&std::ffi::OsStr>, wanted| name.is_some_and(|name| name.eq_ignore_ascii_case(wanted));
        let is_in = |generations, wanted| is_named(path.ancestors().nth(generations).and_then(Path::file_name), wanted);
        let is_helper = inside.split('/').any(|part| part.starts_with('_'));
        match path.extension() {
            _ if inside.split('/').any(|part| part.starts_with('.')) => None,
            lua if is_named(lua, "lua") => Some(Self::Script { is_helper }),
            toml if is_helper || !is_named(toml, "toml") => None,
            _ if is_in(2, "levels") => Some(Self::Level { folder: path.parent()?.into() }),
            _ => is_in(1, "themes").then_some(Self::Theme),
        }
    }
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
            purpose: Purpose::of(Path::new(&name), &name)?,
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
    let counted = |inside: String| Some(root.join(&inside)).filter(|path| Purpose::of(path, &inside).is_some());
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
        let listed = self.list_folder(root, "", &mut vec![], &enters, &mut found);
        self.problems.extend(listed.err());
        found.sort();
        found
    }

    fn list_folder(
        &mut self,
        folder: &Path,
        prefix: &str,
        above: &mut Vec<PathBuf>,
        enters: &dyn Fn(&str) -> bool,
        found: &mut Vec<String>,
    ) -> Result<(), Problem> {
        let name = folder.display().to_string();
        let opened = fs::canonicalize(folder).and_then(|real| Ok((real, fs::read_dir(folder)?)));
        let (real, entries) = match opened {
            // A link that leads back up adds nothing.
            Ok((real, _)) if above.contains(&real) => return Ok(()),
            Ok(_) if above.len() > DEEPEST => {
                return Err(Location::file(&name).error(format!("folders are nested more than {DEEPEST} deep")));
            }
            Ok(opened) => opened,
            Err(error) => {
                self.problems.push(Location::file(&name).unreadable(error));
                return Ok(());
            }
        };
        above.push(real);
        for entry in entries.flatten() {
            let own_name = entry.file_name().to_string_lossy().into_owned();
            if own_name.starts_with('.') || (prefix.is_empty() && !enters(&own_name)) {
                continue;
            }
            self.entries += 1;
            if self.entries > MOST_ENTRIES {
                return Err(
                    Location::file(&name).error(format!("the mods have more than {MOST_ENTRIES} files and folders"))
                );
            }
            match entry.path() {
                path if path.is_dir() => {
                    self.list_folder(&path, &format!("{prefix}{own_name}/"), above, enters, found)?
                }
                _ => found.push(format!("{prefix}{own_name}")),
            }
        }
        above.pop();
        Ok(())
    }

    /// Reads a file, unless it has been read by another name.
    pub(super) fn add(&mut self, path: &Path, purpose: Purpose, origin: Origin) {
        let place = Location::path(path);
        let is_helper = matches!(purpose, Purpose::Script { is_helper: true });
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
        self.files.push(ContentFile { purpose, origin, source });
    }
}
