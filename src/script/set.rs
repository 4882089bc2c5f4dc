//! The script files, in memory, from which any number of Lua states can be loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Namespace, Source, Translations, composed, did_you_mean};
use crate::match3::EngineVersion;
use crate::sound::LazySoundFile;
use crate::sprite::LazyPngFile;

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
    /// The id of the package that it is in.
    pub package: Option<Arc<str>>,
    /// The top folder of its mod.
    pub root: Arc<Path>,
    /// It runs only when another file requires it.
    pub is_helper: bool,
}

/// Scripts in load order.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptSet {
    pub files: Vec<ScriptFile>,
    pub mods: Vec<LoadedMod>,
    pub sound_files: Vec<(PathBuf, LazySoundFile)>,
    pub png_files: Vec<(PathBuf, LazyPngFile)>,
    /// For the names and descriptions that scripts give.
    pub translations: Translations,
    /// It came out of a replay or a save. Those hold no sound or picture files, and may come from anyone.
    pub is_from_archive: bool,
    pub engine: EngineVersion,
}

/// What scripts can ask of a mod, and what a replay records of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoadedMod {
    /// A package's id, or else the name of the file or folder, without its extension.
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, SettingValue>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_built_in: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, true or false, or a word in quotes")]
pub(crate) enum SettingValue {
    Switch(bool),
    Whole(i64),
    Number(f64),
    Choice(String),
}

impl SettingValue {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            Self::Switch(_) | Self::Choice(_) => None,
        }
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(is_on) => is_on.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Choice(word) => word.fmt(f),
        }
    }
}

impl ScriptSet {
    /// Whether a file is known to have come with the game. An archive may claim that of any file, so its word counts
    /// for how the scripts link, and not for who is watched and blamed when a turn is slow.
    pub(super) fn is_trusted(&self, file: usize) -> bool {
        self.files[file].is_built_in() && !self.is_from_archive
    }
}

impl ScriptFile {
    pub(super) fn is_built_in(&self) -> bool {
        self.origin == Origin::BuiltIn
    }

    pub(super) fn namespace(&self) -> Namespace<'_> {
        Namespace(self.package.as_deref())
    }

    /// The file of that name from the script's folder, or else from the top of its mod, in any letter case. An error is
    /// the end of a sentence, in which `sort` says what the files are.
    pub(super) fn find_media<T: Clone, Media: Deref<Target = Result<T, String>>>(
        &self,
        name: &str,
        sort: &str,
        files: &[(PathBuf, Arc<Media>)],
    ) -> Result<T, String> {
        let plain = |path: &Path| {
            let path = composed(&path.to_string_lossy()).to_lowercase();
            Vec::from_iter(path.split(['/', '\\']).filter(|part| !["", "."].contains(part))).join("/")
        };
        let within =
            |folder| files.iter().filter_map(move |(path, file)| Some((plain(path.strip_prefix(folder).ok()?), file)));
        let reachable = || within(self.folder()).chain(within(&*self.root));
        let wanted = plain(name.as_ref());
        let Some((_, file)) = reachable().find(|(known, _)| *known == wanted) else {
            let nearest = did_you_mean(&wanted, reachable().map(|(known, _)| known).collect::<BTreeSet<_>>());
            return Err(format!("names `{name:.100}`, which is no {sort} file of this mod{nearest}"));
        };
        Result::clone(file).map_err(|cause| format!("names `{name}`, which {cause}"))
    }

    pub(super) fn folder(&self) -> &Path {
        Path::new(&*self.source.name).parent().unwrap_or(&self.root)
    }
}
