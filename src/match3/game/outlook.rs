//! What the next move would earn, for the screens to show.

use super::Game;
use crate::match3::ledger::round_down;
use crate::match3::{Board, Detail, LedgerLine, Pos, RuleId, Rules, ScriptFailure, Trigger, TriggerInfo, scoring};

impl Game {
    /// A copy with another board, as scripts would find it once the next move is made.
    pub(crate) fn in_next_move(&self, board: Board) -> Self {
        let mut game = self.clone();
        game.rearrange(board);
        game.state.turn = game.state.turn.saturating_add(1);
        game.state.status.spend_move();
        game
    }

    /// What that many of a rule's own points come to in the next move, by the adjustments that ask for no particular
    /// kind, place or shape.
    pub(crate) fn quote(&self, rule: RuleId, points: u32, rules: &Rules) -> Result<LedgerLine, ScriptFailure> {
        let mut game = self.in_next_move(self.board().as_seen());
        game.begin(rules);
        game.state.is_watched = true;
        let at = Pos::new(self.board().rows() as i16 / 2, self.board().cols() as i16 / 2);
        let info = TriggerInfo { rule, wave: 1, at, kind: None, taken: Some(0), detail: Detail::Earned };
        let base = round_down(f64::from(points) * f64::from(rules.ruleset.scale) * rules[rule].points_scale());
        let mut steps = Vec::new();
        let points = scoring::adjusted(base, Trigger::of(info), &mut game.state, rules, &mut steps)?;
        Ok(LedgerLine { rule, at, base, steps, points })
    }

    /// What all that the next move earns will be multiplied by.
    pub(crate) fn next_multiplier(&self, rules: &Rules) -> Result<f64, ScriptFailure> {
        // The quote must name some rule. One that never scores is one that no adjustment singles out.
        let Some(&(adjustment, _)) = rules.active.adjustments.first() else { return Ok(1.0) };
        let (_, multiplier) = self.quote(adjustment, 1, rules)?.sum_and_multiplier(|_| true);
        Ok(multiplier)
    }
}
