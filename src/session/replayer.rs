//! Plays a recording again, a turn at a time.

use std::rc::Rc;

use super::{Recording, Session};
use crate::base::{Problem, Rng};
use crate::bot::Bot;
use crate::content::Content;
use crate::match3::{EventLog, Turn};

pub(crate) struct Replayer {
    session: Session,
    recording: Recording,
}

impl Replayer {
    /// Deals the level again. Returns what the opening did too.
    pub(crate) fn new(recording: Recording, content: &Rc<Content>) -> Result<(Self, EventLog), Problem> {
        let (mut session, opening) =
            Session::start_without(recording.disabled_in(0), &recording.level, recording.seed, content)?;
        if let Some(failure) = session.take_failures().into_iter().next() {
            return Err(failure.into());
        }
        let mut replayer = Self { session, recording };
        replayer.disable_what_failed();
        Ok((replayer, opening))
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// How many turns have been played.
    pub(crate) fn played(&self) -> usize {
        self.session.recording.turns().len()
    }

    pub(crate) fn next_turn(&self) -> Option<&Turn> {
        self.recording.turns().nth(self.played())
    }

    /// Where the recording has run out and the level goes on, has a bot add a turn.
    pub(crate) fn extend(&mut self, bot: Bot, rng: &mut Rng) -> Result<(), Problem> {
        let game = self.session.game();
        if self.next_turn().is_none()
            && game.outcome().is_none()
            && let Some(rules) = self.session.preview_rules()
            && let Some(turn) = bot.choose(game, rules, rng)?
        {
            self.recording.push(turn, game);
        }
        Ok(())
    }

    /// Runs the clock up to the next turn, and plays it. After the last, it only runs the clock, and gives `None`.
    pub(crate) fn step(&mut self) -> Result<Option<EventLog>, Problem> {
        self.session.spend(self.recording.time_before(self.played()));
        let Some(turn) = self.next_turn().cloned() else { return Ok(None) };
        let log = self.session.play(&turn).map_err(|error| {
            let number = self.played() + 1;
            let Problem { place, cause, .. } = error.into();
            Problem { place, ..Problem::new(format!("turn {number} ({turn}): {cause}")) }
        })?;
        self.disable_what_failed();
        Ok(Some(log))
    }

    /// Goes back to where that many turns had been played.
    pub(crate) fn rewind(&mut self, played: usize) -> Result<(), Problem> {
        (*self, _) = Self::new(self.recording.clone(), &self.session.content)?;
        (0..played).try_for_each(|_| self.step().map(drop))
    }

    /// Disables what failed before the next turn could be played.
    fn disable_what_failed(&mut self) {
        for rule in self.recording.disabled_in(self.played() + 1) {
            // What fails here failed in play too, and is the next in the recording.
            self.session.disable(rule).ok();
        }
    }
}
