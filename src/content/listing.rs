//! Lists the files of a folder or of the built-in content, and tells what each is by its name and its folder.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use walkdir::WalkDir;

use super::built_in::built_in_files;
use super::decode::{MEBIBYTE, read, read_stream};
use crate::base::{Location, Problem, Source, composed};
use crate::sound::{LazySoundFile, SoundFile};
use crate::sprite::{LazyPngFile, Sprite};

/// Limits on a mod, so that a mistaken `--mods /` is refused at once.
pub(super) const DEEPEST: usize = 16;
pub(super) const MOST_ENTRIES: usize = 10_000;
/// The limit on one zip, and on what is read of all mods together.
pub(super) const MOST_MEBIBYTES: u64 = 32;
const MOST_SOUND_MEBIBYTES: u64 = 24;
const MOST_PNG_MEBIBYTES: u64 = 8;

pub(crate) const MANIFEST: &str = "mod.toml";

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
        files.sort_by_cached_key(|file| composed(&file.inside));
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

    /// `enters` is asked of each entry at the top of the folder. A folder that is past a limit or partly unreadable is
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
            if count >= MOST_ENTRIES {
                return refuse(format!("there are over {MOST_ENTRIES} files and folders here"));
            }
            match entry {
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
                        let file = on_disk(path);
                        if error.depth() > 1 || enters(&file.inside) {
                            files.push(file);
                        }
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

    /// The warning for a file that does not count, if it looks as though it was meant to.
    pub(super) fn why_skipped(&self, file: &ListedFile) -> Option<Problem> {
        let path = self.path(file);
        let cause = match self.file_type(file) {
            None => why_skipped(&path, &file.inside)?,
            Some(FileType::Zip) if file.bytes.is_some() => {
                "this file is skipped: it is a zip inside a zip, so unpack the outer one".into()
            }
            Some(_) => return None,
        };
        Some(Location::path(&path).warning(cause))
    }

    pub(super) fn bytes_in_memory(&self) -> u64 {
        self.files.iter().flat_map(|file| &file.bytes).map(|bytes| bytes.len() as u64).sum()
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
        None => listing.why_skipped(file).is_some(),
    };
    listing.files.iter().filter(bears).map(|file| listing.path(file)).collect()
}

/// A path without links or `..`, as far as it exists. A file in a zip exists only as far as the zip.
pub(crate) fn real_path(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real).map_or_else(|| path.into(), |real| real.components().collect())
}

/// What a file among the content or the mods is loaded as.
#[derive(Clone, PartialEq)]
pub(super) enum FileType {
    Script {
        is_helper: bool,
    },
    /// A level or the `campaign.toml` of the campaign in that folder.
    Level {
        folder: PathBuf,
    },
    Theme,
    Sound,
    Picture,
    Language,
    Test,
    Manifest,
    Zip,
}

impl FileType {
    /// Whether it is read only when a script names it.
    pub(super) fn is_media(&self) -> bool {
        matches!(self, Self::Sound | Self::Picture)
    }

    /// `inside` is the part of the path that lies within the folder being read.
    pub(super) fn of(path: &Path, inside: &str) -> Option<Self> {
        let is_in = |depth, folder| is_named(path.ancestors().nth(depth).and_then(Path::file_name), folder);
        let has_extension = |extension| is_named(path.extension(), extension);
        let is_helper = is_helper_path(inside);
        if inside.split('/').any(is_hidden) {
            None
        } else if has_extension("lua") {
            Some(Self::Script { is_helper })
        } else if SoundFile::EXTENSIONS.into_iter().any(has_extension) {
            Some(Self::Sound)
        } else if has_extension("png") {
            Some(Self::Picture)
        } else if is_helper {
            None
        } else if has_extension("zip") {
            Some(Self::Zip)
        } else if !has_extension("toml") {
            None
        } else if is_in(2, "levels") {
            Some(Self::Level { folder: path.parent()?.into() })
        } else if is_in(1, "themes") {
            Some(Self::Theme)
        } else if is_named(path.file_name(), MANIFEST) {
            Some(Self::Manifest)
        } else if is_in(1, "lang") {
            Some(Self::Language)
        } else if is_in(1, "tests") {
            Some(Self::Test)
        } else {
            None
        }
    }
}

/// Whether a file or folder is one that systems and editors leave about.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// A name that starts with `_`, the file's or a folder's, keeps a file from loading by itself.
pub(super) fn is_helper_path(inside: &str) -> bool {
    inside.split('/').any(|part| part.starts_with('_'))
}

/// What to tell of a file that does not count, if it looks as though it was meant to.
pub(super) fn why_skipped(path: &Path, inside: &str) -> Option<String> {
    let shorter = path.with_extension("");
    let has_extension = |names: &[&str]| names.iter().any(|name| is_named(path.extension(), name));
    let advice = if has_extension(&["txt", "rtf"]) && FileType::of(&shorter, inside).is_some() {
        format!("save it as plain text, named `{}`", shorter.file_name()?.display())
    } else if is_helper_path(inside) {
        return None;
    } else if has_extension(&["rar", "7z", "zipx", "tar", "gz", "tgz", "bz2", "tbz2", "xz", "txz", "zst"]) {
        "unpack it, or make it a `.zip`".into()
    } else if is_level_file(path) && is_named(path.parent()?.file_name(), "levels") {
        format!("a level goes in a campaign's folder, as in `levels/NAME/{}`", path.file_name()?.display())
    } else if is_header(path) && inside.contains('/') {
        "a campaign's folder goes in `levels/`".into()
    } else {
        return None;
    };
    Some(format!("this file is skipped: {advice}"))
}

/// Whether an argument is something to load as a mod. What does not exist is left for the loader to report.
pub(crate) fn is_mod(path: &Path) -> bool {
    let loads =
        |file_type: FileType| !file_type.is_media() && !matches!(file_type, FileType::Level { .. } | FileType::Test);
    !path.is_file() || FileType::of(path, "").is_some_and(loads)
}

/// Whether an argument, which might also be a campaign's name or a text board, is a level file.
pub(crate) fn is_level_file(path: &Path) -> bool {
    is_named(path.extension(), "toml")
}

/// A level's id: its file's name without the extension.
pub(super) fn stem_of(source: &Source) -> String {
    composed(&Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy())
}

/// Whether a path names a `campaign.toml`.
pub(crate) fn is_header(path: &Path) -> bool {
    is_named(path.file_name(), "campaign.toml")
}

pub(crate) fn is_zip(path: &Path) -> bool {
    is_named(path.extension(), "zip") && !path.is_dir()
}

fn is_named(name: Option<&OsStr>, wanted: &str) -> bool {
    name.is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}

/// A sound file that is read when a script first names it.
pub(super) fn sound_file(path: PathBuf, file: &ListedFile) -> LazySoundFile {
    let in_memory = file.bytes.clone();
    Arc::new(LazyLock::new(Box::new(move || {
        SoundFile::check(read_media(&path, in_memory.as_deref(), MOST_SOUND_MEBIBYTES)?)
    })))
}

/// The same for a picture.
pub(super) fn png_file(path: PathBuf, file: &ListedFile) -> LazyPngFile {
    let in_memory = file.bytes.clone();
    Arc::new(LazyLock::new(Box::new(move || {
        Sprite::from_png(&read_media(&path, in_memory.as_deref(), MOST_PNG_MEBIBYTES)?)
    })))
}

fn read_media(path: &Path, in_memory: Option<&[u8]>, mebibytes: u64) -> Result<Vec<u8>, String> {
    let limit = mebibytes * MEBIBYTE;
    let mut bytes = Vec::new();
    match in_memory {
        Some(in_memory) => bytes.extend_from_slice(in_memory),
        None => {
            expect_ordinary(path).map_err(|_| "is not an ordinary file")?;
            let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
            read.map_err(|error| format!("cannot be read: {error}"))?;
        }
    }
    if bytes.len() as u64 > limit {
        return Err(format!("is over the limit of {mebibytes} MiB"));
    }
    Ok(bytes)
}
