//! What functions have answered, so that Lua need not run them again.
//!
//! A function that keeps no state knows only what it asks of the API. So its calls make a tree: each node is what it
//! asked next, each branch a fact that it was told, and each leaf what it then did. A call that uses anything but
//! [questions](Question), cell sets and the [`METHODS`] below is not remembered.

use rustc_hash::FxHashMap;

use super::api::{Fact, Question, Scene};
use crate::match3::{Callback, Cells, EffectAnswer, GameState, NewItem, Pos};

/// The methods of the board that ask a question, or else depend only on their arguments and on the board's holes.
pub(super) const METHODS: [&str; 12] =
    ["get", "all", "none", "cell", "cells", "row", "column", "line", "rect", "clear", "fire", "put"];

/// A costlier call is run each time, so that the limits on a turn do not depend on what is remembered.
pub(super) const MOST_INSTRUCTIONS: u64 = 500;
/// Enough for every effect, cell and kind of a small board.
const MOST_NODES: usize = 12_000;

pub(super) struct CallCache<T> {
    ground: Cells,
    nodes: Vec<Node<T>>,
    roots: FxHashMap<Callback, usize>,
    /// By the node that asked, and what it was told.
    branches: FxHashMap<(usize, Fact), usize>,
}

enum Node<T> {
    Asks(Question),
    Ends(T),
}

impl<T> Default for CallCache<T> {
    fn default() -> Self {
        Self { ground: Cells::EMPTY, nodes: Vec::new(), roots: FxHashMap::default(), branches: FxHashMap::default() }
    }
}

impl<T> CallCache<T> {
    /// What the function did when it was last told all that it would be told now.
    #[inline]
    pub(super) fn recall(&self, callback: Callback, scene: &Scene) -> Option<&T> {
        let mut node = *self.roots.get(&callback)?;
        if self.ground != *scene.state.board.ground() {
            return None;
        }
        loop {
            match &self.nodes[node] {
                Node::Asks(question) => node = *self.branches.get(&(node, scene.answer(question)))?,
                Node::Ends(outcome) => return Some(outcome),
            }
        }
    }

    pub(super) fn remember(&mut self, callback: Callback, ground: &Cells, asked: Vec<(Question, Fact)>, outcome: T) {
        if self.ground != *ground || self.nodes.len() >= MOST_NODES {
            *self = Self { ground: ground.clone(), ..Self::default() };
        }
        // A new branch leads to the node that is pushed next.
        let mut node = *self.roots.entry(callback).or_insert(self.nodes.len());
        for (question, fact) in asked {
            match self.nodes.get(node) {
                None => self.nodes.push(Node::Asks(question)),
                Some(Node::Asks(known)) if *known == question => {}
                // It went another way after the same facts, so it keeps some state after all.
                Some(_) => return,
            }
            node = *self.branches.entry((node, fact)).or_insert(self.nodes.len());
        }
        if node == self.nodes.len() {
            self.nodes.push(Node::Ends(outcome));
        }
    }
}

/// What an effect asked for and answered.
pub(super) struct EffectOutcome {
    clear: Cells,
    fire: Cells,
    puts: Vec<(Pos, NewItem)>,
    answer: EffectAnswer,
}

impl EffectOutcome {
    /// Of the effect that has just run. The queue had that many puts before it, and nothing to clear or fire.
    pub(super) fn of(state: &GameState, earlier_puts: usize, answer: EffectAnswer) -> Self {
        let queued = &state.queued;
        Self {
            clear: queued.clear.clone(),
            fire: queued.fire.clone(),
            puts: queued.puts[earlier_puts..].to_vec(),
            answer,
        }
    }

    pub(super) fn repeat(&self, state: &mut GameState) -> EffectAnswer {
        if !self.clear.is_empty() {
            state.queued.clear |= &self.clear;
        }
        if !self.fire.is_empty() {
            state.queued.fire |= &self.fire;
        }
        state.queued.puts.extend_from_slice(&self.puts);
        self.answer.clone()
    }
}
