//! Starting a level.

use std::sync::Arc;
use std::time::Duration;

use super::Game;
use crate::base::Problem;
use crate::match3::cascade::{Cascade, SCRATCH};
use crate::match3::{
    Cells, EventKind, EventLog, GameState, Gauge, Goal, Kind, Layout, Level, ListenerEvent, Observer, Opening, RuleId,
    Rules, ScriptFailure, Status, Target, deal,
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

impl Level {
    /// A board to try things on: no contract, no limit, and plenty of every bonus.
    pub(crate) fn sandbox(layout: Layout, kinds: Vec<Kind>, rules: &Rules) -> Self {
        let limited = rules.bonuses().filter(|(.., bonus)| bonus.stock.is_some());
        let bonuses = limited.map(|(_, rule, _)| (rule.id.to_string(), 999)).collect();
        Self { rules: rules.ruleset.id.clone(), layout, kinds, refill: true, bonuses, ..Self::default() }
    }
}

impl Game {
    /// Opens a level, and returns the game with what its opening did. A seed in the level wins over `seed`.
    pub(crate) fn start(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<(Self, EventLog), OpeningError> {
        let (mut game, undealt) =
            Self::undealt(level, rules, level.seed.unwrap_or(seed)).map_err(OpeningError::Level)?;
        match game.open(rules, &undealt) {
            Ok(log) => Ok((game, log)),
            Err(failure) => Err(OpeningError::of(rules.blame(failure), rules)),
        }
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
        let mut state = GameState::new(level.clone(), board, seed, starting_status(level, rules));
        state.status.read_counters(&state.counters, &rules.all);
        state.rules = Some(rules.shared());
        Ok((Self { state: Box::new(state), is_stuck: false }, undealt))
    }

    fn open(&mut self, rules: &Rules, undealt: &Cells) -> Result<EventLog, ScriptFailure> {
        self.begin(rules);
        self.state.is_opening = true;
        let mut log = match self.open_with_cascade(rules, undealt)? {
            Some(log) => log,
            None => {
                SCRATCH.with_borrow_mut(|scratch| {
                    deal::without_figures(&mut self.state, rules, undealt, &mut scratch.matches)
                })?;
                self.log_deal()
            }
        };
        if self.board().would_fall(rules.ruleset.fall) {
            self.settle(rules, &mut log)?;
        }
        self.play_start_listeners(rules, &mut log)?;
        self.conclude(rules, &mut log)?;
        self.state.is_opening = false;
        Ok(log)
    }

    /// Gives a game on a board as it is drawn what an opening would: these listeners, and all that they set off.
    pub(crate) fn run_start_listeners(
        &mut self,
        rules: &Rules,
        observer: &mut impl Observer,
    ) -> Result<(), ScriptFailure> {
        self.state.rules = Some(rules.shared());
        self.state.is_opening = true;
        self.play_start_listeners(rules, observer)?;
        self.state.is_opening = false;
        Ok(())
    }

    fn play_start_listeners(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<(), ScriptFailure> {
        if rules.listeners(ListenerEvent::Start).is_empty() {
            return Ok(());
        }
        Cascade::run(&mut self.state, rules, observer, |cascade| {
            cascade.step(|runner| runner.run_listeners(ListenerEvent::Start))?;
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
        let mut score_lead = 0;
        let mut other_lead = 0;
        for goal in &self.status().goals {
            let lead = i128::from(goal.asked) - 2 * i128::from(goal.needed());
            if goal.target == Target::Score {
                score_lead += lead;
            } else {
                other_lead += lead;
            }
        }
        score_lead > 0 || other_lead > 0
    }
}

/// At the start of a level. A goal for something that the rules lack is left out.
fn starting_status(level: &Level, rules: &Rules) -> Status {
    let contract = &level.contract;
    let mut goals = Vec::new();
    let mut ask = |target, asked| goals.push(Goal { target, asked, done: 0 });
    for &(kind, asked) in &contract.kinds {
        ask(Target::Kind(kind), asked);
    }
    for (tile, asked) in known_lines(&contract.tiles, rules) {
        if rules[tile].tile().is_some() {
            ask(Target::Tile(tile), asked);
        }
    }
    for (counter, asked) in known_lines(&contract.counters, rules) {
        if rules[counter].counter().is_some() {
            ask(Target::Counter(counter), asked);
        }
    }
    for (rule, asked) in known_lines(&contract.fired, rules) {
        ask(Target::Fired(rule), asked);
    }
    if let Some(asked) = contract.score {
        ask(Target::Score, asked);
    }

    let mut gauges = Vec::new();
    for (counter, rule, _) in rules.counters() {
        let is_asked = contract.counters.iter().any(|(id, _)| **id == *rule.id);
        if !rule.is_hidden && !is_asked {
            gauges.push(Gauge { counter, value: 0, goal: None });
        }
    }
    Status {
        goals,
        gauges,
        score: 0,
        moves_made: 0,
        moves_left: level.moves,
        time_left: level.seconds.map(|seconds| Duration::from_secs(seconds.into())),
        stock: rules.bonuses().filter_map(|(id, rule, bonus)| Some((id, level.stock_of(&rule.id, bonus)?))).collect(),
    }
}

/// The lines of a contract whose id the rules have.
fn known_lines(lines: &[(String, u64)], rules: &Rules) -> impl Iterator<Item = (RuleId, u64)> {
    lines.iter().filter_map(|(id, asked)| Some((rules.find(id)?, *asked)))
}

impl OpeningError {
    /// If a built-in pattern cannot be dealt away, it is the level's board that is wrong.
    fn of(failure: ScriptFailure, rules: &Rules) -> Self {
        let rule = &rules[failure.rule];
        if failure.callback.is_none() && rule.is_built_in {
            Self::Level(Problem::new(format!("{} (it is defined in {})", failure.problem.cause, rule.place)))
        } else {
            Self::Script(failure)
        }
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
