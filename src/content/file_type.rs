//! What a file is, by its name and its folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// What a file among the content or the mods is loaded as.
pub(super) enum FileType {
    Script {
        is_helper: bool,
    },
    /// A level or the `campaign.toml` of the campaign in that folder.
    Level {
        folder: PathBuf,
    },
    Theme,
}

impl FileType {
    /// `inside` is the part of the path that lies within the folder being read.
    pub(super) fn of(path: &Path, inside: &str) -> Option<Self> {
        let is_in = |depth, folder| is_named(path.ancestors().nth(depth).and_then(Path::file_name), folder);
        let is_helper = inside.split('/').any(|part| part.starts_with('_'));
        match path.extension() {
            _ if inside.split('/').any(|part| part.starts_with('.')) => None,
            lua if is_named(lua, "lua") => Some(Self::Script { is_helper }),
            _ if is_helper || !is_level_file(path) => None,
            _ if is_in(2, "levels") => Some(Self::Level { folder: path.parent()?.into() }),
            _ => is_in(1, "themes").then_some(Self::Theme),
        }
    }
}

/// Whether an argument is something to load as a mod. What does not exist is left for the loader to report.
pub(crate) fn is_mod(path: &Path) -> bool {
    !path.is_file() || matches!(FileType::of(path, ""), Some(FileType::Script { .. } | FileType::Theme))
}

/// Whether an argument, which might also be a campaign's name or a text board, is a level file.
pub(crate) fn is_level_file(path: &Path) -> bool {
    is_named(path.extension(), "toml")
}

/// Whether a path names a `campaign.toml`.
pub(crate) fn is_header(path: &Path) -> bool {
    is_named(path.file_name(), "campaign.toml")
}

fn is_named(name: Option<&OsStr>, wanted: &str) -> bool {
    name.is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}
