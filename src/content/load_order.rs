//! The order in which mods load, and which of them cannot.

use std::collections::{HashMap, HashSet};

use semver::VersionReq;

use super::found::FoundMod;
use super::toml_file::place_of;
use crate::base::Problem;

/// Far more than any real chain of mods, and far less than the stack holds.
const LONGEST_CHAIN: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Loaded,
    LeftOut,
}

struct Sorter<'a> {
    mods: &'a [FoundMod],
    /// For each id, the mod that answers to it.
    by_id: HashMap<&'a str, usize>,
    states: Vec<State>,
    /// The mods that are being placed, each for the sake of the one before.
    chain: Vec<usize>,
    order: Vec<usize>,
    problems: &'a mut Vec<Problem>,
}

/// The numbers of the mods that load: in the order given, except that each comes after those it needs or wants.
pub(super) fn load_order(mods: &[FoundMod], problems: &mut Vec<Problem>) -> Vec<usize> {
    let state = |found: &FoundMod| if found.info.is_on && !found.is_broken { State::Waiting } else { State::LeftOut };
    let mut states: Vec<State> = mods.iter().map(state).collect();
    let by_id = choose_among_namesakes(mods, &mut states, problems);
    let mut sorter = Sorter { mods, by_id, states, chain: Vec::new(), order: Vec::new(), problems };
    (0..mods.len()).for_each(|number| sorter.place(number));
    sorter.order
}

/// Of packages with one id, the one on the command line loads, or else a player's, or else the newest.
fn choose_among_namesakes<'a>(
    mods: &'a [FoundMod],
    states: &mut [State],
    problems: &mut Vec<Problem>,
) -> HashMap<&'a str, usize> {
    let rank = |number: usize| {
        let FoundMod { info, is_built_in, .. } = &mods[number];
        (info.is_on, info.manifest.is_some(), info.is_on_command_line, !is_built_in, info.version())
    };
    let mut by_id = HashMap::<&str, usize>::new();
    for (number, found) in mods.iter().enumerate().filter(|(_, found)| !found.info.id.is_empty()) {
        let best = by_id.entry(&found.info.id).or_insert(number);
        let loser = if rank(number) > rank(*best) { std::mem::replace(best, number) } else { number };
        let winner = &mods[*best].info;
        let other = &mods[loser];
        if loser != *best && other.info.manifest.is_some() {
            states[loser] = State::LeftOut;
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
        if self.states[number] != State::Waiting {
            return;
        }
        let found = &self.mods[number];
        self.chain.push(number);
        let mut unmet = Vec::new();
        if let Some(manifest) = &found.info.manifest {
            unmet.extend(manifest.needs.iter().filter_map(|(id, versions)| Some((id, self.need(id, versions).err()?))));
            for wanted in manifest.wants.iter().filter_map(|id| self.by_id.get(&**id).copied()).collect::<Vec<_>>() {
                if self.chain.len() < LONGEST_CHAIN && !self.needs_the_chain(wanted) {
                    self.place(wanted);
                }
            }
        }
        self.chain.pop();
        self.states[number] = if unmet.is_empty() { State::Loaded } else { State::LeftOut };
        self.order.extend(unmet.is_empty().then_some(number));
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
        Err(match needed.version() {
            _ if !needed.is_on => format!("needs `{id}`, which is switched off; run `potager mods enable {id}`"),
            _ if self.states[number] != State::Loaded => format!("needs `{id}`, which is left out; mend that first"),
            Some(version) if !versions.matches(version) => {
                format!("needs `{id}` {versions}, but {version} is installed; install a version that fits")
            }
            None if *versions != VersionReq::STAR => {
                format!("needs `{id}` {versions}, but that mod has no version; give it a mod.toml, or ask for \"*\"")
            }
            _ => return Ok(()),
        })
    }

    /// Whether a mod cannot load until one of those being placed has. A wish for it then goes unmet.
    fn needs_the_chain(&self, number: usize) -> bool {
        let mut pending = vec![number];
        let mut reached = HashSet::from([number]);
        while let Some(next) = pending.pop() {
            let needs = self.mods[next].info.manifest.iter().flat_map(|manifest| manifest.needs.keys());
            let needs = needs.filter_map(|id| self.by_id.get(&**id).copied());
            pending.extend(needs.filter(|&need| self.states[need] == State::Waiting && reached.insert(need)));
        }
        self.chain.iter().any(|waiting| reached.contains(waiting))
    }
}
