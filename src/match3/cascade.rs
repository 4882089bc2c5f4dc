//! Wave after wave, until the board holds no figure.

use super::deal;
use super::find::{find, occasion};
use super::firing::{Marks, Volley};
use super::pattern::Matches;
use super::swaps::{FiringSwaps, legal_swaps};
use super::{Board, Cells, Choice, Detail, Fault, Observer, Pos, Redeal, RuleId, Rules, Stage, Swap, SwapRule, Wave};

/// After this many waves, a board that still holds a figure is dealt again.
pub(crate) const HARD_STOP: u32 = 100;

/// How many deals a board with no move gets, before it is taken that none has one.
const SHUFFLES: usize = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    pub matches: Matches,
    wave: Wave,
    marks: Marks,
    emptied: Cells,
}

/// The waves of one turn or opening.
pub(super) struct Cascade<'a, O> {
    stage: &'a mut Box<Stage>,
    rules: &'a Rules,
    scratch: &'a mut Scratch,
    observer: &'a mut O,
    waves: u32,
    taken: u32,
}

impl<'a, O: Observer> Cascade<'a, O> {
    pub(super) fn new(
        stage: &'a mut Box<Stage>,
        rules: &'a Rules,
        scratch: &'a mut Scratch,
        observer: &'a mut O,
    ) -> Self {
        scratch.marks.held.clear();
        Self { stage, rules, scratch, observer, waves: 0, taken: 0 }
    }

    /// Looks for the next wave's matches, and says whether there are any.
    pub(super) fn find(&mut self, swap: Option<Swap>) -> Result<bool, Fault> {
        self.scratch.matches.reset(swap);
        find(self.stage, self.rules, self.waves + 1, &mut self.scratch.matches)?;
        Ok(!self.scratch.matches.list.is_empty())
    }

    /// Pays for a swap that has been made.
    pub(super) fn accept(&mut self, swap: Swap) {
        self.stage.standing.add_moves(-1);
        self.stage.standing.moves_made = self.stage.standing.moves_made.saturating_add(1);
        self.observer.swapped(swap, &self.stage.board);
    }

    pub(super) fn combo(&mut self, rule: RuleId, pair: [Pos; 2], at: Pos) -> Result<(), Fault> {
        self.volley().0.fire_combo(rule, pair, at)?;
        self.finish_wave()?;
        self.find(None).map(drop)
    }

    /// Returns false if the bonus declines.
    pub(super) fn bonus(&mut self, rule: RuleId, at: Pos, choice: Option<Choice>) -> Result<bool, Fault> {
        let accepted = self.volley().0.fire_at(rule, at, Detail::Bonus { choice })?;
        if accepted {
            self.finish_wave()?;
            self.find(None)?;
        }
        Ok(accepted)
    }

    /// Fires what has been found and all that follows. Returns false if the observer stopped it early.
    pub(super) fn settle(&mut self) -> Result<bool, Fault> {
        while !(self.scratch.matches.list.is_empty() && self.scratch.marks.held.is_empty()) {
            if self.waves >= self.observer.wave_limit() {
                return Ok(false);
            }
            if self.waves >= HARD_STOP {
                self.hard_stop()?;
                break;
            }
            let held = std::mem::take(&mut self.scratch.marks.held);
            let (mut volley, matches) = self.volley();
            for found in &matches.list {
                volley.fire_match(occasion(matches, found, volley.wave.number))?;
            }
            held.into_iter().try_for_each(|(rule, cells)| volley.fire_held(rule, cells))?;
            self.finish_wave()?;
            self.find(None)?;
        }
        Ok(true)
    }

    /// Runs the steps that follow a turn, as one wave, and settles what they start.
    pub(super) fn after_turn(&mut self, bonus: Option<RuleId>) -> Result<bool, Fault> {
        let steps = &self.rules.active.after_turn;
        let is_due =
            |board: &Board, tile: Option<RuleId>| tile.is_none_or(|tile| board.tiles_of(tile).next().is_some());
        if !steps.iter().any(|&(_, tile)| is_due(&self.stage.board, tile)) || self.waves >= self.observer.wave_limit() {
            return Ok(true);
        }
        let detail = Detail::AfterTurn { waves: self.waves, taken: self.taken, bonus };
        let (mut volley, _) = self.volley();
        for &(step, tile) in steps {
            if is_due(&volley.stage.board, tile) {
                volley.fire_at(step, Pos::default(), detail)?;
            }
        }
        let is_wave = volley.changes_the_board();
        if is_wave {
            self.finish_wave()?;
        } else {
            volley.apply();
        }
        // Even a counter that a step set can make a figure, through `when` or `find`.
        if is_wave || self.rules.active.has_when || !self.rules.active.finders.is_empty() {
            self.find(None)?;
        }
        self.settle()
    }

    /// Says whether there is a swap to play, after dealing a `must_match` board again for as long as it has none.
    pub(super) fn ensure_move(&mut self) -> Result<bool, Fault> {
        let rules = self.rules;
        if rules.ruleset.swap == SwapRule::Free {
            return Ok(legal_swaps(&self.stage.board).next().is_some());
        }
        let has_move = |stage: &Stage| -> Result<bool, Fault> {
            Ok(rules.active.matcher.sees_a_swap(&stage.board)
                || FiringSwaps::on(&stage.board, rules).any(stage, rules)?)
        };
        if has_move(self.stage)? {
            return Ok(true);
        }
        let dead = self.stage.board.clone();
        for _ in 0..SHUFFLES {
            deal::again(self.stage, rules, &mut self.scratch.matches)?;
            if has_move(self.stage)? {
                self.observer.redealt(Redeal::NoMove, &self.stage.board);
                return Ok(true);
            }
        }
        self.stage.board = dead;
        Ok(false)
    }

    fn hard_stop(&mut self) -> Result<(), Fault> {
        self.scratch.marks.held.clear();
        if !self.scratch.matches.list.is_empty() {
            deal::again(self.stage, self.rules, &mut self.scratch.matches)?;
            self.observer.redealt(Redeal::HardStop, &self.stage.board);
        }
        Ok(())
    }

    fn is_calm(&self) -> bool {
        self.rules.ruleset.calm_after.is_some_and(|items| self.taken >= items)
    }

    /// Starts the next wave.
    fn volley(&mut self) -> (Volley<'_>, &Matches) {
        self.scratch.wave.reset(self.waves + 1, self.is_calm());
        self.scratch.marks.reset();
        let Scratch { matches, wave, marks, .. } = self.scratch;
        (Volley { stage: self.stage, rules: self.rules, wave, marks }, matches)
    }

    /// Specials, tiles, clearing, the fall and the refill.
    fn finish_wave(&mut self) -> Result<(), Fault> {
        let Scratch { wave, marks, .. } = self.scratch;
        let mut volley = Volley { stage: self.stage, rules: self.rules, wave, marks };
        volley.fire_chain()?;
        volley.apply();
        self.waves += 1;
        self.taken += wave.items;

        let is_calm = self.is_calm();
        let Scratch { wave, emptied, .. } = self.scratch;
        emptied.clear();
        self.stage.board.fall(&wave.vacated, emptied);
        match self.stage.level.refill {
            true if is_calm => deal::calmly(self.stage, self.rules, emptied),
            true => deal::at_random(self.stage, emptied),
            false => {}
        }
        self.observer.wave(wave, self.stage);
        Ok(())
    }
}
