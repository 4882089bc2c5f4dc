//! What functions have answered, so that Lua need not run them again.
//!
//! A function that keeps no state knows only what it asks of the API. So its calls make a tree: each node is what it
//! asked next, each branch a fact that it was told, and each leaf what it then did. A call that uses anything but
//! [queries](Query), cell sets and a few of the board's methods is not remembered.

use rustc_hash::FxHashMap;

use super::api::{Fact, Query, Scene};
use crate::match3::{Callback, Cells, EffectAnswer, NewItem, Pos, QueuedActions};

/// A costlier call is run each time, so that the limits on a turn do not depend on what is remembered.
pub(super) const MOST_INSTRUCTIONS: u64 = 500;
/// Enough for every effect, cell and kind of a small board.
const MOST_NODES: usize = 7000;

pub(super) struct CallCache<T> {
    ground: Cells,
    nodes: FxHashMap<CallBranch, CallNode<T>>,
}

/// The number of the node that asked, and what it was told.
type CallBranch = (usize, Fact);

enum CallNode<T> {
    Asks { number: usize, query: Query },
    Ends(T),
}

/// All the trees grow from node 0, which asks which function is called.
fn root_of(callback: Callback) -> CallBranch {
    (0, Fact::Whole(callback.0.into()))
}

impl<T> Default for CallCache<T> {
    fn default() -> Self {
        Self { ground: Cells::EMPTY, nodes: FxHashMap::default() }
    }
}

impl<T> CallCache<T> {
    /// What the function did when it was last told all that it would be told now.
    #[inline]
    pub(super) fn recall(&self, callback: Callback, scene: &Scene) -> Option<&T> {
        if self.ground != *scene.state.board.ground() {
            return None;
        }
        let mut branch = root_of(callback);
        loop {
            match self.nodes.get(&branch)? {
                CallNode::Asks { number, query } => branch = (*number, scene.answer(query)),
                CallNode::Ends(outcome) => return Some(outcome),
            }
        }
    }

    pub(super) fn remember(&mut self, callback: Callback, ground: &Cells, asked: Vec<(Query, Fact)>, outcome: T) {
        if self.ground != *ground || self.nodes.len() >= MOST_NODES {
            self.ground = ground.clone();
            self.nodes.clear();
        }
        let mut branch = root_of(callback);
        for (query, fact) in asked {
            let number = self.nodes.len() + 1;
            match self.nodes.entry(branch).or_insert_with(|| CallNode::Asks { number, query: query.clone() }) {
                CallNode::Asks { number, query: known } if *known == query => branch = (*number, fact),
                // It went another way after the same facts, so it keeps some state after all.
                _ => return,
            }
        }
        self.nodes.entry(branch).or_insert(CallNode::Ends(outcome));
    }
}

/// What an effect asked for and answered.
pub(super) struct EffectOutcome {
    actions: Box<[KeptAction]>,
    answer: EffectAnswer,
}

enum KeptAction {
    Clear(Cells),
    Fire(Cells),
    Put(Pos, NewItem),
}

impl EffectOutcome {
    /// Of the effect that has just run. The queue had that many puts before it, and nothing to clear or fire.
    pub(super) fn of(queued: &QueuedActions, earlier_puts: usize, answer: EffectAnswer) -> Self {
        let mut actions =
            Vec::from_iter(queued.puts[earlier_puts..].iter().map(|&(pos, item)| KeptAction::Put(pos, item)));
        if !queued.clear.is_empty() {
            actions.push(KeptAction::Clear(queued.clear.clone()));
        }
        if !queued.fire.is_empty() {
            actions.push(KeptAction::Fire(queued.fire.clone()));
        }
        Self { actions: actions.into(), answer }
    }

    #[inline]
    pub(super) fn repeat(&self, queued: &mut QueuedActions) -> EffectAnswer {
        for action in &self.actions {
            match action {
                KeptAction::Clear(cells) => queued.clear |= cells,
                KeptAction::Fire(cells) => queued.fire |= cells,
                KeptAction::Put(pos, item) => queued.puts.push((*pos, *item)),
            }
        }
        self.answer.clone()
    }
}
