//! The script files, in memory, from which any number of Lua states can be loaded.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::{Source, stable_hash};

/// Who supplied a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn,
    /// The mod with this name.
    Mod(Arc<str>),
}

#[derive(Clone, Debug)]
pub(crate) struct ScriptFile {
    pub source: Source,
    pub origin: Origin,
    /// It runs only when another file requires it.
    pub is_helper: bool,
}

/// Scripts in load order.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptSet {
    pub files: Vec<ScriptFile>,
}

impl ScriptSet {
    /// Changes when a script's text does, and is the same on every machine.
    pub(crate) fn hash(&self) -> String {
        let bytes = self.files.iter().flat_map(|file| file.source.text.bytes().chain([0]));
        format!("{:016x}", stable_hash(bytes))
    }

    /// The helper that `require(name)` means in the file numbered `from`.
    pub(super) fn helper(&self, from: usize, name: &str) -> Option<usize> {
        self.helpers(from).find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, number)| number)
    }

    /// The helpers in a file's folder or below it, by the names that `require` takes.
    pub(super) fn helpers(&self, from: usize) -> impl Iterator<Item = (String, usize)> {
        let mut folder = PathBuf::from(&*self.files[from].source.name);
        folder.pop();
        self.files.iter().enumerate().filter(|(_, file)| file.is_helper).filter_map(move |(number, file)| {
            let path = PathBuf::from(&*file.source.name).with_extension("");
            let parts: Vec<_> = path.strip_prefix(&folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
            Some((parts.join("."), number))
        })
    }
}
