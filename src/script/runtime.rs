//! Answers the engine's calls by running Lua.

use std::rc::Rc;

use mlua::{AnyUserData, FromLua, IntoLuaMulti, Lua, Value};

use super::api::{self, Access, ApiContext};
use super::guard::Guard;
use super::load::{LinkedScripts, StoredCallback, values};
use crate::base::{Location, Problem};
use crate::match3::{Callback, Cells, GameState, Scripts, Trigger};

/// More than one for each cell of the largest board.
const MOST_FOUND: usize = 1 << 14;

pub(super) struct Runtime {
    callbacks: Vec<StoredCallback>,
    context: Rc<ApiContext>,
    /// The same two objects serve every call: they show the current call.
    board: AnyUserData,
    event: AnyUserData,
    guard: Guard,
}

impl Runtime {
    pub(super) fn new(guard: Guard) -> mlua::Result<Self> {
        let context = Rc::new(ApiContext::new(guard.budget().clone()));
        let (board, event) = api::install(guard.lua(), &context)?;
        Ok(Self { callbacks: Vec::new(), context, board, event, guard })
    }

    pub(super) fn guard(&self) -> &Guard {
        &self.guard
    }

    /// Where a function starts, and its lines.
    pub(super) fn definition_of(&self, callback: Callback) -> (Location, Vec<String>) {
        self.guard.definition_of(&self.callbacks[callback.0 as usize].function)
    }

    /// Takes what loading gave.
    pub(super) fn open(&mut self, callbacks: Vec<StoredCallback>, linked: &LinkedScripts) {
        self.callbacks = callbacks;
        let mut current = self.context.current.borrow_mut();
        current.rules = linked.entries.iter().map(|entry| entry.rule.clone()).collect();
        current.kinds = linked.kinds.iter().map(|look| look.kind).collect();
    }

    fn call<R: FromLua>(
        &self,
        callback: Callback,
        access: Access,
        (state, trigger): (&mut Box<GameState>, Option<Trigger>),
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Problem> {
        let StoredCallback { function, is_built_in } = &self.callbacks[callback.0 as usize];
        self.context.current.borrow_mut().begin(state, trigger, access, *is_built_in);
        let result = self.guard.call(function, arguments);
        self.context.current.borrow_mut().end(state);
        result.map_err(|failure| self.guard.problem(&failure))
    }
}

impl Scripts for Runtime {
    fn begin(&self) {
        self.guard.begin();
    }

    fn find(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Cells>, Problem> {
        self.call(callback, Access::Read, (state, None), &self.board).map(|Found(sets)| sets)
    }

    fn when(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<bool, Problem> {
        self.call(callback, Access::Read, (state, Some(trigger)), (&self.board, &self.event))
    }

    fn effect(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<bool, Problem> {
        let result = self.call(callback, Access::Act, (state, Some(trigger)), (&self.board, &self.event))?;
        Ok(!matches!(result, Value::Boolean(false)))
    }

    fn points(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
        so_far: Option<u32>,
    ) -> Result<u32, Problem> {
        let lent = (state, Some(trigger));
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
