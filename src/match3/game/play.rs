//! Playing a turn.

use super::Game;
use crate::match3::cascade::Cascade;
use crate::match3::{Board, Choice, Move, Observer, Refusal, Rules, ScriptFailure, Swap, SwapRule, Turn, TurnError};

impl Game {
    /// Plays a turn, and returns whether it ran to its end, which only the observer can prevent.
    ///
    /// A refusal changes nothing. A failing script leaves the game in mid-turn: see [`attempt`](Self::attempt).
    pub(crate) fn play(&mut self, turn: &Turn, rules: &Rules, observer: &mut impl Observer) -> Result<bool, TurnError> {
        if turn.is_shopping() {
            self.shop(turn, rules, observer)?;
            return Ok(true);
        }
        if self.outcome().is_some() {
            return Err(Refusal::LevelOver.into());
        }
        self.begin(rules);
        let last_turn = self.state.turn;
        self.state.turn = last_turn.saturating_add(1);
        let played = match turn {
            Turn::Swap(swap) => self.swap(*swap, rules, observer),
            _ => self.aim(turn, rules, observer),
        };
        match played {
            Ok(true) => self.conclude(rules, observer).map_err(|failure| rules.blame(failure))?,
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
        if let Some(turn) = turn {
            return self.play(turn, rules, observer);
        }
        let is_settled = self.settle_only(rules, observer)?;
        if is_settled {
            self.conclude(rules, observer).map_err(|failure| rules.blame(failure))?;
        }
        Ok(is_settled)
    }

    /// Settles the board as it stands, with no finale and no search for a move after it.
    pub(crate) fn settle_only(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<bool, ScriptFailure> {
        self.begin(rules);
        self.settle(rules, observer).map_err(|failure| rules.blame(failure))
    }

    /// For a game whose rules have changed: the only move may have gone with them.
    pub(crate) fn keep_playable(&mut self, rules: &Rules) -> Result<(), ScriptFailure> {
        self.begin(rules);
        let mut checked = self.clone();
        checked.look_for_a_move(rules, &mut ()).map_err(|failure| rules.blame(failure))?;
        *self = checked;
        Ok(())
    }

    /// Opens the budget of a turn, and tells scripts what it is played by.
    pub(super) fn begin(&mut self, rules: &Rules) {
        rules.scripts.begin();
        self.state.rules = Some(rules.shared());
        self.state.swapped_by = None;
    }

    pub(super) fn settle(&mut self, rules: &Rules, observer: &mut impl Observer) -> Result<bool, ScriptFailure> {
        Cascade::run(&mut self.state, rules, observer, |cascade| {
            cascade.find(None)?;
            cascade.note_if_still();
            cascade.fill_empty_cells()?;
            cascade.settle()
        })
    }

    fn swap(&mut self, swap: Swap, rules: &Rules, observer: &mut impl Observer) -> Result<bool, TurnError> {
        let Swap { from, to } = swap;
        let combo = self.check_swap(swap, rules)?;
        if let Some(refusal) = self.state.veto(swap, rules)? {
            return Err(refusal.into());
        }
        self.state.board.exchange(from, to);
        let played = Cascade::run(&mut self.state, rules, observer, |cascade| {
            if combo.is_none() && !cascade.find(Some(swap))? && rules.ruleset.swap == SwapRule::MustMatch {
                return Err(Refusal::NoMatch.into());
            }
            cascade.accept(swap);
            if let Some(combo) = combo {
                cascade.combo(combo, swap)?;
            }
            Ok(cascade.finish_turn(None)?)
        });
        if let Err(TurnError::Refused(_)) = played {
            self.state.board.exchange(from, to);
        }
        played
    }

    /// Plays a bonus or a move.
    fn aim(&mut self, turn: &Turn, rules: &Rules, observer: &mut impl Observer) -> Result<bool, TurnError> {
        // An effect may draw a random number or set a counter, and then decline.
        let before = self.state.clone();
        let played = match (rules.moves().find(|(_, rule, _)| turn.id() == Some(&rule.id)), turn) {
            (Some(_), Turn::Bonus { choice: Some(Choice::Kind(_)), .. }) => Err(Refusal::WrongChoice.into()),
            (Some((rule, _, &scripted_move)), _) => {
                let aim = turn.aim();
                scripted_move.check_aim(&aim, self.board())?;
                Cascade::run(&mut self.state, rules, observer, |cascade| {
                    cascade.start_move(rule, scripted_move, &aim)?;
                    cascade.fall()?;
                    Ok(cascade.finish_turn(None)?)
                })
            }
            (None, &Turn::Bonus { ref id, at, choice }) => {
                let bonus = self.check_bonus(id, at, choice, rules)?;
                Cascade::run(&mut self.state, rules, observer, |cascade| {
                    cascade.bonus(bonus, at, choice)?;
                    Ok(cascade.finish_turn(Some(bonus))?)
                })
            }
            (None, _) if rules.bonuses().any(|(_, rule, _)| turn.id() == Some(&rule.id)) => {
                Err(Refusal::WrongChoice.into())
            }
            (None, _) => Err(Refusal::NoSuchBonus.into()),
        };
        if let Err(TurnError::Refused(_)) = played {
            self.state = before;
        }
        played
    }

    /// The board as a move would leave it, if it only rearranges items and makes no figure, even where it must make one.
    pub(crate) fn rearranged_by(&self, turn: &Turn, rules: &Rules) -> Option<Board> {
        let (rule, _, &scripted_move) = rules.moves().find(|(_, rule, _)| turn.id() == Some(&rule.id))?;
        let aim = turn.aim();
        scripted_move.check_aim(&aim, self.board()).ok()?;
        let mut fork = self.as_seen().fork(0);
        fork.begin(rules);
        fork.state.turn = fork.state.turn.saturating_add(1);
        let is_quiet = Cascade::run(&mut fork.state, rules, &mut (), |cascade| {
            cascade.start_move(rule, Move { must_match: false, ..scripted_move }, &aim)?;
            Ok::<_, TurnError>(cascade.is_quiet_move()?)
        });
        is_quiet.ok()?.then_some(fork.state.board)
    }
}
