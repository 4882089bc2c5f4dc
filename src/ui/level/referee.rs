//! Keeps a game going whatever its scripts do, and looks ahead without touching it.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::base::Problem;
use crate::match3::{DisabledRule, EventLog, Game, Level, OpeningError, Rules, ScriptFailure, Turn, TurnError};
use crate::progress::Recording;
use crate::ui::Context;

pub(super) struct Referee {
    rules: Rules,
    /// The same in a Lua state of their own, loaded at the first need.
    spare: OnceCell<Option<Rules>>,
}

/// A level that has just been dealt.
pub(super) struct Opened {
    pub game: Game,
    pub opening: EventLog,
    pub recording: Recording,
    /// What failed on the way.
    pub failures: Vec<ScriptFailure>,
}

impl Referee {
    pub(super) fn new(level: &Level, cx: &Context) -> Result<Self, Problem> {
        Ok(Self { rules: cx.content.rulebook.rules_for(level)?, spare: OnceCell::new() })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Lends the rules to something that may switch some of them off.
    pub(super) fn amend<T>(&mut self, change: impl FnOnce(&mut Rules) -> T) -> T {
        let disabled_rules = self.rules.disabled_rules().len();
        let result = change(&mut self.rules);
        if self.rules.disabled_rules().len() != disabled_rules {
            self.spare.take();
        }
        result
    }

    /// Opens a level, without whatever fails in its opening.
    pub(super) fn open(&mut self, level: &Arc<Level>, seed: u64, cx: &Context) -> Result<Opened, Problem> {
        let mut failures = Vec::new();
        loop {
            let opened = Game::start(level, &self.rules, seed);
            cx.log_printed();
            if let Err(OpeningError::Script(failure)) = opened {
                self.switch_off(&failure, cx);
                failures.push(failure);
                continue;
            }
            let (game, opening) = opened?;
            let recording = Recording::new(&game, &self.rules, seed, cx.content.scripts.hash());
            return Ok(Opened { game, opening, recording, failures });
        }
    }

    /// Plays a turn, and records it. If a script fails the game is as it was, and the script is switched off.
    pub(super) fn play(
        &mut self,
        game: &mut Game,
        turn: &Turn,
        recording: &mut Recording,
        cx: &Context,
    ) -> Result<EventLog, TurnError> {
        let played = game.attempt(turn, &self.rules);
        cx.log_printed();
        let mut failed = None;
        match &played {
            Ok(_) => recording.push(turn.clone(), game),
            Err(TurnError::Failed(failure)) => failed = Some(failure.clone()),
            Err(TurnError::Refused(_)) => {}
        }
        while let Some(failure) = failed {
            let disabled = self.switch_off(&failure, cx);
            failed = game.keep_playable(&self.rules).err();
            recording.push_outage(disabled, game);
        }
        played
    }

    fn switch_off(&mut self, failure: &ScriptFailure, cx: &Context) -> DisabledRule {
        cx.home.append_to_log(&[failure.problem.to_string()]);
        let disabled = self.rules.outage_for(failure);
        self.amend(|rules| rules.switch_off(&disabled));
        disabled
    }

    /// The rules for hints, previews and bots.
    pub(super) fn spare(&self, level: &Level, cx: &Context) -> Option<&Rules> {
        let load = || {
            let mut spare = cx.content.preview_rulebook().rules_for(level).ok()?;
            self.rules.disabled_rules().iter().for_each(|disabled| spare.switch_off(disabled));
            Some(spare)
        };
        self.spare.get_or_init(load).as_ref()
    }
}

impl Context {
    fn log_printed(&self) {
        self.home.append_to_log(&self.content.rulebook.take_printed());
    }
}
