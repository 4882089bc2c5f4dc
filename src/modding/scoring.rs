//! A ruleset's points as a player changes them, and the ordinary mod that says so.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Problem, Source};
use crate::content::disk::write_file;
use crate::content::{Content, read};
use crate::match3::{Points, Rule};
use crate::script::{Origin, Rulebook, ScriptFile, ScriptSet};

const HEADING: &str = "-- Written by the Scoring screen. Edit it by hand, and that screen leaves it alone.\n";

pub(crate) struct ScoringDraft {
    pub ruleset: String,
    /// All that scores in the ruleset, as it would without this mod.
    pub rules: Vec<Rule>,
    /// The points that the player has given, by id.
    pub points: BTreeMap<String, u32>,
    saved: BTreeMap<String, u32>,
    pub path: PathBuf,
    /// The scripts without this mod.
    pub usual: Arc<ScriptSet>,
}

impl ScoringDraft {
    /// Goes on from the file that the screen last saved for this ruleset, if there is one.
    pub(crate) fn open(ruleset: &str, mods: &Path, content: &Content) -> Result<Self, Problem> {
        let (path, saved) = file_to_write(ruleset, mods);
        let mut usual = ScriptSet::clone(&content.scripts);
        usual.files.retain(|file| Path::new(&*file.source.name) != path);
        let rules = content.rulebook.load_again(&usual).rules(ruleset)?;
        let rules: Vec<Rule> = rules.all().map(|(_, rule)| rule).filter(|rule| is_scored(rule)).cloned().collect();
        // An entry for what has since been removed would keep the whole file from loading.
        let mut points = saved.clone();
        points.retain(|id, _| rules.iter().any(|rule| *rule.id == **id));
        Ok(Self { ruleset: ruleset.into(), rules, points, saved, path, usual: usual.into() })
    }

    /// Raises a rule's points or, given -1, lowers them, by a step that grows with them.
    pub(crate) fn change(&mut self, id: &str, sign: i32) {
        let usual = self.rules.iter().find(|rule| *rule.id == *id).and_then(|rule| match rule.points.first()? {
            Points::Fixed(points) => Some(*points),
            Points::Scripted(_) => None,
        });
        let old = self.points.get(id).copied().or(usual).unwrap_or(0);
        let step = match old.saturating_add_signed(sign.min(0)) {
            0..20 => 1,
            20..100 => 5,
            large => 10_u32.pow(large.ilog10()) / 2,
        };
        let new = old.saturating_add_signed(sign * step as i32).min(Points::MOST);
        if Some(new) == usual {
            self.points.remove(id);
        } else {
            self.points.insert(id.into(), new);
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.points == self.saved
    }

    /// The mod.
    pub(crate) fn text(&self) -> String {
        write_points(&self.ruleset, &self.points)
    }

    /// Writes the mod. Its file may have been edited by hand since the screen was opened, so it is chosen again.
    pub(crate) fn write(&mut self) -> Result<(), Problem> {
        (self.path, _) = file_to_write(&self.ruleset, self.path.parent().unwrap_or(&self.path));
        write_file(&self.path, self.text())
    }

    /// The scripts with this mod as it now stands.
    pub(crate) fn scripts(&self) -> Arc<ScriptSet> {
        let name = self.path.to_string_lossy();
        let mut scripts = ScriptSet::clone(&self.usual);
        let source = Source::new(&name, &self.text());
        let origin = Origin::Mod(name.into());
        scripts.files.push(ScriptFile {
            source,
            origin,
            package: None,
            root: self.path.as_path().into(),
            is_helper: false,
        });
        scripts.into()
    }

    /// Whether the game now scores by these points. It does not if the mod is off, or a later one overrides it.
    pub(crate) fn is_in_force(&self, rulebook: &Rulebook) -> bool {
        let Ok(rules) = rulebook.rules(&self.ruleset) else { return false };
        let counted = |id: &str| rules[rules.find(id)?].points.first().copied();
        self.points.iter().all(|(id, &points)| counted(id) == Some(Points::Fixed(points)))
    }
}

pub(super) fn is_scored(rule: &Rule) -> bool {
    rule.in_play && rule.can_fire()
}

/// An id as the key of a Lua table.
pub(super) fn lua_key(id: &str) -> String {
    const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
    let is_name = id.starts_with(|first: char| first.is_ascii_alphabetic()) && !id.contains(':');
    if is_name && KEYWORDS.split(' ').all(|keyword| keyword != id) { id.into() } else { format!("[\"{id}\"]") }
}

fn write_points(ruleset: &str, points: &BTreeMap<String, u32>) -> String {
    let entries: String = points.iter().map(|(id, points)| format!("  {} = {points},\n", lua_key(id))).collect();
    format!("{HEADING}\npotager.scoring(\"{ruleset}\", {{\n{entries}}})\n")
}

/// The screen's file for a ruleset, and the points in it. One that a person has written or edited is passed over.
fn file_to_write(ruleset: &str, mods: &Path) -> (PathBuf, BTreeMap<String, u32>) {
    let stem = format!("scoring_{}", ruleset.replace(':', "_"));
    let mut number = 1;
    loop {
        let path = mods.join(if number == 1 { format!("{stem}.lua") } else { format!("{stem}_{number}.lua") });
        if let Some(saved) = points_saved_at(&path, ruleset) {
            return (path, saved);
        }
        number += 1;
    }
}

/// Empty if there is no file yet. None if the file is not the screen's to write over.
fn points_saved_at(path: &Path, ruleset: &str) -> Option<BTreeMap<String, u32>> {
    if path.symlink_metadata().is_err() {
        return Some(BTreeMap::new());
    }
    if !path.is_file() {
        return None;
    }
    read_points(ruleset, &read(path).ok()?.text)
}

/// None unless the text is exactly what these points are written as, so that nothing of a person's is written over.
fn read_points(ruleset: &str, text: &str) -> Option<BTreeMap<String, u32>> {
    let entry = |line: &str| {
        let (key, points) = line.strip_suffix(',')?.split_once(" = ")?;
        Some((key.trim_matches([' ', '[', '"', ']']).to_owned(), points.parse().ok()?))
    };
    let points = text.lines().filter_map(entry).collect();
    if write_points(ruleset, &points) == text { Some(points) } else { None }
}
