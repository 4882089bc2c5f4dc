//! Loaded scripts, from which the rules of any level are drawn.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::ScriptSet;
use super::archive::ArchivedScripts;
use super::guard::{Deadline, Guard};
use super::load::{GivenPoints, LinkedRule, LinkedRuleset, LinkedScripts, Loaded, LoadedFile, SoundBank, load};
use super::runtime::Runtime;
use crate::base::{Location, Namespace, Problem, did_you_mean, short_id};
use crate::match3::{Callback, Level, Relic, Role, Rule, RuleId, Rules, Ruleset};

/// One Lua state, and all that its scripts registered.
pub(crate) struct Rulebook {
    /// Errors, each of which dropped a file, and then warnings.
    pub problems: Vec<Problem>,
    /// A warning for each built-in that a package replaces.
    pub replacements: Vec<Problem>,
    pub files: Vec<LoadedFile>,
    pub sounds: Rc<SoundBank>,
    scripts: Arc<ScriptSet>,
    archived: OnceCell<ArchivedScripts>,
    linked: LinkedScripts,
    runtime: Rc<Runtime>,
}

impl Rulebook {
    pub(crate) fn load(scripts: &Arc<ScriptSet>) -> Self {
        let guard = Guard::new(scripts.engine);
        // Made first, so that a script that fills Lua's memory cannot prevent it.
        let mut runtime = Runtime::new(guard).expect("a new Lua state has room for the API");
        let Loaded { linked, sounds, callbacks, files, problems, replacements } = load(runtime.guard(), scripts);
        let sounds = Rc::new(sounds);
        runtime.open(callbacks, &linked, Rc::clone(&sounds), scripts);
        Self {
            problems,
            replacements,
            files,
            scripts: scripts.clone(),
            archived: OnceCell::new(),
            sounds,
            linked,
            runtime: Rc::new(runtime),
        }
    }

    /// Some of the same scripts, or all, in a new Lua state.
    pub(crate) fn load_again(&self, scripts: &ScriptSet) -> Self {
        let _no_deadline = Deadline::lifted();
        Self::load(&Arc::new(self.without_failures(scripts)))
    }

    /// Files that failed here are set not to run: that may take seconds, or go otherwise on another machine.
    pub(crate) fn without_failures(&self, scripts: &ScriptSet) -> ScriptSet {
        let mut scripts = scripts.clone();
        for dropped in self.files.iter().filter(|loaded| loaded.is_dropped) {
            for file in scripts.files.iter_mut().filter(|file| file.source.name == dropped.name) {
                file.is_helper = true;
            }
        }
        scripts
    }

    /// Its scripts, as a replay keeps them.
    pub(crate) fn archived(&self) -> &ArchivedScripts {
        self.archived.get_or_init(|| ArchivedScripts::new(&self.without_failures(&self.scripts)))
    }

    /// In the order of their ids.
    pub(crate) fn rulesets(&self) -> impl Iterator<Item = &Ruleset> {
        self.linked.rulesets.iter().map(|linked_ruleset| &linked_ruleset.ruleset)
    }

    pub(crate) fn rules(&self, ruleset: &str) -> Result<Rules, Problem> {
        Ok(self.build_rules(self.linked_ruleset(ruleset)?, &Level::default()))
    }

    /// The rules of each ruleset, in the order of their ids.
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = Rules> {
        self.linked.rulesets.iter().map(|linked_ruleset| self.build_rules(linked_ruleset, &Level::default()))
    }

    pub(crate) fn rules_for(&self, level: &Level) -> Result<Rules, Problem> {
        Ok(self.build_rules(self.linked_ruleset(&level.rules)?, level))
    }

    /// Every kind and rule, with none in play: enough to read a level or a board by.
    pub(crate) fn definitions(&self) -> Rules {
        self.with_rules(Ruleset::default(), self.linked.entries.iter().map(|entry| entry.rule.clone()).collect())
    }

    /// The same as a package's own files see them: with its short ids, and with the marks that it asked for.
    pub(crate) fn definitions_in(&self, package: Option<&str>) -> Rules {
        let mut rules: Vec<Rule> = self.linked.entries.iter().map(|entry| entry.rule.clone()).collect();
        let namespace = Namespace(package);
        let is_in_package = |rule: &Rule| package.is_some() && Namespace::of(&rule.id) == namespace;
        for (number, entry) in self.linked.entries.iter().enumerate().filter(|(_, entry)| is_in_package(&entry.rule)) {
            let Some(wanted) = entry.refused_mark else { continue };
            let Some(&mut spare) = mark_of(&mut rules[number]) else { continue };
            let is_rival =
                |rule: &&mut Rule| rule.tile().is_some() == entry.rule.tile().is_some() && !is_in_package(rule);
            let mut rival_marks = rules.iter_mut().filter(is_rival).filter_map(mark_of);
            let Some(rival_mark) = rival_marks.find(|mark| **mark == wanted) else { continue };
            *rival_mark = spare;
            if let Some(mark) = mark_of(&mut rules[number]) {
                *mark = wanted;
            }
        }
        let mut rules = self.with_rules(Ruleset::default(), rules);
        rules.package = package.map(Into::into);
        rules
    }

    /// Where a function starts, and its lines.
    pub(crate) fn definition_of(&self, callback: Callback) -> (Location, Vec<String>) {
        self.runtime.definition_of(callback)
    }

    /// Every function, and whether it came with the game.
    pub(crate) fn callbacks(&self) -> impl Iterator<Item = (Callback, bool)> {
        self.runtime.callbacks()
    }

    /// The latest lines that scripts printed since this was last asked.
    pub(crate) fn take_printed(&self) -> Vec<String> {
        self.runtime.guard().take_printed()
    }

    /// Whether any mod's script has that word in it.
    pub(crate) fn is_named_by_a_mod(&self, word: &str) -> bool {
        self.scripts.files.iter().any(|file| !file.is_built_in() && file.source.text.contains(word))
    }

    /// Warnings about what scripts have done in play since this was last asked, one for each line.
    pub(crate) fn take_warnings(&self) -> Vec<Problem> {
        self.runtime.take_warnings()
    }

    /// The end of a message about an id that nothing registers: the error that kept out the script which seems to
    /// define it or, if there is none, the nearest of the `valid` ids.
    pub(crate) fn why_unknown(&self, id: &str, valid: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let short = short_id(id);
        let defines = |text: &str| {
            let values = text.split("id").skip(1).filter_map(|rest| rest.trim_start().strip_prefix('='));
            values.filter_map(|value| value.split(['"', '\'']).nth(1)).any(|value| value == short)
        };
        let error_in = |name: &Arc<str>| {
            let mut errors = self.problems.iter().filter(|problem| problem.is_error);
            errors.find(|error| error.place.as_ref().is_some_and(|place| place.file == *name))
        };
        for file in &self.scripts.files {
            if let Some(error) = error_in(&file.source.name)
                && defines(&file.source.text)
            {
                return format!(", because its script has an error: {error}");
            }
        }
        did_you_mean(id, valid)
    }

    fn linked_ruleset(&self, id: &str) -> Result<&LinkedRuleset, Problem> {
        self.linked
            .rulesets
            .iter()
            .find(|linked_ruleset| linked_ruleset.ruleset.id.eq_ignore_ascii_case(id))
            .ok_or_else(|| {
                let why = self.why_unknown(id, self.rulesets().map(|ruleset| &ruleset.id));
                Problem::new(format!("there is no ruleset `{id}`{why}"))
            })
    }

    fn build_rules(&self, linked_ruleset: &LinkedRuleset, level: &Level) -> Rules {
        let LinkedRuleset { ruleset, lineage } = linked_ruleset;
        let relic = |id: &str| self.definition(id)?.relic();
        let held: Vec<&Relic> = level.inventory.relics.iter().rev().filter_map(|id| relic(id)).collect();
        let gifts: BTreeSet<&String> =
            self.linked.entries.iter().flat_map(|entry| entry.with.iter().chain(entry.rule.gifts())).collect();
        // The level has the last word, then the latest relic, then the ruleset, then those that it extends.
        let mut lists = vec![(&level.with, &level.without)];
        lists.extend(held.iter().map(|relic| (&relic.with, &relic.without)));
        lists.extend(lineage.iter().map(|ancestor| (&ancestor.with, &ancestor.without)));

        let mut rules = Vec::new();
        for entry in &self.linked.entries {
            let id = entry.rule.id.to_string();
            let last_word = lists.iter().find(|(with, without)| with.contains(&id) || without.contains(&id));
            let is_added = level.with.contains(&id) || held.iter().any(|relic| relic.with.contains(&id));
            let is_beyond_level = level.only.as_ref().is_some_and(|only| !only.contains(&id) && !is_added);
            let is_barred = is_beyond_level || last_word.is_some_and(|(_, without)| without.contains(&id));
            let is_listed = match &entry.rulesets {
                Some(ids) => lineage.iter().any(|ancestor| ids.contains(&ancestor.id)),
                None => !gifts.contains(&id),
            };
            let points = self.points_of(entry, linked_ruleset);
            rules.push(Rule {
                in_play: !is_barred && (is_listed || last_word.is_some()),
                effect: if is_barred { None } else { entry.rule.effect },
                points: points.iter().map(|given| given.points).collect(),
                is_scored_by_mod: points.first().is_some_and(|given| given.is_by_mod),
                ..entry.rule.clone()
            });
        }
        let is_left_out = |id: &str| {
            let is_in = |list: &[String]| list.iter().any(|listed| listed == id);
            let last_word = lists.iter().find(|(with, without)| is_in(with) || is_in(without));
            last_word.is_some_and(|(_, without)| is_in(without))
        };
        self.bring_companions(&mut rules, is_left_out);
        self.hand_over(&level.inventory.relics, &mut rules);
        self.with_rules(level.ruleset_changes.applied_to(ruleset), rules)
    }

    /// Puts in play what the `with` and the `cost` of each rule in play name, and what theirs name in turn.
    fn bring_companions(&self, rules: &mut [Rule], is_left_out: impl Fn(&str) -> bool) {
        let entries = &self.linked.entries;
        let mut pending: Vec<usize> = (0..rules.len()).filter(|&number| rules[number].in_play).collect();
        while let Some(number) = pending.pop() {
            let LinkedRule { with, rule, .. } = &entries[number];
            let named = with.iter().filter_map(|id| self.number_of(id));
            for companion in named.chain(rule.cost.iter().map(|&(counter, _)| usize::from(counter.0))) {
                if !rules[companion].in_play && !is_left_out(&rules[companion].id) {
                    rules[companion].in_play = true;
                    rules[companion].owner = Some(RuleId(number as u16));
                    rules[companion].effect = entries[companion].rule.effect;
                    pending.push(companion);
                }
            }
        }
    }

    /// Marks those relics as held, and as the owners of what they bring.
    fn hand_over(&self, relics: &[String], rules: &mut [Rule]) {
        for number in relics.iter().filter_map(|id| self.number_of(id)) {
            let Role::Relic(relic) = &mut rules[number].role else { continue };
            relic.is_held = true;
            for gift in self.linked.entries[number].rule.gifts().iter().filter_map(|id| self.number_of(id)) {
                rules[gift].owner = Some(RuleId(number as u16));
            }
        }
    }

    pub(crate) fn definition(&self, id: &str) -> Option<&Rule> {
        Some(&self.linked.entries[self.number_of(id)?].rule)
    }

    fn number_of(&self, id: &str) -> Option<usize> {
        self.linked.entries.binary_search_by(|entry| (*entry.rule.id).cmp(id)).ok()
    }

    /// The first counts: what mods gave before what is built in, and of each, a scoring before the definition.
    fn points_of(&self, entry: &LinkedRule, ruleset: &LinkedRuleset) -> Vec<GivenPoints> {
        let mut given = Vec::new();
        for ancestor in &ruleset.lineage {
            if let Some(scored) = self.linked.scores.get(&(ancestor.id.clone(), entry.rule.id.to_string())) {
                given.extend_from_slice(scored);
            }
        }
        given.extend_from_slice(&entry.points);
        given.sort_by_key(|given| !given.is_by_mod);
        given
    }

    fn with_rules(&self, ruleset: Ruleset, rules: Vec<Rule>) -> Rules {
        Rules::new(ruleset, self.linked.kinds.clone(), rules, self.runtime.clone(), self.scripts.engine)
    }
}

fn mark_of(rule: &mut Rule) -> Option<&mut char> {
    match &mut rule.role {
        Role::Special(special) => Some(&mut special.mark),
        Role::Tile(tile) => Some(&mut tile.mark),
        _ => None,
    }
}
