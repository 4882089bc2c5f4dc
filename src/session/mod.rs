//! One match-3 level being played, with no screen: its game, rules, clock and recording.
//!
//! The level's screen, the replay viewer, the bot viewer and `replay --verify` all drive a [`Session`].

mod daily;
mod hints;
mod recording;
mod recovery;
mod replayer;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use daily::daily_level;
pub(crate) use hints::{FREE_HINTS, Hint};
pub(crate) use recording::Recording;
use recovery::Recovery;
pub(crate) use replayer::Replayer;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::Problem;
use crate::content::Content;
use crate::match3::{
    DisabledRule, EventLog, Game, Level, OpeningError, Rules, ScriptFailure, Snapshot, Turn, TurnError,
};

pub(crate) struct Session {
    content: Rc<Content>,
    game: Game,
    rules: Rules,
    /// The same rules in a Lua state of their own, loaded at the first need.
    preview_rules: OnceCell<Option<Rules>>,
    /// What has failed under the scripts as they now stand.
    disabled: Vec<DisabledRule>,
    recording: Recording,
    /// The failures that the player has yet to be told of.
    failures: Vec<ScriptFailure>,
    /// The number of turns played when the player was last told that no hint is left.
    warned_at: Option<usize>,
}

/// What a save holds of a level in progress.
#[derive(Serialize, Deserialize)]
struct SavedSession {
    game: Snapshot,
    recording: Recording,
}

impl Session {
    /// Deals a level, without whatever fails in its opening. Returns what the opening did too.
    pub(crate) fn start(level: &Arc<Level>, seed: u64, content: &Rc<Content>) -> Result<(Self, EventLog), Problem> {
        Self::start_without(Vec::new(), level, seed, content)
    }

    fn start_without(
        mut disabled: Vec<DisabledRule>,
        level: &Arc<Level>,
        seed: u64,
        content: &Rc<Content>,
    ) -> Result<(Self, EventLog), Problem> {
        let content = &content.for_level(level);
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
        let recording = Recording::new(&game, disabled.clone(), seed, content.scripts.hash());
        Ok((Self { failures: recovery.failures, ..Self::new(game, rules, disabled, recording, content) }, opening))
    }

    /// Goes on from what [`save`](Self::save) gave.
    pub(crate) fn resume(saved: &Value, content: &Rc<Content>) -> Result<Self, Problem> {
        let SavedSession { game, mut recording } =
            SavedSession::deserialize(saved).map_err(|error| Problem::new(error.to_string()))?;
        let content = &content.for_level(&game.level);
        recording.is_edited |= recording.scripts != content.scripts.hash();
        let disabled: Vec<_> = recording.disabled_rules().cloned().collect();
        let rules = without(&disabled, content.rulebook.rules_for(&game.level)?);
        Ok(Self::new(Game::restore(&game, &rules)?, rules, disabled, recording, content))
    }

    /// Goes on under scripts that have been loaded again. What had failed gets another chance.
    pub(crate) fn reload(&mut self, content: &Rc<Content>) -> Result<(), Problem> {
        let content = &content.for_level(self.game.level());
        let rules = content.rulebook.rules_for(self.game.level())?;
        let game = Game::restore(&self.game.snapshot(&self.rules), &rules)?;
        self.recording.is_edited |= self.recording.scripts != content.scripts.hash() || !self.disabled.is_empty();
        *self = Self::new(game, rules, Vec::new(), self.recording.clone(), content);
        Ok(())
    }

    fn new(game: Game, rules: Rules, disabled: Vec<DisabledRule>, recording: Recording, content: &Rc<Content>) -> Self {
        let (preview_rules, failures, warned_at) = Default::default();
        Self { content: content.clone(), game, rules, preview_rules, disabled, recording, failures, warned_at }
    }

    pub(crate) fn save(&self) -> Value {
        let saved = SavedSession { game: self.game.snapshot(&self.rules), recording: self.recording.clone() };
        serde_json::to_value(saved).unwrap_or_default()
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

    /// The rules for hints, previews and bots, whose imagined turns must not touch a script's variables.
    pub(crate) fn preview_rules(&self) -> Option<&Rules> {
        let load = || self.content.preview_rulebook().rules_for(self.game.level()).ok();
        self.preview_rules.get_or_init(|| Some(without(&self.disabled, load()?))).as_ref()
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
            Ok(_) => self.recording.push(turn.clone(), &self.game),
            Err(TurnError::Failed(failure)) => self.recover(failure.clone()),
            Err(TurnError::Refused(_)) => {}
        }
        played
    }

    pub(crate) fn take_failures(&mut self) -> Vec<ScriptFailure> {
        std::mem::take(&mut self.failures)
    }

    fn recover(&mut self, failure: ScriptFailure) {
        let mut recovery = Recovery::default();
        let mut next = Some(failure);
        while let Some(Ok(culprits)) = next.map(|failure| recovery.culprits(failure, &self.rules)) {
            // One at a time, as a replay will.
            next = culprits.into_iter().map(|culprit| self.disable(culprit)).last().and_then(Result::err);
        }
        self.failures.extend(recovery.failures);
    }

    /// The only move may go with the rule, and looking for another may make the next script fail.
    fn disable(&mut self, culprit: DisabledRule) -> Result<(), ScriptFailure> {
        self.rules.disable([&culprit]);
        self.preview_rules.take();
        let checked = self.game.keep_playable(&self.rules);
        self.recording.push_disabled(culprit.clone(), &self.game);
        self.disabled.push(culprit);
        checked
    }
}

fn without(disabled: &[DisabledRule], mut rules: Rules) -> Rules {
    if !disabled.is_empty() {
        rules.disable(disabled);
    }
    rules
}
