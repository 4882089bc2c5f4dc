//! Every turn that can be played, for a program that plays from outside.

use super::Game;
use crate::match3::{Asks, Choice, Observer, Pos, Rules, ScriptFailure, Turn, TurnError, TurnExtent};

/// Plays a turn only as far as it takes to know whether it is refused.
struct UntilAccepted;

impl Observer for UntilAccepted {
    fn extent(&self) -> TurnExtent {
        TurnExtent::OwnWaves(0)
    }
}

impl Game {
    /// The swaps that fire, the scripts' moves, the other swaps, and then the bonuses, as far as the player can tell.
    /// If hidden items leave no swap or move that is certain, the guesses take their place.
    pub(crate) fn every_turn(&self, rules: &Rules) -> Result<Vec<Turn>, ScriptFailure> {
        if self.outcome().is_some() {
            return Ok(Vec::new());
        }
        let seen = self.as_seen();
        let legal = seen.legal_turns(rules);
        let mut turns = legal.swaps_and_moves()?;
        if turns.is_empty() {
            turns = legal.guesses()?;
        }
        for turn in seen.aims_of_bonuses(rules) {
            if seen.fork(0).accepts(&turn, rules)? {
                turns.push(turn);
            }
        }
        Ok(turns)
    }

    /// Whether a turn would be played. It takes a copy of a game, which it leaves in mid-turn.
    pub(crate) fn accepts(mut self, turn: &Turn, rules: &Rules) -> Result<bool, ScriptFailure> {
        match self.play(turn, rules, &mut UntilAccepted) {
            Err(TurnError::Failed(failure)) => Err(failure),
            played => Ok(played.is_ok()),
        }
    }

    /// A second cell is one beside the first: all pairs would be millions on a large board.
    fn aims_of_bonuses(&self, rules: &Rules) -> Vec<Turn> {
        let ground = self.board().ground();
        let mut turns = Vec::new();
        for (_, rule, bonus) in rules.bonuses().filter(|&(id, ..)| self.check_means(id, rules).is_ok()) {
            let cell_count = if bonus.asks == Asks::Nothing { 1 } else { ground.len() };
            for at in ground.iter().take(cell_count) {
                let choices: Vec<Option<Choice>> = match bonus.asks {
                    Asks::Aim | Asks::Nothing => vec![None],
                    Asks::AimAndKind => self.level().kinds.iter().map(|&kind| Some(Choice::Kind(kind))).collect(),
                    Asks::AimAndCell => Pos::STEPS.iter().map(|&step| Some(Choice::Cell(at + step))).collect(),
                };
                turns.extend(choices.into_iter().map(|choice| Turn::Bonus { id: rule.id.to_string(), at, choice }));
            }
        }
        turns
    }
}
