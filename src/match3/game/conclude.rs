//! What follows a turn that has settled: the win and its finale, the gauges, and the search for a move.

use super::Game;
use crate::match3::cascade::{Cascade, SCRATCH};
use crate::match3::{
    LegalTurns, ListenerEvent, Observer, Redeal, Rules, ScriptFailure, Stuck, SwapRule, TurnExtent, deal,
};

/// How many deals a board with no move gets, before it is taken that none has one.
const SHUFFLES: usize = 100;
/// The same, where every move of a script has to be tried on each deal.
const SHUFFLES_WITH_MOVES: usize = 5;
/// How many calls and waves the listeners of a win may take together.
const LONGEST_FINALE: u32 = 2000;

impl Game {
    pub(super) fn conclude(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<(), ScriptFailure> {
        if !self.state.is_won && self.status().is_contract_filled() {
            self.state.is_won = true;
            if observer.extent() == TurnExtent::Whole {
                self.play_finale(rules, observer)?;
            }
        }
        if !self.status().gauges.is_empty() {
            self.update_gauges(rules)?;
        }
        self.look_for_a_move(rules, observer)
    }

    fn play_finale(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<(), ScriptFailure> {
        let mut length = 0;
        for &listener in rules.listeners(ListenerEvent::Won) {
            loop {
                let goes_on = Cascade::run(&mut self.state, rules, observer, |cascade| {
                    let goes_on = cascade.step(|runner| runner.run_listener(listener, ListenerEvent::Won))?;
                    cascade.settle()?;
                    length += 1 + cascade.waves;
                    Ok::<_, ScriptFailure>(goes_on)
                })?;
                if !goes_on {
                    break;
                }
                if length > LONGEST_FINALE {
                    let cause = format!("still returns true after {LONGEST_FINALE} calls and waves; does it ever end?");
                    return Err(rules.failure_of(listener, &cause));
                }
            }
        }
        self.stock_offers(rules)
    }

    pub(super) fn update_gauges(&mut self, rules: &Rules) -> Result<(), ScriptFailure> {
        self.state.status.read_counters(&self.state.counters, &rules.all);
        for nth in 0..self.status().gauges.len() {
            let id = self.status().gauges[nth].counter;
            self.state.status.gauges[nth].goal = match rules[id].counter().and_then(|counter| counter.goal) {
                Some(goal) if rules[id].in_play => {
                    Some(rules.scripts.goal(goal, &mut self.state).map_err(ScriptFailure::of(id, goal))?)
                }
                _ => None,
            };
        }
        Ok(())
    }

    pub(super) fn look_for_a_move(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<(), ScriptFailure> {
        self.is_stuck = false;
        if self.outcome().is_some() || LegalTurns::has_move(&self.state, rules)? {
            return Ok(());
        }
        if rules.ruleset.stuck == Stuck::Lose {
            self.is_stuck = true;
        } else if !self.shuffle(rules, observer)? {
            self.is_stuck = rules.bonuses().all(|(id, ..)| self.check_means(id, rules).is_err());
        }
        Ok(())
    }

    /// Deals or shuffles the board until it has a move, and says whether it then does.
    #[cold]
    fn shuffle(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<bool, ScriptFailure> {
        // Free swaps gain nothing by it, unless a script chooses among them.
        if rules.ruleset.swap == SwapRule::Free && rules.active.allows.is_empty() {
            return Ok(false);
        }
        let dead = self.state.board.clone();
        let tries = if rules.active.moves.is_empty() { SHUFFLES } else { SHUFFLES_WITH_MOVES };
        for _ in 0..tries {
            let has_no_figure = SCRATCH.with_borrow_mut(|scratch| match rules.ruleset.stuck {
                Stuck::Shuffle => deal::shuffle(&mut self.state, rules, &mut scratch.matches),
                _ => deal::again(&mut self.state, rules, &mut scratch.matches).map(|()| true),
            })?;
            if has_no_figure && LegalTurns::has_move(&self.state, rules)? {
                let why = if rules.ruleset.stuck == Stuck::Shuffle { Redeal::Shuffled } else { Redeal::NoMove };
                observer.redealt(why, &self.state.board);
                return Ok(true);
            }
        }
        self.state.board = dead;
        Ok(false)
    }
}
