//! A ruleset's points as a player changes them, and the ordinary mod that says so.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Problem, Source};
use crate::content::disk::{is_taken, write_file};
use crate::content::{Content, read};
use crate::match3::{Callback, Points, Rule};
use crate::script::{Origin, Rulebook, ScriptFile, ScriptSet};

const HEADING: &str = "-- Written by the Scoring screen. Edit it by hand, and that screen leaves it alone.\n";

/// What the player has made of one rule's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointsChange {
    Fixed(u32),
    /// In hundredths. Points that vary are scaled, so that they still do.
    Scaled(u32),
}

impl fmt::Display for PointsChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Fixed(points) => write!(f, "{points}"),
            Self::Scaled(hundredths) => write!(f, "{{ times = {} }}", f64::from(hundredths) / 100.0),
        }
    }
}

impl PointsChange {
    fn read(text: &str) -> Option<Self> {
        match text.strip_prefix("{ times = ").and_then(|rest| rest.strip_suffix(" }")) {
            Some(times) => Some(Self::Scaled((times.parse::<f64>().ok()? * 100.0).round() as u32)),
            None => text.parse().ok().map(Self::Fixed),
        }
    }

    /// One step up or, given -1, down. Steps grow with the number.
    fn stepped(self, sign: i32) -> Self {
        const MOST_SCALE: u32 = 100_000;
        let (Self::Fixed(old) | Self::Scaled(old)) = self;
        let step = match (self, old.saturating_add_signed(sign.min(0))) {
            (Self::Fixed(_), 0..20) => 1,
            (Self::Fixed(_), 20..100) => 5,
            (Self::Scaled(_), 0..200) => 25,
            (_, large) => 10_i32.pow(large.ilog10()) / 2,
        };
        let new = old.saturating_add_signed(sign * step);
        match self {
            Self::Fixed(_) => Self::Fixed(new.min(Points::MOST)),
            Self::Scaled(_) => Self::Scaled(new.min(MOST_SCALE)),
        }
    }
}

pub(crate) struct ScoringDraft {
    pub ruleset: String,
    /// All that scores in the ruleset, as it would without this mod.
    pub rules: Vec<Rule>,
    /// The points that the player has given, by id.
    pub points: BTreeMap<String, PointsChange>,
    saved: BTreeMap<String, PointsChange>,
    pub path: PathBuf,
    /// The scripts without this mod.
    pub usual: Arc<ScriptSet>,
    /// By id, for the rules whose points are a function: what it works out.
    pub formulas: BTreeMap<String, String>,
}

impl ScoringDraft {
    /// Goes on from the file that the screen last saved for this ruleset, if there is one.
    pub(crate) fn open(ruleset: &str, mods: &Path, content: &Content) -> Result<Self, Problem> {
        let (path, saved) = file_to_write(ruleset, mods);
        let mut usual = ScriptSet::clone(&content.scripts);
        usual.files.retain(|file| Path::new(&*file.source.name) != path);
        let usual_rulebook = content.rulebook.load_again(&usual);
        let usual_rules = usual_rulebook.rules(ruleset)?;
        let rules: Vec<Rule> =
            usual_rules.all().map(|(_, rule)| rule).filter(|rule| is_scored(rule)).cloned().collect();
        // An entry for what has since been removed would keep the whole file from loading.
        let mut points = saved.clone();
        points.retain(|id, _| rules.iter().any(|rule| *rule.id == **id));
        let mut formulas = BTreeMap::new();
        for rule in &rules {
            if let Some(Points::Scripted(callback)) = rule.unscaled_points()
                && let Some(body) = function_body(callback, &usual_rulebook)
            {
                formulas.insert(rule.id.to_string(), formula(&body));
            }
        }
        Ok(Self { ruleset: ruleset.into(), rules, points, saved, path, usual: usual.into(), formulas })
    }

    /// Raises a rule's points or, given -1, lowers them.
    pub(crate) fn change(&mut self, id: &str, sign: i32) {
        let usual = match self.rules.iter().find(|rule| *rule.id == *id).map(|rule| (rule, rule.points.first())) {
            Some((_, Some(&Points::Fixed(points)))) => PointsChange::Fixed(points),
            // It takes no item, so there is nothing to scale.
            Some((rule, None)) if rule.tile().is_some() && rule.effect.is_none() => PointsChange::Fixed(0),
            _ => PointsChange::Scaled(100),
        };
        let new = self.points.get(id).unwrap_or(&usual).stepped(sign);
        if new == usual {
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
        self.points.iter().all(|(id, &change)| match change {
            PointsChange::Fixed(points) => counted(id) == Some(Points::Fixed(points)),
            PointsChange::Scaled(hundredths) => counted(id) == Some(Points::Scaled(f64::from(hundredths) / 100.0)),
        })
    }
}

/// A function's code on one line, from the bracket that opens its parameters up to its `end`.
pub(super) fn function_body(callback: Callback, rulebook: &Rulebook) -> Option<String> {
    let (_, lines) = rulebook.definition_of(callback);
    let code: Vec<&str> = lines.iter().map(|line| line.split("--").next().unwrap_or_default().trim()).collect();
    let code = code.join(" ");
    let keyword = code.find("function")?;
    let bracket = keyword + code[keyword..].find('(')?;
    code.get(bracket..code.rfind("end")?).map(str::to_owned)
}

/// `(match) return match.size * 2 ` is `size × 2`.
fn formula(body: &str) -> String {
    let (parameters, code) = body.split_once(')').unwrap_or_default();
    let event = parameters.trim_start_matches('(').split(',').next().unwrap_or_default().trim();
    let code = code.trim();
    let code = code.strip_prefix("return ").unwrap_or(code).replace('*', "×");
    if event.is_empty() { code } else { code.replace(&format!("{event}."), "") }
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

fn write_points(ruleset: &str, points: &BTreeMap<String, PointsChange>) -> String {
    let entries: String = points.iter().map(|(id, points)| format!("  {} = {points},\n", lua_key(id))).collect();
    format!("{HEADING}\npotager.scoring(\"{ruleset}\", {{\n{entries}}})\n")
}

/// The screen's file for a ruleset, and the points in it. One that a person has written or edited is passed over.
fn file_to_write(ruleset: &str, mods: &Path) -> (PathBuf, BTreeMap<String, PointsChange>) {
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
fn points_saved_at(path: &Path, ruleset: &str) -> Option<BTreeMap<String, PointsChange>> {
    if !is_taken(path) {
        return Some(BTreeMap::new());
    }
    if !path.is_file() {
        return None;
    }
    read_points(ruleset, &read(path).ok()?.text)
}

/// None unless the text is exactly what these points are written as, so that nothing of a person's is written over.
fn read_points(ruleset: &str, text: &str) -> Option<BTreeMap<String, PointsChange>> {
    let entry = |line: &str| {
        let (key, points) = line.strip_suffix(',')?.split_once(" = ")?;
        Some((key.trim_matches([' ', '[', '"', ']']).to_owned(), PointsChange::read(points)?))
    };
    let points = text.lines().filter_map(entry).collect();
    if write_points(ruleset, &points) == text { Some(points) } else { None }
}

#[cfg(test)]
mod tests {
    use super::PointsChange::{Fixed, Scaled};
    use super::*;

    fn draft(ruleset: &str, script: &str) -> ScoringDraft {
        ScoringDraft::open(ruleset, Path::new("no such folder"), &Content::with_mods(&[("a.lua", script)])).unwrap()
    }

    /// The points after one step down from the usual ones, and after one step up.
    fn steps(draft: &mut ScoringDraft, id: &str) -> [PointsChange; 2] {
        [-1, 1].map(|sign| {
            draft.change(id, sign);
            draft.points.remove(id).unwrap()
        })
    }

    #[test]
    fn a_number_goes_up_and_down_by_steps() {
        let mut farm = draft("farm", "");
        assert_eq!(steps(&mut farm, "line3"), [Fixed(2), Fixed(4)]);
        assert_eq!(steps(&mut farm, "line4"), [Fixed(7), Fixed(9)]);
    }

    #[test]
    fn points_that_vary_are_scaled_and_so_still_vary() {
        assert_eq!(steps(&mut draft("farm", ""), "cross"), [Scaled(75), Scaled(125)]);
        // By default each item is a point.
        assert_eq!(steps(&mut draft("extended", ""), "rocket_h"), [Scaled(75), Scaled(125)]);
    }

    #[test]
    fn a_step_back_to_the_usual_points_is_no_change() {
        for (ruleset, id) in [("ece", "line3"), ("farm", "line3"), ("farm", "cross")] {
            let mut draft = draft(ruleset, "");
            draft.change(id, 1);
            assert!(!draft.is_saved());
            draft.change(id, -1);
            assert!(draft.is_saved(), "{id} in {ruleset}");
        }
    }

    #[test]
    fn a_formula_is_shown_as_it_was_written() {
        let script = "potager.figure { id = 'late', shape = 'x x . x',
            points = function(match) return 5 * match.size end }";
        let farm = draft("farm", script);
        assert_eq!(farm.formulas["cross"], "(width + height) × 2");
        assert_eq!(farm.formulas["late"], "5 × size");
        assert!(!farm.formulas.contains_key("line3"));
    }

    #[test]
    fn a_change_to_every_built_in_rule_loads_and_reads_back() {
        let content = Content::built_in();
        for ruleset in content.rulebook.rulesets() {
            let mut draft = ScoringDraft::open(&ruleset.id, Path::new("no such folder"), &content).unwrap();
            for rule in draft.rules.clone() {
                draft.change(&rule.id, 1);
            }
            assert!(draft.is_in_force(&content.rulebook.load_again(&draft.scripts())), "{}", ruleset.id);
            assert_eq!(read_points(&ruleset.id, &draft.text()), Some(draft.points));
        }
    }
}
