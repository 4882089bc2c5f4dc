//! Notes what each call to a script did, so that two runs of one game can be compared.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Debug;
use std::rc::Rc;

use crate::base::{Problem, Text};
use crate::match3::{Callback, Cells, EffectAnswer, GameState, NewItem, Overrun, Pos, Scripts, Swap, Trigger};

/// Each call in turn, with its answer and all that it changed.
pub(super) type CallLog = Vec<(Callback, String)>;

pub(super) struct CallRecorder {
    scripts: Rc<dyn Scripts>,
    /// The functions whose calls are noted.
    doubted: Rc<HashSet<Callback>>,
    calls: RefCell<CallLog>,
}

impl CallRecorder {
    pub(super) fn of(scripts: Rc<dyn Scripts>, doubted: Rc<HashSet<Callback>>) -> Self {
        Self { scripts, doubted, calls: RefCell::default() }
    }

    pub(super) fn take(&self) -> CallLog {
        self.calls.take()
    }

    fn note<T: Debug>(&self, callback: Callback, answer: T, state: &GameState) -> T {
        if self.doubted.contains(&callback) {
            let seen = format!("{:?}", (&answer, &state.queued, &state.counters, &state.status));
            self.calls.borrow_mut().push((callback, seen));
        }
        answer
    }
}

impl Scripts for CallRecorder {
    fn begin(&self) {
        self.scripts.begin();
    }

    fn is_past_deadline(&self) -> bool {
        self.scripts.is_past_deadline()
    }

    fn overrun(&self) -> Option<Overrun> {
        self.scripts.overrun()
    }

    fn find(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Cells>, Problem> {
        self.note(callback, self.scripts.find(callback, state), state)
    }

    fn when(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<bool, Problem> {
        self.note(callback, self.scripts.when(callback, state, trigger), state)
    }

    fn effect(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
    ) -> Result<EffectAnswer, Problem> {
        self.note(callback, self.scripts.effect(callback, state, trigger), state)
    }

    fn allow(&self, callback: Callback, state: &mut Box<GameState>, swap: Swap) -> Result<EffectAnswer, Problem> {
        self.note(callback, self.scripts.allow(callback, state, swap), state)
    }

    fn about(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Text, Problem> {
        self.note(callback, self.scripts.about(callback, state), state)
    }

    fn amount(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<Option<f64>, Problem> {
        self.note(callback, self.scripts.amount(callback, state, trigger), state)
    }

    fn goal(&self, callback: Callback, state: &mut Box<GameState>) -> Result<i64, Problem> {
        self.note(callback, self.scripts.goal(callback, state), state)
    }

    fn options(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Vec<Pos>>, Problem> {
        self.note(callback, self.scripts.options(callback, state), state)
    }

    fn spawn(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
    ) -> Result<Option<NewItem>, Problem> {
        self.note(callback, self.scripts.spawn(callback, state, trigger), state)
    }

    fn points(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
        so_far: Option<u32>,
    ) -> Result<u32, Problem> {
        self.note(callback, self.scripts.points(callback, state, trigger, so_far), state)
    }
}
