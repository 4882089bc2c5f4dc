//! Puts the mods in order, leaves out those that cannot load, and reads the files of the others.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::{Comparator, Op, Prerelease, Version, VersionReq};

use super::decode::MEBIBYTE;
use super::find_mods::{ContentPaths, Finder, FoundMod, Mod};
use super::listing::{FileType, ListedFile, MOST_MEBIBYTES, png_file, real_path, sound_file};
use super::package::ModSettings;
use super::toml_file::place_of;
use crate::base::{Location, Problem, Source};
use crate::script::{LoadedMod, Origin};
use crate::sound::LazySoundFile;
use crate::sprite::LazyPngFile;

#[derive(Clone)]
pub(super) struct ContentFile {
    pub file_type: FileType,
    pub origin: Origin,
    pub package: Option<Arc<str>>,
    /// The top folder of its mod.
    pub root: Arc<Path>,
    pub source: Result<Source, Problem>,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub files: Vec<ContentFile>,
    pub sound_files: Vec<(PathBuf, LazySoundFile)>,
    pub png_files: Vec<(PathBuf, LazyPngFile)>,
    /// Those of the player's that have anything to show, loaded or not.
    pub mods: Vec<Mod>,
    pub loaded: Vec<LoadedMod>,
    pub problems: Vec<Problem>,
    /// So that a file is read once, by whatever names it is reached.
    seen: HashSet<PathBuf>,
    bytes: u64,
}

pub(super) fn gather(finder: Finder, paths: &ContentPaths, problems: Vec<Problem>) -> Gathered {
    let Finder { mut mods, errors, .. } = finder;
    let mut gathered = Gathered { problems, ..Gathered::default() };
    for (number, error) in errors {
        if mods[number].info.is_on {
            gathered.problems.push(error);
        }
    }
    for number in load_order(&mods, &mut gathered.problems) {
        let info = &mut mods[number].info;
        info.is_loaded = true;
        info.setting_mistakes = info.find_setting_mistakes(paths);
        gathered.problems.extend_from_slice(&info.setting_mistakes);
        gathered.read_mod(&mods[number], &paths.settings);
    }
    for found in mods {
        if !found.is_built_in && (found.info.is_on_command_line || has_content(&found) || has_mistake(&found)) {
            gathered.mods.push(found.info);
        }
    }
    gathered
}

fn has_mistake(found: &FoundMod) -> bool {
    found.is_broken || found.listing.files.iter().any(|file| found.listing.why_skipped(file).is_some())
}

/// Helpers, sounds, pictures and tests alone make no mod.
fn has_content(FoundMod { listing, .. }: &FoundMod) -> bool {
    let counts = |file_type| {
        !matches!(
            file_type,
            FileType::Script { is_helper: true } | FileType::Test | FileType::Sound | FileType::Picture
        )
    };
    listing.files.iter().filter_map(|file| listing.file_type(file)).any(counts)
}

impl Gathered {
    fn read_mod(&mut self, found: &FoundMod, settings: &ModSettings) {
        let FoundMod { info, listing, is_built_in, .. } = found;
        let real_root = real_path(&listing.root);
        for file in &listing.files {
            self.read_file(found, &real_root, file);
        }
        let is_listed = self.loaded.iter().any(|known| !known.is_built_in && known.id == info.id);
        if info.manifest.is_some() || (!is_listed && !is_built_in && has_content(found)) {
            self.loaded.push(LoadedMod {
                id: info.id.clone(),
                version: info.version().map(ToString::to_string),
                settings: info.settings(settings),
                is_built_in: *is_built_in,
            });
        }
    }

    fn read_file(&mut self, found: &FoundMod, real_root: &Path, file: &ListedFile) {
        let FoundMod { info, listing, .. } = found;
        let path = listing.path(file);
        let place = Location::path(&path);
        // A file that is named on the command line counts, even if its name starts with `_` or `.`.
        let inside = if info.is_on_command_line && path == info.path { "" } else { &file.inside };
        let top = inside.split_once('/').map(|(top, _)| top.to_lowercase());
        let is_library = info.manifest.is_some() && matches!(top.as_deref(), Some("lib" | "tests"));
        let file_type = match FileType::of(&path, inside) {
            None | Some(FileType::Manifest | FileType::Zip) => {
                self.problems.extend(listing.why_skipped(file));
                return;
            }
            Some(FileType::Sound) => {
                self.sound_files.push((path.clone(), sound_file(path, file)));
                return;
            }
            Some(FileType::Picture) => {
                self.png_files.push((path.clone(), png_file(path, file)));
                return;
            }
            Some(FileType::Script { is_helper }) => FileType::Script { is_helper: is_helper || is_library },
            Some(file_type) => file_type,
        };
        let real = if file.bytes.is_some() || file_type == (FileType::Script { is_helper: true }) {
            // A helper is required by its path, so it is read under each that it has.
            path
        } else if found.is_built_in {
            // They are hundreds, so their folder is looked up once.
            real_root.join(&file.inside)
        } else {
            real_path(&path)
        };
        if !self.seen.insert(real) {
            return;
        }
        let source = if self.bytes > MOST_MEBIBYTES * MEBIBYTE {
            Err(place.error(format!("the scripts, levels and themes are over {MOST_MEBIBYTES} MiB in all")))
        } else {
            listing.read(file)
        };
        self.bytes += source.as_ref().map_or(0, |source| source.text.len() as u64);
        let origin = found.origin();
        let package = info.manifest.as_ref().map(|manifest| manifest.id.as_str().into());
        self.files.push(ContentFile { file_type, origin, package, root: listing.root.as_path().into(), source });
    }
}

/// Far more than any real chain of mods, and far less than the stack holds.
const LONGEST_CHAIN: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum LoadState {
    Waiting,
    Loaded,
    LeftOut,
}

struct Sorter<'a> {
    mods: &'a [FoundMod],
    /// For each id, the mod that answers to it.
    by_id: HashMap<&'a str, usize>,
    states: Vec<LoadState>,
    /// The mods that are being placed, each for the sake of the one before.
    chain: Vec<usize>,
    order: Vec<usize>,
    problems: &'a mut Vec<Problem>,
}

/// The numbers of the mods that load: in the order given, except that each comes after those it needs or wants.
fn load_order(mods: &[FoundMod], problems: &mut Vec<Problem>) -> Vec<usize> {
    let state =
        |found: &FoundMod| if found.info.is_on && !found.is_broken { LoadState::Waiting } else { LoadState::LeftOut };
    let mut states: Vec<LoadState> = mods.iter().map(state).collect();
    let by_id = choose_among_namesakes(mods, &mut states, problems);
    let mut sorter = Sorter { mods, by_id, states, chain: Vec::new(), order: Vec::new(), problems };
    for number in 0..mods.len() {
        sorter.place(number);
    }
    sorter.order
}

/// Of packages with one id, the one on the command line loads, or else a player's, or else the newest.
fn choose_among_namesakes<'a>(
    mods: &'a [FoundMod],
    states: &mut [LoadState],
    problems: &mut Vec<Problem>,
) -> HashMap<&'a str, usize> {
    let rank = |number: usize| {
        let FoundMod { info, is_built_in, .. } = &mods[number];
        (info.is_on, info.manifest.is_some(), info.is_on_command_line, !is_built_in, info.version())
    };
    let mut by_id = HashMap::<&str, usize>::new();
    for (number, found) in mods.iter().enumerate().filter(|(_, found)| !found.info.id.is_empty()) {
        let best = by_id.entry(&found.info.id).or_insert(number);
        let mut loser = number;
        if rank(number) > rank(*best) {
            loser = *best;
            *best = number;
        }
        let winner = &mods[*best].info;
        let other = &mods[loser];
        if loser != *best && other.info.manifest.is_some() {
            states[loser] = LoadState::LeftOut;
            if other.info.is_on && !other.is_built_in && winner.is_on_command_line == other.info.is_on_command_line {
                let cause =
                    format!("{} is the mod `{}` too, and loads instead; remove one", winner.path.display(), winner.id);
                problems.push(other.place().warning(cause));
            }
        }
    }
    by_id
}

impl Sorter<'_> {
    fn place(&mut self, number: usize) {
        if self.states[number] != LoadState::Waiting {
            return;
        }
        let found = &self.mods[number];
        self.chain.push(number);
        let mut unmet = Vec::new();
        if let Some(manifest) = &found.info.manifest {
            for (id, versions) in &manifest.needs {
                if let Err(cause) = self.need(id, versions) {
                    unmet.push((id, cause));
                }
            }
            for id in &manifest.wants {
                let Some(&wanted) = self.by_id.get(&**id) else { continue };
                if self.chain.len() < LONGEST_CHAIN && !self.needs_the_chain(wanted) {
                    self.place(wanted);
                }
            }
        }
        self.chain.pop();
        if unmet.is_empty() {
            self.states[number] = LoadState::Loaded;
            self.order.push(number);
            return;
        }
        self.states[number] = LoadState::LeftOut;
        for (id, cause) in unmet {
            let line = found.manifest_source.as_ref().and_then(|source| place_of(&format!("needs.{id}"), source));
            self.problems.push(line.unwrap_or_else(|| found.place()).error(format!("`{}` {cause}", found.info.id)));
        }
    }

    /// Places a mod that is needed, or says why it will not do.
    fn need(&mut self, id: &str, versions: &VersionReq) -> Result<(), String> {
        let Some(&number) = self.by_id.get(id) else {
            return Err(format!(
                "needs `{id}` {versions}, which is not installed; get it, and run `potager mods install`"
            ));
        };
        if let Some(start) = self.chain.iter().position(|&waiting| waiting == number) {
            let circle: Vec<&str> = self.chain[start..].iter().map(|&member| &*self.mods[member].info.id).collect();
            return Err(format!(
                "is in a circle of needs (`{}`, `{id}`); make one of them `wants`",
                circle.join("`, `")
            ));
        } else if self.chain.len() >= LONGEST_CHAIN {
            return Err(format!("is in a chain of over {LONGEST_CHAIN} needs"));
        }
        self.place(number);
        let needed = &self.mods[number].info;
        if !needed.is_on {
            return Err(format!("needs `{id}`, which is switched off; run `potager mods enable {id}`"));
        }
        if self.states[number] != LoadState::Loaded {
            return Err(format!("needs `{id}`, which is left out; mend that first"));
        }
        match needed.version() {
            Some(version) if !fits(version, versions) => {
                Err(format!("needs `{id}` {versions}, but {version} is installed; install a version that fits"))
            }
            None if *versions != VersionReq::STAR => Err(format!(
                "needs `{id}` {versions}, but that mod has no version; give it a mod.toml, or ask for \"*\""
            )),
            _ => Ok(()),
        }
    }

    /// Whether a mod cannot load until one of those being placed has. A wish for it then goes unmet.
    fn needs_the_chain(&self, number: usize) -> bool {
        let mut pending = vec![number];
        let mut reached = HashSet::from([number]);
        while let Some(next) = pending.pop() {
            let needs = self.mods[next].info.manifest.iter().flat_map(|manifest| manifest.needs.keys());
            for &need in needs.filter_map(|id| self.by_id.get(&**id)) {
                if self.states[need] == LoadState::Waiting && reached.insert(need) {
                    pending.push(need);
                }
            }
        }
        self.chain.iter().any(|waiting| reached.contains(waiting))
    }
}

/// Cargo takes a beta only where one is asked for by name, because it has others to choose from. A player has only the
/// one, so a beta fits wherever its release would, unless that release is the least that is asked for.
fn fits(version: &Version, asked: &VersionReq) -> bool {
    let release = Version { pre: Prerelease::EMPTY, ..version.clone() };
    let starts_at_release = |bound: &Comparator| {
        let number = Version::new(bound.major, bound.minor.unwrap_or(0), bound.patch.unwrap_or(0));
        !matches!(bound.op, Op::Less | Op::LessEq) && number.cmp_precedence(&release).is_eq()
    };
    asked.matches(version) || (asked.matches(&release) && !asked.comparators.iter().any(starts_at_release))
}
