//! Starting a level.

use std::sync::Arc;

use super::Game;
use crate::base::Problem;
use crate::match3::{Aim, Cells, Fault, Level, Opening, Record, Rules, Stage, Standing, Step, deal};

/// How many random deals a cascading opening gets before it opens with no figure.
const TRIES: usize = 50;

/// Why a level did not open.
#[derive(Clone, Debug)]
pub(crate) enum OpeningError {
    /// The level is at fault. The problem has no place, since the engine knows no file.
    Level(Problem),
    Script(Fault),
}

impl Game {
    /// Opens a level, and returns the game with what its opening did. A seed in the level wins over `seed`.
    pub(crate) fn start(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<(Self, Record), OpeningError> {
        let (mut game, undealt) =
            Self::undealt(level, rules, level.seed.unwrap_or(seed)).map_err(OpeningError::Level)?;
        let record = game.open(rules, &undealt).map_err(|fault| match &rules[fault.rule] {
            rule if fault.callback.is_none() && rule.is_built_in => {
                OpeningError::Level(Problem::new(format!("{} (it is defined in {})", fault.problem.cause, rule.place)))
            }
            _ => OpeningError::Script(fault),
        })?;
        Ok((game, record))
    }

    /// A game on the board as it is drawn, figures and all. Its `?` cells complete no line or shape, where possible.
    pub(crate) fn as_drawn(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<Self, Problem> {
        let (mut game, undealt) = Self::undealt(level, rules, seed)?;
        deal::calmly(&mut game.stage, rules, &undealt);
        Ok(game)
    }

    pub(super) fn undealt(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<(Self, Cells), Problem> {
        if !level.is_sound() {
            return Err(Problem::new("the level is damaged: its board or its kinds make no sense"));
        }
        let (board, undealt) = level.layout.build(rules);
        let stage = Stage::new(level.clone(), board, seed, Standing::new(level, rules));
        Ok((Self { stage: Box::new(stage), is_stuck: false }, undealt))
    }

    fn open(&mut self, rules: &Rules, undealt: &Cells) -> Result<Record, Fault> {
        rules.scripts.begin();
        let mut record = match self.open_with_cascade(rules, undealt)? {
            Some(record) => record,
            None => {
                deal::without_figures(&mut self.stage, rules, undealt, &mut rules.scratch.borrow_mut().matches)?;
                self.record_deal()
            }
        };
        self.look_for_a_move(rules, &mut record)?;
        Ok(record)
    }

    fn open_with_cascade(&mut self, rules: &Rules, undealt: &Cells) -> Result<Option<Record>, Fault> {
        let tries = if rules.ruleset.opening == Opening::Cascade { TRIES } else { 0 };
        for _ in 0..tries {
            let mut trial = self.clone();
            deal::at_random(&mut trial.stage, undealt);
            let mut record = trial.record_deal();
            trial.cascade(rules, &mut record)?;
            if !trial.is_more_than_half_done() {
                *self = trial;
                return Ok(Some(record));
            }
            self.stage.chance = trial.stage.chance;
        }
        Ok(None)
    }

    fn record_deal(&self) -> Record {
        let mut record = Record::default();
        record.push(Step::Dealt, self.board());
        record
    }

    /// A score is on another scale than items and tiles, so it is weighed by itself.
    fn is_more_than_half_done(&self) -> bool {
        [true, false].into_iter().any(|is_score| {
            let goals = self.standing().goals.iter().filter(|goal| (goal.aim == Aim::Score) == is_score);
            goals.map(|goal| i128::from(goal.asked) - 2 * i128::from(goal.needed())).sum::<i128>() > 0
        })
    }
}

impl From<OpeningError> for Problem {
    fn from(error: OpeningError) -> Self {
        match error {
            OpeningError::Level(problem) => problem,
            OpeningError::Script(fault) => fault.into(),
        }
    }
}
