//! Plays a recording again, a turn at a time, under the scripts that it was played with.

use std::rc::Rc;

use super::playing::Session;
use super::recording::{Recording, RuleChange};
use crate::base::{Problem, Rng};
use crate::bot::Bot;
use crate::content::Content;
use crate::match3::{EventLog, Turn};
use crate::script::{Deadline, Origin, ScriptSet};

/// Each one means loading every script again.
const MOST_CHANGES_OF_SCRIPTS: usize = 1000;

pub(crate) struct Replayer {
    session: Session,
    recording: Recording,
    /// The scripts that the level was dealt with. They are kept loaded, so that going back is quick.
    first_scripts: Rc<Content>,
}

impl Replayer {
    /// Deals the level again. Returns what the opening did too.
    pub(crate) fn new(recording: Recording, content: &Rc<Content>) -> Result<(Self, EventLog), Problem> {
        if recording.script_hashes().len() > MOST_CHANGES_OF_SCRIPTS {
            let cause = format!("its scripts change more than the limit of {MOST_CHANGES_OF_SCRIPTS} times");
            return Err(Problem::new(cause));
        }
        let first_scripts = load(&recording.scripts, &recording, content)?;
        let (mut session, opening) =
            Session::start_without(recording.disabled_in_opening(), &recording.level, recording.seed, &first_scripts)?;
        if let Some(failure) = session.take_failures().into_iter().next() {
            return Err(failure.into());
        }
        let mut replayer = Self { session, recording, first_scripts };
        replayer.change_the_rules()?;
        Ok((replayer, opening))
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// How many turns have been played.
    pub(crate) fn played(&self) -> usize {
        self.session.recording().turns().len()
    }

    pub(crate) fn next_turn(&self) -> Option<&Turn> {
        self.recording.turn(self.played())
    }

    /// Where the recording has run out and the level goes on, has a bot add a turn.
    pub(crate) fn extend(&mut self, bot: Bot, rng: &mut Rng) -> Result<(), Problem> {
        let game = self.session.game();
        if self.next_turn().is_none()
            && game.outcome().is_none()
            && let Some(rules) = self.session.preview_rules()
            && let Some(turn) = bot.choose_until_accepted(game, rules, rng)?
        {
            self.recording.push(turn, game);
        }
        Ok(())
    }

    /// Runs the clock up to the next turn, and plays it. After the last, it only runs the clock, and gives `None`.
    pub(crate) fn step(&mut self) -> Result<Option<EventLog>, Problem> {
        self.session.spend(self.recording.time_before(self.played()));
        let Some(turn) = self.next_turn().cloned() else { return Ok(None) };
        let number = self.played() + 1;
        let log = self.session.play(&turn).map_err(|error| {
            let Problem { place, cause, .. } = error.into();
            Problem { place, ..Problem::new(format!("turn {number} ({turn}): {cause}")) }
        })?;
        self.change_the_rules()?;
        Ok(Some(log))
    }

    /// Plays a whole recording again, and gives the level as it ends.
    pub(crate) fn play_out(recording: Recording, content: &Rc<Content>) -> Result<Session, Problem> {
        let (mut replayer, _) = Self::new(recording, content)?;
        while replayer.step()?.is_some() {}
        Ok(replayer.session)
    }

    /// Goes back to where that many turns had been played.
    pub(crate) fn rewind(&mut self, played: usize) -> Result<(), Problem> {
        let (restarted, _) = Self::new(self.recording.clone(), &self.first_scripts)?;
        *self = restarted;
        for _ in 0..played {
            self.step()?;
        }
        Ok(())
    }

    /// Makes the changes that came before the next turn.
    fn change_the_rules(&mut self) -> Result<(), Problem> {
        for change in self.recording.changes_before(self.played() + 1) {
            match change {
                // What fails here failed in play too, and is the next in the recording.
                RuleChange::Disabled(rule) => drop(self.session.disable(rule.clone())),
                RuleChange::Scripts(hash) => self.session.reload(&load(hash, &self.recording, &self.first_scripts)?)?,
                RuleChange::Stock(change) => self.session.change_stock(change.clone())?,
            }
        }
        Ok(())
    }
}

/// Whether the same turns come to something else under the built-in scripts alone. A mod that only draws, or whose
/// figure never came up, has changed nothing.
pub(crate) fn was_changed_by_mods(recording: &Recording, content: &Rc<Content>) -> bool {
    let hashes = recording.script_hashes();
    let mut files = hashes.iter().filter_map(|hash| recording.archive.get(hash)).flat_map(|scripts| &scripts.files);
    if files.all(|file| file.origin == Origin::BuiltIn) {
        return false;
    }
    let _no_deadline = Deadline::lifted();
    let built_in = content.without_mods();
    let scripts = built_in.rulebook.archived();
    if hashes == [scripts.hash.as_str()] {
        return false;
    }
    match Replayer::play_out(recording.under(scripts), &built_in) {
        Ok(session) => session.recording().result() != recording.result(),
        Err(_) => true,
    }
}

/// The scripts with that hash, under the same guard as any. Those `at_hand` serve if they are the same.
fn load(hash: &str, recording: &Recording, at_hand: &Rc<Content>) -> Result<Rc<Content>, Problem> {
    let at_hand = at_hand.for_level(&recording.level);
    if at_hand.rulebook.archived().hash == hash {
        return Ok(at_hand);
    }
    let archived = recording.archive.get(hash).ok_or_else(|| Problem::new("its scripts are missing"))?;
    let scripts = ScriptSet { translations: at_hand.scripts.translations.clone(), ..ScriptSet::clone(archived) };
    // Cut short, loading would give other rules. The guard's budget still ends it.
    let _no_deadline = Deadline::lifted();
    let content = Content::of_scripts(scripts);
    match content.rulebook.problems.iter().find(|problem| problem.is_error) {
        Some(error) => Err(Problem::new(format!("one of its scripts cannot be loaded: {error}"))),
        None => Ok(Rc::new(content)),
    }
}
