//! Starting a level.

use std::sync::Arc;

use super::Game;
use crate::base::Problem;
use crate::match3::cascade::{Cascade, SCRATCH};
use crate::match3::{
    Cells, EventKind, EventLog, GameState, Level, ListenerEvent, Observer, Opening, Rules, ScriptFailure, Status,
    Target, deal,
};

/// How many random deals a cascading opening gets before it opens with no figure.
const TRIES: usize = 50;

/// Why a level did not open.
#[derive(Clone, Debug)]
pub(crate) enum OpeningError {
    /// The level is at fault. The problem has no place, since the engine knows no file.
    Level(Problem),
    Script(ScriptFailure),
}

impl Game {
    /// Opens a level, and returns the game with what its opening did. A seed in the level wins over `seed`.
    pub(crate) fn start(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<(Self, EventLog), OpeningError> {
        let (mut game, undealt) =
            Self::undealt(level, rules, level.seed.unwrap_or(seed)).map_err(OpeningError::Level)?;
        let log = game.open(rules, &undealt).map_err(|failure| rules.blame(failure)).map_err(|failure| match &rules
            [failure.rule]
        {
            rule if failure.callback.is_none() && rule.is_built_in => OpeningError::Level(Problem::new(format!(
                "{} (it is defined in {})",
                failure.problem.cause, rule.place
            ))),
            _ => OpeningError::Script(failure),
        })?;
        Ok((game, log))
    }

    /// A game on the board as it is drawn, figures and all. Its `?` cells complete no line or shape, where possible.
    pub(crate) fn as_drawn(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<Self, Problem> {
        let (mut game, undealt) = Self::undealt(level, rules, seed)?;
        rules.scripts.begin();
        deal::calmly(&mut game.state, rules, &undealt);
        Ok(game)
    }

    pub(super) fn undealt(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<(Self, Cells), Problem> {
        if !level.is_sound() {
            return Err(Problem::new("the level is damaged: its board or its kinds make no sense"));
        }
        let (board, undealt) = level.layout.build(rules);
        let mut state = GameState::new(level.clone(), board, seed, Status::new(level, rules));
        state.status.read_counters(&state.counters, rules);
        state.in_play.clone_from(&rules.active.in_play);
        Ok((Self { state: Box::new(state), is_stuck: false }, undealt))
    }

    fn open(&mut self, rules: &Rules, undealt: &Cells) -> Result<EventLog, ScriptFailure> {
        self.begin(rules);
        let mut log = match self.open_with_cascade(rules, undealt)? {
            Some(log) => log,
            None => {
                SCRATCH.with_borrow_mut(|scratch| {
                    deal::without_figures(&mut self.state, rules, undealt, &mut scratch.matches)
                })?;
                self.log_deal()
            }
        };
        self.tell_start(rules, &mut log)?;
        self.conclude(rules, &mut log)?;
        Ok(log)
    }

    /// Runs the listeners of the start, and plays out what they do.
    pub(crate) fn tell_start(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<(), ScriptFailure> {
        self.state.in_play.clone_from(&rules.active.in_play);
        if rules.listeners(ListenerEvent::Start).is_empty() {
            return Ok(());
        }
        Cascade::run(&mut self.state, rules, observer, |cascade| {
            cascade.step(|runner| runner.tell(ListenerEvent::Start))?;
            cascade.settle().map(drop)
        })
    }

    fn open_with_cascade(&mut self, rules: &Rules, undealt: &Cells) -> Result<Option<EventLog>, ScriptFailure> {
        let opening = rules.ruleset.opening;
        if opening == Opening::Settled {
            return Ok(None);
        }
        for _ in 0..TRIES {
            let mut trial = self.clone();
            deal::at_random(&mut trial.state, undealt);
            let mut log = trial.log_deal();
            trial.settle(rules, &mut log)?;
            if opening == Opening::Random || !trial.is_more_than_half_done() {
                *self = trial;
                return Ok(Some(log));
            }
            self.state.rng = trial.state.rng;
        }
        Ok(None)
    }

    fn log_deal(&self) -> EventLog {
        let mut log = EventLog::default();
        log.push(EventKind::Dealt, self.board());
        log
    }

    /// A score is on another scale than items and tiles, so it is weighed by itself.
    fn is_more_than_half_done(&self) -> bool {
        [true, false].into_iter().any(|is_score| {
            let goals = self.status().goals.iter().filter(|goal| (goal.target == Target::Score) == is_score);
            goals.map(|goal| i128::from(goal.asked) - 2 * i128::from(goal.needed())).sum::<i128>() > 0
        })
    }
}

impl From<OpeningError> for Problem {
    fn from(error: OpeningError) -> Self {
        match error {
            OpeningError::Level(problem) => problem,
            OpeningError::Script(failure) => failure.into(),
        }
    }
}
