//! Starts, saves and plays a level, and goes on without any script that fails.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::feats::Feats;
use super::recording::{Recording, RuleChange};
use crate::base::{Lang, Problem};
use crate::bot::{self, Bot, Shopper, Stats, StatsCollector};
use crate::content::Content;
use crate::match3::{
    DisabledRule, EventLog, Game, Level, OpeningError, RuleId, Rules, ScriptFailure, Snapshot, StockChange, Turn,
    TurnError,
};
use crate::script::{Deadline, is_interrupted};

/// A shop that pays back what it takes could keep a bot for ever.
const MOST_CHOICES_IN_SHOPS: u32 = 100;

pub(crate) struct Session {
    content: Rc<Content>,
    pub(super) game: Game,
    rules: Rules,
    /// The same rules in a Lua state of their own, loaded at the first need.
    preview_rules: OnceCell<Option<Rules>>,
    pub(super) recording: Recording,
    feats: Feats,
    /// The failures that the player has yet to be told of.
    failures: Vec<ScriptFailure>,
    /// The number of turns played when the player was last told that no hint is left.
    pub(super) warned_at: Option<usize>,
}

/// What a save holds of a level in progress.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedSession {
    pub game: Snapshot,
    pub recording: Recording,
    #[serde(default, skip_serializing_if = "Feats::is_empty")]
    feats: Feats,
}

impl Session {
    /// Deals a level, without whatever fails in its opening. Returns what the opening did too.
    pub(crate) fn start(level: &Arc<Level>, seed: u64, content: &Rc<Content>) -> Result<(Self, EventLog), Problem> {
        Self::start_without(Vec::new(), level, seed, content)
    }

    pub(super) fn start_without(
        mut disabled: Vec<DisabledRule>,
        level: &Arc<Level>,
        seed: u64,
        content: &Rc<Content>,
    ) -> Result<(Self, EventLog), Problem> {
        let content = content.for_level(level);
        let mut rules = without(&disabled, content.rulebook.rules_for(level)?);
        let mut recovery = Recovery::default();
        let (game, opening) = loop {
            match Game::start(level, &rules, seed) {
                Err(OpeningError::Script(failure)) => {
                    let culprits = recovery.culprits(failure, &rules)?;
                    rules.disable(&culprits);
                    disabled.extend(culprits);
                }
                opened => break opened?,
            }
        };
        let recording = Recording::new(&game, disabled, seed, content.rulebook.archived());
        let session = Self::new(game, rules, recording, content);
        Ok((Self { failures: recovery.failures, ..session }, opening))
    }

    /// Goes on from a [`SavedSession`], as JSON. Under other scripts, what had failed gets another chance.
    pub(crate) fn resume(saved: &Value, content: &Rc<Content>) -> Result<Self, Problem> {
        let SavedSession { game, mut recording, feats } =
            SavedSession::deserialize(saved).map_err(|error| Problem::new(error.to_string()))?;
        let content = content.for_level(&game.level);
        let scripts = content.rulebook.archived();
        if recording.current_scripts() != scripts.hash {
            return Ok(Self { feats, ..Self::under_new_scripts(&game, recording, content)? });
        }
        recording.archive.add(scripts);
        let rules = without(&recording.disabled_rules(), content.rulebook.rules_for(&game.level)?);
        Ok(Self { feats, ..Self::new(Game::restore(&game, &rules)?, rules, recording, content) })
    }

    /// Goes on under scripts that have been loaded again. What had failed gets another chance.
    pub(crate) fn reload(&mut self, content: &Rc<Content>) -> Result<(), Problem> {
        let content = content.for_level(self.game.level());
        let reloaded = Self::under_new_scripts(&self.snapshot(), self.recording.clone(), content)?;
        *self = Self { feats: self.feats.clone(), ..reloaded };
        Ok(())
    }

    pub(crate) fn change_stock(&mut self, change: StockChange) -> Result<(), Problem> {
        let mut snapshot = self.snapshot();
        snapshot.change_stock(&change);
        let rules = without(&self.recording.disabled_rules(), self.content.rulebook.rules_for(&snapshot.level)?);
        self.game = Game::restore(&snapshot, &rules)?;
        self.rules = rules;
        self.preview_rules.take();
        self.recording.push_change(RuleChange::Stock(change), &self.game);
        Ok(())
    }

    fn under_new_scripts(snapshot: &Snapshot, mut recording: Recording, content: Rc<Content>) -> Result<Self, Problem> {
        let rules = content.rulebook.rules_for(&snapshot.level)?;
        let game = Game::restore(snapshot, &rules)?;
        let scripts = content.rulebook.archived();
        recording.archive.add(scripts);
        recording.push_change(RuleChange::Scripts(scripts.hash.clone()), &game);
        Ok(Self::new(game, rules, recording, content))
    }

    fn new(game: Game, rules: Rules, recording: Recording, content: Rc<Content>) -> Self {
        Self {
            content,
            game,
            rules,
            preview_rules: OnceCell::new(),
            recording,
            feats: Feats::default(),
            failures: Vec::new(),
            warned_at: None,
        }
    }

    /// It shares the recorded turns, and so costs the same however many there are.
    pub(crate) fn saved(&self) -> SavedSession {
        SavedSession { game: self.snapshot(), recording: self.recording.clone(), feats: self.feats.clone() }
    }

    /// As a save's file holds it.
    #[cfg(test)]
    pub(crate) fn save(&self) -> Value {
        serde_json::to_value(self.saved()).unwrap()
    }

    /// The hashes of the scripts that a level has been played with, from a [`SavedSession`] as JSON.
    pub(crate) fn script_hashes(saved: &Value) -> Vec<String> {
        match Recording::deserialize(&saved["recording"]) {
            Ok(recording) => recording.script_hashes(),
            Err(_) => Vec::new(),
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.game.snapshot(&self.rules)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(crate) fn feats(&self) -> &Feats {
        &self.feats
    }

    /// Another level as it would open, with what the player now holds. It is for a look only.
    pub(crate) fn open_next(&self, level: &Level) -> Result<Game, Problem> {
        let _deadline = Deadline::within(bot::HINT_TIME);
        let mut level = level.clone();
        level.carry_in(self.game.inventory(&self.rules));
        let rules = self.content.preview_rulebook().rules_for(&level)?;
        Ok(Game::start(&Arc::new(level), &rules, 1)?.0)
    }

    /// The rules for hints, previews and bots, whose imagined turns must not touch a script's variables.
    pub(crate) fn preview_rules(&self) -> Option<&Rules> {
        self.preview_rules.get_or_init(|| self.load_preview_rules().ok()).as_ref()
    }

    /// A rule's description as the game now stands or, if its function fails, that error.
    pub(crate) fn about(&self, rule: RuleId, lang: Lang) -> String {
        let _deadline = Deadline::within(bot::HINT_TIME);
        let rules = if self.rules[rule].scripted_about.is_some() { self.preview_rules() } else { None };
        match self.game.about(rule, rules.unwrap_or(&self.rules)) {
            Ok(about) => about.get(lang).to_owned(),
            Err(failure) => failure.problem.to_string(),
        }
    }

    fn load_preview_rules(&self) -> Result<Rules, Problem> {
        let rules = self.content.preview_rulebook().rules_for(self.game.level())?;
        Ok(without(&self.recording.disabled_rules(), rules))
    }

    pub(crate) fn has_loaded_preview_rules(&self) -> bool {
        self.preview_rules.get().is_some()
    }

    /// Runs the clock. The caller knows when the player has control.
    pub(crate) fn spend(&mut self, time: Duration) {
        self.recording.spend(&mut self.game, time);
    }

    /// Plays a turn, and records it. If a script fails, the game stays as it was and that script is disabled.
    pub(crate) fn play(&mut self, turn: &Turn) -> Result<EventLog, TurnError> {
        let played = self.game.attempt(turn, &self.rules);
        match &played {
            Ok(log) => {
                self.recording.push(turn.clone(), &self.game);
                self.feats.note_turn(log, &self.game, &self.rules);
            }
            Err(TurnError::Failed(failure)) => self.recover(failure.clone()),
            Err(TurnError::Refused(_)) => {}
        }
        played
    }

    /// Has a bot play the level to its end, and through any shop. Here a script that fails is an error, since it
    /// would falsify the figures.
    pub(crate) fn let_bot_play(&mut self, bot: Bot) -> Result<Stats, Problem> {
        if let Some(failure) = self.take_failures().into_iter().next() {
            return Err(failure.into());
        }
        let preview_rules = self.load_preview_rules()?;
        let mut collector = StatsCollector::new(&self.rules);
        let seed = self.recording.seed;
        let record = |turn, game: &Game| self.recording.push(turn, game);
        bot::play_out(&mut self.game, bot, seed, [&self.rules, &preview_rules], &mut collector, record)?;
        let mut shopper = Shopper::new(bot, self.content.preview_rulebook(), &preview_rules, seed);
        for _ in 0..MOST_CHOICES_IN_SHOPS {
            if self.game.offer().is_none() {
                break;
            }
            for turn in shopper.choose(&self.game)? {
                self.game.play(&turn, &self.rules, &mut collector)?;
                self.recording.push(turn, &self.game);
            }
        }
        Ok(collector.finish(&self.rules))
    }

    pub(crate) fn take_failures(&mut self) -> Vec<ScriptFailure> {
        std::mem::take(&mut self.failures)
    }

    fn recover(&mut self, failure: ScriptFailure) {
        let mut recovery = Recovery::default();
        let mut pending = Some(failure);
        while let Some(failure) = pending.take() {
            // One at a time, as a replay will.
            for culprit in recovery.culprits(failure, &self.rules).unwrap_or_default() {
                pending = self.disable(culprit).err();
            }
        }
        self.failures.extend(recovery.failures);
    }

    /// The only move may go with the rule, and looking for another may make the next script fail.
    pub(super) fn disable(&mut self, culprit: DisabledRule) -> Result<(), ScriptFailure> {
        self.rules.disable([&culprit]);
        self.preview_rules.take();
        let checked = self.game.keep_playable(&self.rules);
        self.recording.push_change(RuleChange::Disabled(culprit), &self.game);
        checked
    }
}

fn without(disabled: &[DisabledRule], mut rules: Rules) -> Rules {
    if !disabled.is_empty() {
        rules.disable(disabled);
    }
    rules
}

/// The failures that one key sets off. The game must go on within the time that a key has.
#[derive(Default)]
struct Recovery {
    failures: Vec<ScriptFailure>,
    overruns: u32,
}

impl Recovery {
    /// The definition that failed. There is no time to find the slow ones singly, so a second overrun takes the rest of
    /// its file with it, and a third every mod. Nothing is to blame if the player is leaving.
    fn culprits(&mut self, mut failure: ScriptFailure, rules: &Rules) -> Result<Vec<DisabledRule>, Problem> {
        if is_interrupted() {
            return Err(Problem::new("interrupted"));
        }
        if rules.is_over_budget() {
            self.overruns += 1;
        }
        let (others, what_else) = if self.overruns > 2 || Deadline::has_passed() {
            (rules.modded(None), "every mod is")
        } else if self.overruns == 2 {
            (rules.modded(Some(&rules[failure.rule].place.file)), "the rest of its file is")
        } else {
            (Vec::new(), "")
        };
        let failed = rules.to_disable(&failure);
        let mut culprits = vec![failed.clone()];
        culprits.extend(others.into_iter().filter(|other| *other != failed));
        if culprits.len() > 1 {
            failure.problem.cause += &format!("; {what_else} switched off too");
        }
        self.failures.push(failure);
        Ok(culprits)
    }
}
