//! What flashes, flies or is written over the board for a moment.

use crate::match3::{Kind, Pos, RuleId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub shape: EffectShape,
    /// Where it starts.
    pub at: Pos,
    /// It has this rule's colour and sprite or, failing that, the kind's colour.
    pub rule: Option<RuleId>,
    pub kind: Option<Kind>,
    /// How much of it has passed, from 0 to 1.
    pub share: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EffectShape {
    /// The rule's sprite, held over the cell and then dropped on it.
    Held,
    Drop,
    /// A streak along a row, a column or a diagonal, to that cell.
    Beam(Pos),
    /// A ring that grows to that many cells.
    Shock(f32),
    /// A bolt to one of many cells.
    Bolt(Pos),
    /// The rule's sprite, on its way to that cell.
    Flight(Pos),
    /// Words that rise from the cell.
    Text(String),
    /// Large words across the board.
    Cheer(String),
    Confetti,
}

impl Effect {
    /// The share of a blast's time in which its front travels. It fades for the rest.
    pub(super) const TRAVEL: f32 = 0.6;

    pub(crate) fn new(shape: EffectShape, at: Pos, share: f32) -> Self {
        Self { shape, at, rule: None, kind: None, share }
    }
}
