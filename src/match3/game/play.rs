//! Playing a turn.

use super::Game;
use crate::match3::cascade::{Cascade, SCRATCH};
use crate::match3::{
    Asks, Cell, Choice, Observer, Pos, Refusal, RuleId, Rules, ScriptFailure, Swap, SwapRule, Turn, TurnError,
};

impl Game {
    /// Plays a turn, and returns whether it ran to its end, which only the observer's wave limit prevents.
    ///
    /// A refusal changes nothing. A failing script leaves the game in mid-turn: see [`attempt`](Self::attempt).
    pub(crate) fn play(&mut self, turn: &Turn, rules: &Rules, observer: &mut impl Observer) -> Result<bool, TurnError> {
        if self.outcome().is_some() {
            return Err(Refusal::LevelOver.into());
        }
        rules.scripts.begin();
        let last_turn = self.state.turn;
        self.state.turn = last_turn.saturating_add(1);
        let played = match turn {
            Turn::Swap(swap) => self.swap(*swap, rules, observer),
            Turn::Bonus { id, at, choice } => self.use_bonus(id, *at, *choice, rules, observer),
        };
        match played {
            Ok(true) => self.look_for_a_move(rules, observer).map_err(|failure| rules.blame(failure))?,
            Err(TurnError::Refused(_)) => self.state.turn = last_turn,
            Err(TurnError::Failed(failure)) => return Err(rules.blame(failure).into()),
            Ok(false) => {}
        }
        played
    }

    /// Plays a turn or, given none, settles the board as it stands.
    pub(crate) fn resolve(
        &mut self,
        turn: Option<&Turn>,
        rules: &Rules,
        observer: &mut impl Observer,
    ) -> Result<bool, TurnError> {
        match turn {
            Some(turn) => self.play(turn, rules, observer),
            None => {
                rules.scripts.begin();
                let is_settled = self.settle(rules, observer).map_err(|failure| rules.blame(failure))?;
                if is_settled {
                    self.look_for_a_move(rules, observer)?;
                }
                Ok(is_settled)
            }
        }
    }

    /// For a game whose rules have changed: the only swap that matched may have gone with them.
    pub(crate) fn keep_playable(&mut self, rules: &Rules) -> Result<(), ScriptFailure> {
        rules.scripts.begin();
        let mut checked = self.clone();
        checked.look_for_a_move(rules, &mut ()).map_err(|failure| rules.blame(failure))?;
        *self = checked;
        Ok(())
    }

    pub(super) fn settle(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<bool, ScriptFailure> {
        self.cascade(rules, observer, |cascade| {
            cascade.find(None)?;
            cascade.settle()
        })
    }

    pub(super) fn look_for_a_move(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<(), ScriptFailure> {
        self.is_stuck = false;
        if self.outcome().is_none() {
            let has_move = self.cascade(rules, observer, |cascade| cascade.ensure_move())?;
            self.is_stuck = !has_move && rules.bonuses().all(|(id, ..)| self.status().stock_of(id) == 0);
        }
        Ok(())
    }

    fn cascade<O: Observer, T>(
        &mut self,
        rules: &Rules,
        observer: &mut O,
        run: impl FnOnce(&mut Cascade<O>) -> T,
    ) -> T {
        SCRATCH.with_borrow_mut(|scratch| run(&mut Cascade::new(&mut self.state, rules, scratch, observer)))
    }

    fn swap(&mut self, swap: Swap, rules: &Rules, observer: &mut impl Observer) -> Result<bool, TurnError> {
        let Swap { from, to } = swap;
        let combo = self.check_swap(swap, rules)?;
        self.state.board.exchange(from, to);
        let played = self.cascade(rules, observer, |cascade| {
            if combo.is_none() && !cascade.find(Some(swap))? && rules.ruleset.swap == SwapRule::MustMatch {
                return Err(Refusal::NoMatch.into());
            }
            cascade.accept(swap);
            if let Some((combo, is_reversed)) = combo {
                cascade.combo(combo, if is_reversed { [from, to] } else { [to, from] }, to)?;
            }
            Ok(cascade.settle()? && cascade.after_turn(None)?)
        });
        if let Err(TurnError::Refused(_)) = played {
            self.state.board.exchange(from, to);
        }
        played
    }

    /// Returns the combo that the swap sets off, if any.
    fn check_swap(&self, Swap { from, to }: Swap, rules: &Rules) -> Result<Option<(RuleId, bool)>, Refusal> {
        let board = self.board();
        match (board.get(from), board.get(to)) {
            _ if !board.contains(from) || !board.contains(to) => Err(Refusal::OffTheBoard),
            _ if !from.neighbours().contains(&to) => Err(Refusal::NotNeighbours),
            (Cell::Hole, _) | (_, Cell::Hole) => Err(Refusal::Hole),
            (Cell::Blocked, _) | (_, Cell::Blocked) => Err(Refusal::Blocked),
            (a, b) => match rules.combo_of(a, b) {
                None if a == b => Err(Refusal::Identical),
                combo => Ok(combo),
            },
        }
    }

    fn use_bonus(
        &mut self,
        id: &str,
        at: Pos,
        choice: Option<Choice>,
        rules: &Rules,
        observer: &mut impl Observer,
    ) -> Result<bool, TurnError> {
        let bonus = self.check_bonus(id, at, choice, rules)?;
        // An effect may draw a random number or set a counter, and then decline.
        let before = self.state.clone();
        self.state.status.grant(bonus, -1);
        let played = self.cascade(rules, observer, |cascade| match cascade.bonus(bonus, at, choice)? {
            true => Ok(cascade.settle()? && cascade.after_turn(Some(bonus))?),
            false => Err(Refusal::Declined.into()),
        });
        if let Err(TurnError::Refused(_)) = played {
            self.state = before;
        }
        played
    }

    fn check_bonus(&self, id: &str, at: Pos, choice: Option<Choice>, rules: &Rules) -> Result<RuleId, Refusal> {
        let (rule, _, bonus) = rules.bonuses().find(|(_, rule, _)| *rule.id == *id).ok_or(Refusal::NoSuchBonus)?;
        let aim = |pos| match self.board().get(pos) {
            Cell::Hole if self.board().contains(pos) => Err(Refusal::Hole),
            Cell::Hole => Err(Refusal::OffTheBoard),
            _ => Ok(rule),
        };
        match (bonus.asks, choice) {
            _ if self.status().stock_of(rule) == 0 => Err(Refusal::OutOfStock),
            (Asks::Nothing, None) if self.board().contains(at) => Ok(rule),
            (Asks::Aim | Asks::Nothing, None) => aim(at),
            (Asks::AimAndKind, Some(Choice::Kind(kind))) if self.level().kinds.contains(&kind) => aim(at),
            (Asks::AimAndCell, Some(Choice::Cell(second))) => aim(at).and(aim(second)),
            _ => Err(Refusal::WrongChoice),
        }
    }
}
