//! Notes what each call to a script did, so that two runs of one game can be compared.

use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

use crate::base::Problem;
use crate::match3::{Callback, Cells, Occasion, Scripts, Stage};

/// Each call in turn, with its answer and all that it changed.
pub(super) type Testimony = Vec<(Callback, String)>;

pub(super) struct Witness {
    scripts: Rc<dyn Scripts>,
    testimony: RefCell<Testimony>,
}

impl Witness {
    pub(super) fn of(scripts: Rc<dyn Scripts>) -> Self {
        Self { scripts, testimony: RefCell::default() }
    }

    pub(super) fn take(&self) -> Testimony {
        self.testimony.take()
    }

    fn note<T: Debug>(&self, callback: Callback, answer: T, stage: &Stage) -> T {
        let seen = format!("{:?}", (&answer, &stage.orders, &stage.counters, &stage.standing));
        self.testimony.borrow_mut().push((callback, seen));
        answer
    }
}

impl Scripts for Witness {
    fn begin(&self) {
        self.scripts.begin();
    }

    fn find(&self, callback: Callback, stage: &mut Box<Stage>) -> Result<Vec<Cells>, Problem> {
        self.note(callback, self.scripts.find(callback, stage), stage)
    }

    fn when(&self, callback: Callback, stage: &mut Box<Stage>, occasion: Occasion) -> Result<bool, Problem> {
        self.note(callback, self.scripts.when(callback, stage, occasion), stage)
    }

    fn effect(&self, callback: Callback, stage: &mut Box<Stage>, occasion: Occasion) -> Result<bool, Problem> {
        self.note(callback, self.scripts.effect(callback, stage, occasion), stage)
    }

    fn points(
        &self,
        callback: Callback,
        stage: &mut Box<Stage>,
        occasion: Occasion,
        so_far: Option<u32>,
    ) -> Result<u32, Problem> {
        self.note(callback, self.scripts.points(callback, stage, occasion, so_far), stage)
    }
}
