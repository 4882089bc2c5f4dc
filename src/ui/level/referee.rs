//! Keeps a game going whatever its scripts do, and looks ahead without touching it.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::base::Problem;
use crate::match3::{Fault, Game, Level, OpeningError, Record, Rules, Turn, TurnError};
use crate::ui::Context;

pub(super) struct Referee {
    pub rules: Rules,
    /// The same in a Lua state of their own, loaded at the first need.
    spare: OnceCell<Option<Rules>>,
    /// What has been switched off, oldest first.
    pub faults: Vec<Fault>,
}

impl Referee {
    pub(super) fn new(level: &Level, cx: &Context) -> Result<Self, Problem> {
        Ok(Self { rules: cx.content.book.rules_for(level)?, spare: OnceCell::new(), faults: Vec::new() })
    }

    /// Opens a level, without whatever fails in its opening.
    pub(super) fn open(&mut self, level: &Arc<Level>, seed: u64, cx: &Context) -> Result<(Game, Record), Problem> {
        loop {
            let opened = Game::start(level, &self.rules, seed);
            cx.log_printed();
            match opened {
                Err(OpeningError::Script(fault)) => self.switch_off(fault, cx),
                opened => return Ok(opened?),
            }
        }
    }

    /// Plays a turn. If a script fails the game is as it was, and the script is switched off.
    pub(super) fn play(&mut self, game: &mut Game, turn: &Turn, cx: &Context) -> Result<Record, TurnError> {
        let played = game.attempt(turn, &self.rules);
        cx.log_printed();
        if let Err(TurnError::Failed(fault)) = &played {
            self.switch_off(fault.clone(), cx);
            while let Err(fault) = game.keep_playable(&self.rules) {
                self.switch_off(fault, cx);
            }
        }
        played
    }

    fn switch_off(&mut self, fault: Fault, cx: &Context) {
        cx.home.append_to_log(&[fault.problem.to_string()]);
        self.rules.switch_off(&fault);
        self.faults.push(fault);
        self.spare.take();
    }

    /// The rules for hints, previews and bots.
    pub(super) fn spare(&self, level: &Level, cx: &Context) -> Option<&Rules> {
        let load = || {
            let mut spare = cx.content.spare_book().rules_for(level).ok()?;
            self.faults.iter().for_each(|fault| spare.switch_off(fault));
            Some(spare)
        };
        self.spare.get_or_init(load).as_ref()
    }
}

impl Context {
    fn log_printed(&self) {
        self.home.append_to_log(&self.content.book.take_printed());
    }
}
