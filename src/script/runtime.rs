//! Answers the engine's calls by running Lua.

use std::rc::Rc;

use mlua::{AnyUserData, FromLua, IntoLuaMulti, Lua, Value};

use super::api::{self, Access, Desk};
use super::guard::Guard;
use super::load::{Catalogue, Kept, values};
use crate::base::{Place, Problem};
use crate::match3::{Callback, Cells, Occasion, Scripts, Stage};

/// More than one for each cell of the largest board.
const MOST_FOUND: usize = 1 << 14;

pub(super) struct Runtime {
    callbacks: Vec<Kept>,
    desk: Rc<Desk>,
    /// The same two objects serve every call: they show whatever lies on the desk.
    board: AnyUserData,
    event: AnyUserData,
    guard: Guard,
}

impl Runtime {
    pub(super) fn new(guard: Guard) -> mlua::Result<Self> {
        let desk = Rc::new(Desk::new(guard.meter().clone()));
        let (board, event) = api::install(guard.lua(), &desk)?;
        Ok(Self { callbacks: Vec::new(), desk, board, event, guard })
    }

    pub(super) fn guard(&self) -> &Guard {
        &self.guard
    }

    /// Where a function starts, and its lines.
    pub(super) fn definition_of(&self, callback: Callback) -> (Place, Vec<String>) {
        self.guard.definition_of(&self.callbacks[callback.0 as usize].function)
    }

    /// Takes what loading gave.
    pub(super) fn open(&mut self, callbacks: Vec<Kept>, catalogue: &Catalogue) {
        self.callbacks = callbacks;
        let mut loan = self.desk.loan.borrow_mut();
        loan.rules = catalogue.entries.iter().map(|entry| entry.rule.clone()).collect();
        loan.kinds = catalogue.kinds.iter().map(|look| look.kind).collect();
    }

    fn call<R: FromLua>(
        &self,
        callback: Callback,
        access: Access,
        (stage, occasion): (&mut Box<Stage>, Option<Occasion>),
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Problem> {
        let Kept { function, is_built_in } = &self.callbacks[callback.0 as usize];
        self.desk.loan.borrow_mut().begin(stage, occasion, access, *is_built_in);
        let result = self.guard.call(function, arguments);
        self.desk.loan.borrow_mut().end(stage);
        result.map_err(|failure| self.guard.problem(&failure))
    }
}

impl Scripts for Runtime {
    fn begin(&self) {
        self.guard.begin();
    }

    fn find(&self, callback: Callback, stage: &mut Box<Stage>) -> Result<Vec<Cells>, Problem> {
        self.call(callback, Access::Read, (stage, None), &self.board).map(|Found(sets)| sets)
    }

    fn when(&self, callback: Callback, stage: &mut Box<Stage>, occasion: Occasion) -> Result<bool, Problem> {
        self.call(callback, Access::Read, (stage, Some(occasion)), (&self.board, &self.event))
    }

    fn effect(&self, callback: Callback, stage: &mut Box<Stage>, occasion: Occasion) -> Result<bool, Problem> {
        let result = self.call(callback, Access::Act, (stage, Some(occasion)), (&self.board, &self.event))?;
        Ok(!matches!(result, Value::Boolean(false)))
    }

    fn points(
        &self,
        callback: Callback,
        stage: &mut Box<Stage>,
        occasion: Occasion,
        so_far: Option<u32>,
    ) -> Result<u32, Problem> {
        let lent = (stage, Some(occasion));
        let Scored(points) = match so_far {
            None => self.call(callback, Access::Read, lent, (&self.event, &self.board))?,
            Some(points) => self.call(callback, Access::Read, lent, (points, &self.event, &self.board))?,
        };
        Ok(points)
    }
}

/// What a `points` function returns.
struct Scored(u32);

impl FromLua for Scored {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        values::points(&value).map(Self).map_err(|cause| mlua::Error::runtime(format!("what `points` returns {cause}")))
    }
}

/// What a `find` function returns.
struct Found(Vec<Cells>);

impl FromLua for Found {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        let sets =
            if value.is_nil() { Ok(Vec::new()) } else { values::list_up_to(MOST_FOUND, &value, api::read_cells) };
        sets.map(Self).map_err(|cause| mlua::Error::runtime(format!("each match that `find` returns {cause}")))
    }
}
