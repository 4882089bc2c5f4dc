//! What a file is, by its name and its folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub(crate) const MANIFEST: &str = "mod.toml";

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
    Wav,
    Language,
    Test,
    Manifest,
    Zip,
}

impl FileType {
    /// `inside` is the part of the path that lies within the folder being read.
    pub(super) fn of(path: &Path, inside: &str) -> Option<Self> {
        let is_in = |depth, folder| is_named(path.ancestors().nth(depth).and_then(Path::file_name), folder);
        let is_helper = inside.split('/').any(|part| part.starts_with('_'));
        match path.extension() {
            _ if inside.split('/').any(is_hidden) => None,
            lua if is_named(lua, "lua") => Some(Self::Script { is_helper }),
            wav if is_named(wav, "wav") => Some(Self::Wav),
            _ if is_helper => None,
            zip if is_named(zip, "zip") => Some(Self::Zip),
            _ if !is_level_file(path) => None,
            _ if is_in(2, "levels") => Some(Self::Level { folder: path.parent()?.into() }),
            _ if is_in(1, "themes") => Some(Self::Theme),
            _ if is_named(path.file_name(), MANIFEST) => Some(Self::Manifest),
            _ if is_in(1, "lang") => Some(Self::Language),
            _ => is_in(1, "tests").then_some(Self::Test),
        }
    }
}

/// Whether a file or folder is one that systems and editors leave about.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// What to tell of a file that does not count, if it looks as though it was meant to.
pub(super) fn why_skipped(path: &Path, inside: &str) -> Option<String> {
    let shorter = path.with_extension("");
    let has_extension = |names: &[&str]| names.iter().any(|name| is_named(path.extension(), name));
    let advice = if has_extension(&["txt", "rtf"]) && FileType::of(&shorter, inside).is_some() {
        format!("save it as plain text, named `{}`", shorter.file_name()?.display())
    } else if inside.split('/').any(|part| part.starts_with('_')) {
        return None;
    } else if has_extension(&["rar", "7z", "tar", "gz", "tgz"]) {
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
    !path.is_file()
        || !matches!(FileType::of(path, ""), None | Some(FileType::Level { .. } | FileType::Test | FileType::Wav))
}

/// Whether an argument, which might also be a campaign's name or a text board, is a level file.
pub(crate) fn is_level_file(path: &Path) -> bool {
    is_named(path.extension(), "toml")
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
