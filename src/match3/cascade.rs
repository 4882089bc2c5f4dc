//! Wave after wave, until the board holds no figure.

use std::cell::RefCell;

use super::deal;
use super::find::{find, trigger};
use super::firing::{WaveCells, WaveRunner};
use super::pattern::Matches;
use super::{
    Board, Cells, Choice, Detail, GameState, LegalTurns, Observer, Pos, Redeal, RuleId, Rules, ScriptFailure, Swap,
    SwapRule, Wave,
};

/// After this many waves, a board that still holds a figure is dealt again.
pub(crate) const HARD_STOP: u32 = 100;

/// How many deals a board with no move gets, before it is taken that none has one.
const SHUFFLES: usize = 100;

thread_local! {
    /// Every game on a thread reuses these buffers, so that a turn seldom allocates.
    pub(super) static SCRATCH: RefCell<Scratch> = RefCell::default();
}

#[derive(Default)]
pub(super) struct Scratch {
    pub matches: Matches,
    wave: Wave,
    hits: WaveCells,
    emptied: Cells,
}

/// The waves of one turn or opening.
pub(super) struct Cascade<'a, O> {
    state: &'a mut Box<GameState>,
    rules: &'a Rules,
    scratch: &'a mut Scratch,
    observer: &'a mut O,
    waves: u32,
    taken: u32,
}

impl<'a, O: Observer> Cascade<'a, O> {
    pub(super) fn new(
        state: &'a mut Box<GameState>,
        rules: &'a Rules,
        scratch: &'a mut Scratch,
        observer: &'a mut O,
    ) -> Self {
        scratch.hits.to_fire.clear();
        Self { state, rules, scratch, observer, waves: 0, taken: 0 }
    }

    /// Looks for the next wave's matches, and says whether there are any.
    pub(super) fn find(&mut self, swap: Option<Swap>) -> Result<bool, ScriptFailure> {
        self.scratch.matches.reset(swap);
        find(self.state, self.rules, self.waves + 1, &mut self.scratch.matches)?;
        Ok(!self.scratch.matches.list.is_empty())
    }

    /// Pays for a swap that has been made.
    pub(super) fn accept(&mut self, swap: Swap) {
        self.state.status.add_moves(-1);
        self.state.status.moves_made = self.state.status.moves_made.saturating_add(1);
        self.observer.swapped(swap, &self.state.board);
    }

    pub(super) fn combo(&mut self, rule: RuleId, pair: [Pos; 2], at: Pos) -> Result<(), ScriptFailure> {
        self.runner().0.fire_combo(rule, pair, at)?;
        self.finish_wave()?;
        self.find(None).map(drop)
    }

    /// Returns false if the bonus declines.
    pub(super) fn bonus(&mut self, rule: RuleId, at: Pos, choice: Option<Choice>) -> Result<bool, ScriptFailure> {
        let accepted = self.runner().0.fire_at(rule, at, Detail::Bonus { choice })?;
        if accepted {
            self.finish_wave()?;
            self.find(None)?;
        }
        Ok(accepted)
    }

    /// Fires what has been found and all that follows. Returns false if the observer stopped it early.
    pub(super) fn settle(&mut self) -> Result<bool, ScriptFailure> {
        while !(self.scratch.matches.list.is_empty() && self.scratch.hits.to_fire.is_empty()) {
            if self.waves >= self.observer.wave_limit() {
                return Ok(false);
            }
            if self.waves >= HARD_STOP {
                self.hard_stop()?;
                break;
            }
            let to_fire = std::mem::take(&mut self.scratch.hits.to_fire);
            let (mut runner, matches) = self.runner();
            for found in &matches.list {
                runner.fire_match(trigger(matches, found, runner.wave.number))?;
            }
            to_fire.into_iter().try_for_each(|(rule, cells)| runner.fire_queued(rule, cells))?;
            self.finish_wave()?;
            self.find(None)?;
        }
        Ok(true)
    }

    /// Runs the steps that follow a turn, as one wave, and settles what they start.
    pub(super) fn after_turn(&mut self, bonus: Option<RuleId>) -> Result<bool, ScriptFailure> {
        let steps = &self.rules.active.after_turn;
        let is_due =
            |board: &Board, tile: Option<RuleId>| tile.is_none_or(|tile| board.tiles_of(tile).next().is_some());
        if !steps.iter().any(|&(_, tile)| is_due(&self.state.board, tile)) || self.waves >= self.observer.wave_limit() {
            return Ok(true);
        }
        let detail = Detail::AfterTurn { waves: self.waves, taken: self.taken, bonus };
        let (mut runner, _) = self.runner();
        for &(step, tile) in steps {
            if is_due(&runner.state.board, tile) {
                runner.fire_at(step, Pos::default(), detail)?;
            }
        }
        let is_wave = runner.changes_the_board();
        if is_wave {
            self.finish_wave()?;
        } else {
            runner.apply();
        }
        // Even a counter that a step set can make a figure, through `when` or `find`.
        if is_wave || self.rules.active.has_when || !self.rules.active.finders.is_empty() {
            self.find(None)?;
        }
        self.settle()
    }

    /// Says whether there is a swap to play, after dealing a `must_match` board again for as long as it has none.
    pub(super) fn ensure_move(&mut self) -> Result<bool, ScriptFailure> {
        let rules = self.rules;
        let has_move = LegalTurns::has_move(self.state, rules)?;
        if has_move || rules.ruleset.swap == SwapRule::Free {
            return Ok(has_move);
        }
        let dead = self.state.board.clone();
        for _ in 0..SHUFFLES {
            deal::again(self.state, rules, &mut self.scratch.matches)?;
            if LegalTurns::has_move(self.state, rules)? {
                self.observer.redealt(Redeal::NoMove, &self.state.board);
                return Ok(true);
            }
        }
        self.state.board = dead;
        Ok(false)
    }

    fn hard_stop(&mut self) -> Result<(), ScriptFailure> {
        self.scratch.hits.to_fire.clear();
        if !self.scratch.matches.list.is_empty() {
            deal::again(self.state, self.rules, &mut self.scratch.matches)?;
            self.observer.redealt(Redeal::HardStop, &self.state.board);
        }
        Ok(())
    }

    fn is_calm(&self) -> bool {
        self.rules.ruleset.calm_after.is_some_and(|items| self.taken >= items)
    }

    /// Starts the next wave.
    fn runner(&mut self) -> (WaveRunner<'_>, &Matches) {
        self.scratch.wave.reset(self.waves + 1, self.is_calm());
        self.scratch.hits.reset();
        let Scratch { matches, wave, hits, .. } = self.scratch;
        (WaveRunner { state: self.state, rules: self.rules, wave, hits }, matches)
    }

    /// Specials, tiles, clearing, the fall and the refill.
    fn finish_wave(&mut self) -> Result<(), ScriptFailure> {
        let Scratch { wave, hits, .. } = self.scratch;
        let mut runner = WaveRunner { state: self.state, rules: self.rules, wave, hits };
        runner.fire_chain()?;
        runner.apply();
        self.waves += 1;
        self.taken += wave.items;

        let is_calm = self.is_calm();
        let Scratch { wave, emptied, .. } = self.scratch;
        emptied.clear();
        let Wave { vacated, movements, .. } = wave;
        self.state.board.fall(vacated, emptied, |movement| movements.extend(O::WANTS_MOVEMENTS.then_some(movement)));
        match self.state.level.refill {
            true if is_calm => deal::calmly(self.state, self.rules, emptied),
            true => deal::at_random(self.state, emptied),
            false => {}
        }
        self.observer.wave(wave, self.state);
        Ok(())
    }
}
