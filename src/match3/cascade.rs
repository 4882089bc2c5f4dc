//! Wave after wave, until the board holds no figure.

use std::cell::RefCell;

use super::deal;
use super::pattern::Matches;
use super::wave::{WaveCells, WaveRunner, find_matches};
use super::{
    Aim, Board, Cell, Cells, Choice, Detail, EngineVersion, GameState, ListenerEvent, Move, Observer, Pos, Redeal,
    Refusal, RuleId, Rules, ScriptFailure, Swap, TurnError, TurnExtent, Wave,
};

/// After this many waves, a board that still holds a figure is dealt again.
pub(crate) const HARD_STOP: u32 = 100;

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
    pub waves: u32,
    /// How many items those waves took.
    taken: u32,
    fall_listeners_pending: bool,
}

impl<O: Observer> Cascade<'_, O> {
    pub(super) fn run<T>(
        state: &mut Box<GameState>,
        rules: &Rules,
        observer: &mut O,
        play: impl FnOnce(&mut Cascade<O>) -> T,
    ) -> T {
        state.is_watched = O::IS_WATCHING;
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.hits.to_fire.clear();
            scratch.hits.to_swap = None;
            scratch.hits.spared.clear();
            scratch.matches.reset(None);
            play(&mut Cascade { state, rules, scratch, observer, waves: 0, taken: 0, fall_listeners_pending: false })
        })
    }

    /// Looks for the next wave's matches, and says whether there are any.
    pub(super) fn find(&mut self, swap: Option<Swap>) -> Result<bool, ScriptFailure> {
        self.scratch.matches.reset(swap);
        find_matches(self.state, self.rules, self.waves + 1, &mut self.scratch.matches)?;
        Ok(!self.scratch.matches.list.is_empty())
    }

    /// Pays for a swap that has been made.
    pub(super) fn accept(&mut self, swap: Swap) {
        self.state.status.spend_move();
        self.observer.swapped(swap, &self.state.board);
        self.note_if_still();
    }

    /// Where no figure was found nothing will fall, so the listeners of a fall see the board as it is.
    pub(super) fn note_if_still(&mut self) {
        if self.scratch.matches.list.is_empty() {
            self.note_fall();
        }
    }

    /// Where no figure was found, lets items fall into any empty cells that they can reach.
    pub(super) fn fill_empty_cells(&mut self) -> Result<(), ScriptFailure> {
        if self.scratch.matches.list.is_empty() && self.would_fall() {
            self.reset_wave();
            self.finish_wave()?;
        }
        Ok(())
    }

    pub(super) fn combo(&mut self, combo: (RuleId, bool), swap: Swap) -> Result<(), ScriptFailure> {
        self.next_wave().fire_combo(combo, swap)?;
        self.finish_wave()
    }

    pub(super) fn bonus(&mut self, rule: RuleId, at: Pos, choice: Option<Choice>) -> Result<(), TurnError> {
        self.state.pay(&self.rules[rule].cost, self.rules)?;
        self.state.status.grant(rule, -1);
        self.next_wave().fire_at(rule, at, Detail::Bonus { choice })?.or_refuse(Refusal::Declined)?;
        self.swap_at_once()?;
        Ok(self.finish_wave()?)
    }

    /// Plays a move up to its fall, which is far enough to know whether it is refused.
    pub(super) fn start_move(&mut self, rule: RuleId, scripted_move: Move, aim: &Aim) -> Result<(), TurnError> {
        self.state.pay(&self.rules[rule].cost, self.rules)?;
        self.state.status.spend_move();
        self.next_wave().fire_move(rule, scripted_move.style, aim)?.or_refuse(Refusal::Declined)?;
        self.swap_at_once()?;
        self.change_board()?;
        let has_matched = self.scratch.wave.swap.is_some() && !self.scratch.wave.cleared.is_empty();
        if scripted_move.must_match && !has_matched && !self.find_before_the_fall()? {
            return Err(Refusal::NoMatch.into());
        }
        Ok(())
    }

    /// Where a swap is all that a bonus or a move does to the board, what it makes fires in that same wave.
    fn swap_at_once(&mut self) -> Result<(), TurnError> {
        if !self.runner().changes_the_board()
            && let Some((rule, swap)) = self.scratch.hits.to_swap.take()
        {
            self.state.board.check_exchange(swap)?;
            self.fire_scripted_swap(rule, swap)?;
        }
        Ok(())
    }

    /// Any other swap of a script waits for the board to rest. By then it may be impossible, and does nothing.
    #[cold]
    fn swap_at_rest(&mut self, rule: RuleId, swap: Swap) -> Result<(), ScriptFailure> {
        if self.state.board.check_exchange(swap).is_ok() {
            self.reset_wave();
            self.fire_scripted_swap(rule, swap)?;
            self.finish_wave()?;
        }
        Ok(())
    }

    fn fire_scripted_swap(&mut self, rule: RuleId, swap: Swap) -> Result<(), ScriptFailure> {
        let board = &mut self.state.board;
        let combo = self.rules.combo_of(board.get(swap.from), board.get(swap.to));
        board.exchange(swap.from, swap.to);
        self.observer.swapped(swap, board);
        self.state.swapped_by = Some(rule);
        self.scratch.wave.swap = Some(swap);
        if let Some(combo) = combo {
            return self.runner().fire_combo(combo, swap);
        }
        self.find(Some(swap))?;
        let Scratch { matches, wave, hits, .. } = self.scratch;
        WaveRunner { state: self.state, rules: self.rules, wave, hits }.fire_matches(matches)
    }

    /// Whether the move that has been started only rearranges items and makes no figure, as a wasted swap does.
    pub(super) fn is_quiet_move(&mut self) -> Result<bool, ScriptFailure> {
        let Scratch { wave, hits, matches, .. } = &*self.scratch;
        let rearranges = !wave.moved.is_empty() || !wave.placed.is_empty() || wave.swap.is_some();
        let takes = !wave.cleared.is_empty() || !wave.removed.is_empty();
        let changes_tiles = !wave.laid.is_empty() || !wave.unlaid.is_empty();
        let goes_on = !hits.to_fire.is_empty() || hits.to_swap.is_some() || !matches.list.is_empty();
        if !rearranges || takes || changes_tiles || goes_on {
            return Ok(false);
        }
        Ok(!self.find_before_the_fall()?)
    }

    fn find_before_the_fall(&mut self) -> Result<bool, ScriptFailure> {
        for pos in self.scratch.wave.vacated.iter() {
            self.state.board.place(pos, Cell::Filler, 0);
        }
        self.find(None)
    }

    /// Fires what has been found and all that follows. Returns false if the observer stopped it early.
    pub(super) fn settle(&mut self) -> Result<bool, ScriptFailure> {
        // How many waves the listeners of a fall have changed, how many swaps scripts have made, and the last to do so.
        let mut wave_count = 0;
        let mut swap_count = 0;
        let mut culprit = None;
        loop {
            let is_wave = !(self.scratch.matches.list.is_empty() && self.scratch.hits.to_fire.is_empty());
            let is_at_rest = !is_wave && !self.fall_listeners_pending;
            if is_at_rest && self.scratch.hits.to_swap.is_none() {
                return Ok(true);
            }
            if self.observer.extent().stops_after(self.waves) {
                return Ok(false);
            }
            if self.waves >= HARD_STOP {
                let is_scripted = wave_count > HARD_STOP / 2 || swap_count > HARD_STOP / 10;
                self.hard_stop(if is_scripted { culprit } else { None })?;
                return Ok(true);
            }
            if is_at_rest && let Some((rule, swap)) = self.scratch.hits.to_swap.take() {
                swap_count += 1;
                culprit = Some(rule);
                self.swap_at_rest(rule, swap)?;
                continue;
            }
            let to_fire = std::mem::take(&mut self.scratch.hits.to_fire);
            let is_after_fall = std::mem::take(&mut self.fall_listeners_pending);
            self.reset_wave();
            let Scratch { matches, wave, hits, .. } = self.scratch;
            let mut runner = WaveRunner { state: self.state, rules: self.rules, wave, hits };
            runner.fire_matches(matches)?;
            for (rule, cells) in to_fire {
                runner.fire_queued(rule, cells)?;
            }
            if is_after_fall && let Some(listener) = runner.run_listeners(ListenerEvent::Fall)? {
                wave_count += 1;
                culprit = Some(listener);
            }
            if is_wave { self.finish_wave()? } else { self.finish_step()? }
        }
    }

    /// Settles the board, and runs all that follows a turn. Returns false if the observer stopped it early.
    pub(super) fn finish_turn(&mut self, bonus: Option<RuleId>) -> Result<bool, ScriptFailure> {
        if !self.settle()? {
            return Ok(false);
        }
        let turn = Detail::AfterTurn { waves: self.waves, taken: self.taken, bonus };
        Ok(self.run_steps(turn)? && self.run_settled_listeners(turn)?)
    }

    /// What each `after_turn` does is a wave, which settles before the next one runs.
    fn run_steps(&mut self, detail: Detail) -> Result<bool, ScriptFailure> {
        if !self.rules.active.has_step_for_any_board && self.state.board.tiled().is_empty() {
            return Ok(true);
        }
        let steps = &self.rules.active.after_turn;
        let is_due = |board: &Board, tile: Option<RuleId>| tile.is_none_or(|tile| board.has_tile(tile));
        let steps_in_a_wave = if self.rules.engine == EngineVersion::V1 { usize::MAX } else { 1 };
        for together in steps.chunks(steps_in_a_wave) {
            if !together.iter().any(|&(_, tile)| is_due(&self.state.board, tile)) {
                continue;
            }
            if self.observer.extent().stops_after(self.waves) {
                return Ok(false);
            }
            self.step(|runner| {
                for &(step, tile) in together {
                    if is_due(&runner.state.board, tile) {
                        runner.fire_at(step, Pos::default(), detail)?;
                    }
                }
                Ok(())
            })?;
            if !self.settle()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run_settled_listeners(&mut self, turn: Detail) -> Result<bool, ScriptFailure> {
        for &listener in self.rules.listeners(ListenerEvent::Settled) {
            let extent = self.observer.extent();
            if matches!(extent, TurnExtent::OwnWaves(_)) || extent.stops_after(self.waves) {
                return Ok(false);
            }
            // An opponent's cascade does not calm for what the player took.
            self.taken = 0;
            self.step(|runner| runner.run_settled_listener(listener, turn))?;
            if !self.settle()? {
                return Ok(false);
            }
            self.state.swapped_by = None;
        }
        Ok(true)
    }

    /// Runs scripts on a settled board. What they do to it is a wave.
    pub(super) fn step<T>(
        &mut self,
        run: impl FnOnce(&mut WaveRunner) -> Result<T, ScriptFailure>,
    ) -> Result<T, ScriptFailure> {
        let answer = run(&mut self.next_wave())?;
        self.finish_step()?;
        Ok(answer)
    }

    fn finish_step(&mut self) -> Result<(), ScriptFailure> {
        if self.runner().changes_the_board() || self.would_fall() {
            return self.finish_wave();
        }
        self.runner().apply();
        self.show_cues();
        if O::IS_WATCHING && !self.scratch.wave.ledger.is_empty() {
            self.observer.scored(&self.scratch.wave, self.state);
        }
        // Even a counter that a script set can make a figure, through `when` or `find`.
        if self.rules.active.has_when || !self.rules.active.finders.is_empty() {
            self.find(None)?;
        }
        Ok(())
    }

    /// A cascade of figures is only cut short, but a listener that never lets the board rest is a mistake.
    fn hard_stop(&mut self, culprit: Option<RuleId>) -> Result<(), ScriptFailure> {
        if let Some(rule) = culprit {
            let cause = format!("kept the turn going for {HARD_STOP} waves; do listeners set each other off?");
            return Err(self.rules.failure_of(rule, &cause));
        }
        self.scratch.hits.to_fire.clear();
        self.scratch.hits.to_swap = None;
        self.fall_listeners_pending = false;
        if !self.scratch.matches.list.is_empty() {
            deal::again(self.state, self.rules, &mut self.scratch.matches)?;
            self.observer.redealt(Redeal::HardStop, &self.state.board);
        }
        Ok(())
    }

    fn would_fall(&self) -> bool {
        self.state.board.would_fall(self.rules.ruleset.fall)
    }

    fn is_calm(&self) -> bool {
        self.rules.ruleset.calm_after.is_some_and(|items| self.taken >= items)
    }

    fn note_fall(&mut self) {
        self.fall_listeners_pending = !self.state.is_opening && !self.rules.listeners(ListenerEvent::Fall).is_empty();
    }

    fn reset_wave(&mut self) {
        self.scratch.wave.reset(self.waves + 1, self.is_calm());
        self.scratch.hits.reset();
    }

    fn next_wave(&mut self) -> WaveRunner<'_> {
        self.reset_wave();
        self.runner()
    }

    fn runner(&mut self) -> WaveRunner<'_> {
        WaveRunner { state: self.state, rules: self.rules, wave: &mut self.scratch.wave, hits: &mut self.scratch.hits }
    }

    fn finish_wave(&mut self) -> Result<(), ScriptFailure> {
        self.change_board()?;
        self.fall()
    }

    /// Specials, tiles, the listeners of what was taken, and all that effects asked for.
    fn change_board(&mut self) -> Result<(), ScriptFailure> {
        let mut runner = self.runner();
        runner.fire_chain()?;
        if !runner.rules.listeners(ListenerEvent::Taken).is_empty() {
            runner.run_listeners(ListenerEvent::Taken)?;
        }
        runner.apply();
        self.waves += 1;
        self.taken += self.scratch.wave.items;
        Ok(())
    }

    /// The fall and the refill, after which the next wave's matches are looked for.
    pub(super) fn fall(&mut self) -> Result<(), ScriptFailure> {
        let is_calm = self.is_calm();
        let Scratch { wave: Wave { vacated, movements, number, .. }, emptied, .. } = self.scratch;
        emptied.clear();
        let entrances = self.state.board.fall(self.rules.ruleset.fall, vacated, emptied, |movement| {
            if O::IS_WATCHING {
                movements.push(movement);
            }
        });
        let has_source = |tile: Option<RuleId>| tile.is_none_or(|tile| self.state.board.has_tile(tile));
        if self.rules.active.spawns.iter().any(|(_, spawn)| has_source(spawn.tile)) {
            deal::by_spawns(self.state, self.rules, *number, entrances.as_ref(), emptied)?;
            self.state.status.read_counters(&self.state.counters, &self.rules.all);
        }
        if self.state.level.refill {
            if is_calm {
                deal::calmly(self.state, self.rules, emptied);
            } else {
                deal::at_random(self.state, emptied);
            }
        }
        self.show_cues();
        self.observer.wave(&self.scratch.wave, self.state);
        self.note_fall();
        self.find(None).map(drop)
    }

    fn show_cues(&mut self) {
        if O::IS_WATCHING {
            for cue in self.state.queued.cues.drain(..) {
                self.observer.cue(cue);
            }
        }
    }
}
