//! A ruleset's points as a player changes them, and the ordinary mod that says so.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::worth::Worth;
use crate::base::{Problem, Source};
use crate::content::disk::{is_taken, write_file};
use crate::content::{Content, read};
use crate::match3::{Level, Points, Rule, Rules};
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
    usual_rules: Rules,
    /// The ruleset's first, whose size and kinds decide what a blast is worth.
    level: Arc<Level>,
    /// By id, for the rules that have been changed: what each earns without this mod, if that could be found out.
    worths: BTreeMap<String, Option<Worth>>,
}

impl ScoringDraft {
    /// Goes on from the file that the screen last saved for this ruleset, if there is one.
    pub(crate) fn open(ruleset: &str, mods: &Path, content: &Content) -> Result<Self, Problem> {
        let (path, saved) = file_to_write(ruleset, mods);
        let mut usual = ScriptSet::clone(&content.scripts);
        usual.files.retain(|file| Path::new(&*file.source.name) != path);
        let usual_rules = content.rulebook.load_again(&usual).rules(ruleset)?;
        let rules: Vec<Rule> =
            usual_rules.all().map(|(_, rule)| rule).filter(|rule| is_scored(rule)).cloned().collect();
        // An entry for what has since been removed would keep the whole file from loading.
        let mut points = saved.clone();
        points.retain(|id, _| rules.iter().any(|rule| *rule.id == **id));
        Ok(Self {
            ruleset: ruleset.into(),
            rules,
            points,
            saved,
            path,
            usual: usual.into(),
            usual_rules,
            level: first_level(ruleset, content),
            worths: BTreeMap::new(),
        })
    }

    /// Raises a rule's points or, given -1, lowers them, by a step that grows with them. Where they vary, a step up
    /// starts from the most that it earns and a step down from the least, so that no firing goes the other way.
    ///
    /// Returns false, and changes nothing, if there is no telling what the rule is worth.
    pub(crate) fn change(&mut self, id: &str, sign: i32) -> bool {
        let rules = &self.usual_rules;
        let usual = *self.worths.entry(id.into()).or_insert_with(|| Worth::of(rules.find(id)?, rules, &self.level));
        let old = match (self.points.get(id), usual) {
            (Some(&points), _) => points,
            (None, Some(worth)) if sign < 0 => worth.least,
            (None, Some(worth)) => worth.most,
            (None, None) => return false,
        };
        let step = match old.saturating_add_signed(sign.min(0)) {
            0..20 => 1,
            20..100 => 5,
            large => 10_u32.pow(large.ilog10()) / 2,
        };
        let new = old.saturating_add_signed(sign * step as i32).min(Points::MOST);
        if usual == Some(Worth::exactly(new)) {
            self.points.remove(id);
        } else {
            self.points.insert(id.into(), new);
        }
        true
    }

    /// What a rule earns without this mod. It is known once the rule has been changed.
    pub(crate) fn usual_worth(&self, id: &str) -> Option<Worth> {
        *self.worths.get(id)?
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

fn first_level(ruleset: &str, content: &Content) -> Arc<Level> {
    for file in content.campaigns.iter().flat_map(|campaign| &campaign.levels) {
        if let Some(level) = file.match3()
            && level.rules == ruleset
            && !level.is_lesson()
        {
            return Arc::clone(level);
        }
    }
    Arc::new(Level { kinds: Level::default_kinds(), ..Level::default() })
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
    if !is_taken(path) {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(ruleset: &str, script: &str) -> ScoringDraft {
        ScoringDraft::open(ruleset, Path::new("no such folder"), &Content::with_mods(&[("a.lua", script)])).unwrap()
    }

    /// The points after one step down from the usual ones, and after one step up.
    fn steps(draft: &mut ScoringDraft, id: &str) -> [u32; 2] {
        [-1, 1].map(|sign| {
            assert!(draft.change(id, sign), "{id}");
            draft.points.remove(id).unwrap()
        })
    }

    #[test]
    fn a_step_starts_from_what_a_rule_earns() {
        let mut farm = draft("farm", "");
        assert_eq!(steps(&mut farm, "cross"), [11, 17]);
        assert_eq!(steps(&mut farm, "line3"), [2, 4]);
        assert_eq!(steps(&mut farm, "line4"), [7, 9]);
        // By default each item is a point, and a rocket takes a row of 45.
        let mut extended = draft("extended", "");
        assert_eq!(steps(&mut extended, "line3"), [2, 4]);
        assert_eq!(steps(&mut extended, "rocket_h"), [40, 50]);
        // No figure is in play here to set a special off.
        assert!(steps(&mut draft("arcade:tapping", ""), "pod")[1] > 5);
    }

    #[test]
    fn a_step_back_to_the_one_usual_number_is_no_change() {
        let mut ece = draft("ece", "");
        assert!(ece.change("line3", 1) && ece.change("line3", -1) && ece.is_saved());
    }

    #[test]
    fn neither_an_adjustment_nor_a_condition_hides_what_a_formula_gives() {
        let script = "potager.adjust { id = 'double', points = function(points) return 2 * points end }
            potager.figure { id = 'late', shape = 'x x . x', points = function(match) return 5 * match.size end,
                when = function(board) return board.turn > 9 end }";
        let mut farm = draft("farm", script);
        assert_eq!(steps(&mut farm, "cross"), [11, 17]);
        assert_eq!(steps(&mut farm, "late"), [14, 16]);
    }

    #[test]
    fn every_built_in_rule_has_a_worth() {
        let content = Content::built_in();
        for ruleset in content.rulebook.rulesets() {
            let mut draft = ScoringDraft::open(&ruleset.id, Path::new("no such folder"), &content).unwrap();
            for rule in draft.rules.clone() {
                assert!(draft.change(&rule.id, 1), "{}", rule.id);
                let worth = draft.usual_worth(&rule.id).unwrap();
                assert!(worth.most > 0 || rule.figure().is_none(), "{} in {}", rule.id, ruleset.id);
            }
        }
    }
}
