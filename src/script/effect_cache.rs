//! What simple effects did, so that Lua need not run them again.
//!
//! Most effects clear a row, or leave a special where they fired. If a function has no upvalue, not even the globals,
//! and its file has no `string` of its own, all that it knows comes through the API. If it used only the fields and
//! methods below, the same place, kind and direction on the same ground must give the same actions.

use std::collections::HashMap;

use crate::match3::{Callback, Cells, Detail, EffectAnswer, GameState, NewItem, Pos, TriggerInfo};

pub(super) const FIELDS: [&str; 4] = ["row", "col", "kind", "direction"];
pub(super) const METHODS: [&str; 14] =
    ["all", "none", "cell", "row", "column", "line", "rect", "grow", "beside", "shift", "each", "clear", "fire", "put"];

/// A costlier call is run each time, so that the limits on a turn do not depend on what is remembered.
pub(super) const MOST_INSTRUCTIONS: u64 = 500;
/// Enough for every effect, cell and kind of a small board.
const MOST_REMEMBERED: usize = 7000;

#[derive(Default)]
pub(super) struct EffectCache {
    ground: Cells,
    actions: HashMap<EffectKey, Actions>,
}

/// An effect and its [`FIELDS`], as one number, which is quick to hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EffectKey(u64);

struct Actions {
    clear: Cells,
    fire: Cells,
    puts: Vec<(Pos, NewItem)>,
    answer: EffectAnswer,
}

impl EffectKey {
    pub(super) fn new(callback: Callback, TriggerInfo { at, kind, detail, .. }: TriggerInfo) -> Option<Self> {
        let direction = match detail {
            Detail::Match { direction } => direction.map_or(0, |direction| direction as u8 + 1),
            Detail::Special | Detail::Combo { .. } => 0,
            _ => return None,
        };
        let fields = [at.row as u8, at.col as u8, kind.map_or(0, |kind| kind.letter() as u8), direction];
        Some(Self(u64::from(callback.0) << 32 | u64::from(u32::from_le_bytes(fields))))
    }
}

impl EffectCache {
    /// If the effect is remembered, queues its actions and returns its answer.
    pub(super) fn repeat(&self, key: EffectKey, state: &mut GameState) -> Option<EffectAnswer> {
        if self.ground != *state.board.ground() {
            return None;
        }
        let Actions { clear, fire, puts, answer } = self.actions.get(&key)?;
        state.queued.clear |= clear;
        state.queued.fire |= fire;
        state.queued.puts.extend_from_slice(puts);
        Some(answer.clone())
    }

    /// Notes what an effect has just queued. Only the puts of earlier effects are still in the queue.
    pub(super) fn remember(&mut self, key: EffectKey, state: &GameState, earlier_puts: usize, answer: EffectAnswer) {
        if self.ground != *state.board.ground() || self.actions.len() >= MOST_REMEMBERED {
            self.ground = state.board.ground().clone();
            self.actions.clear();
        }
        let clear = state.queued.clear.clone();
        let fire = state.queued.fire.clone();
        self.actions.insert(key, Actions { clear, fire, puts: state.queued.puts[earlier_puts..].to_vec(), answer });
    }
}
