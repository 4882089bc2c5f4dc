//! A Lua state in which a stranger's script can neither hang the game, reach the machine nor alter another file.
//!
//! The guard knows nothing of figures. [`budget`] holds the limits, the Lua files are the standard library as scripts
//! see it, and [`failure`] turns whatever went wrong into a file, a line and a sentence.

mod budget;
mod clock;
mod deadline;
mod failure;
mod library;
mod maths;
mod missing;
mod pace;
mod pattern;
mod scope;
mod source_text;
mod syntax_hints;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{FromLua, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value};

pub(crate) use budget::Budget;
pub(crate) use deadline::{Deadline, is_interrupted, set_interrupted};
pub(crate) use failure::LuaError;
use library::Library;
use missing::MissingNames;
pub(crate) use missing::why_missing;
pub(crate) use scope::FileScope;
pub(crate) use source_text::inexact_powers;

use crate::base::{Location, Problem, Source};
use crate::match3::EngineVersion;

/// A guarded Lua state.
pub(crate) struct Guard {
    state: Rc<GuardState>,
    lua: Lua,
}

/// All but the state itself, which would never be freed if its own callbacks held it.
struct GuardState {
    budget: Budget,
    engine: EngineVersion,
    library: Library,
    missing_names: MissingNames,
    sources: RefCell<HashMap<Arc<str>, Source>>,
}

impl Guard {
    pub(crate) fn new(engine: EngineVersion) -> Self {
        Self::build(engine).expect("the sandbox is valid Lua, and no script has run yet")
    }

    fn build(engine: EngineVersion) -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8, LuaOptions::new())?;
        let budget = Budget::default();
        let library = Library::open(&lua, &budget, engine)?;
        let state = Rc::new(GuardState {
            budget: budget.clone(),
            engine,
            library,
            missing_names: MissingNames::default(),
            sources: RefCell::default(),
        });
        lua.set_app_data(Rc::clone(&state));
        lua.set_memory_limit(budget::MOST_BYTES)?;
        pace::watch(&lua, budget)?;
        Ok(Self { state, lua })
    }

    /// The guard of a running callback.
    pub(crate) fn of(lua: &Lua) -> Self {
        let state = lua.app_data_ref::<Rc<GuardState>>().expect("every Lua state is made by a guard");
        Self { state: Rc::clone(&state), lua: lua.clone() }
    }

    pub(crate) fn lua(&self) -> &Lua {
        &self.lua
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.state.budget
    }

    /// Fresh globals for the file whose scope that is, or for a `module` of it. Only a module may read one that was
    /// never set.
    pub(crate) fn environment(&self, scope: FileScope, module: Option<&Source>) -> mlua::Result<Table> {
        self.state.library.environment.call((self.shared(scope), module.map(|source| &*source.name)))
    }

    /// What `require` gives for the name of a standard library. One that is withheld does nothing.
    pub(crate) fn standard_module(&self, scope: FileScope, name: &str) -> mlua::Result<Option<Table>> {
        self.state.missing_names.note_read(name);
        self.state.library.standard_module.call((self.shared(scope), name))
    }

    /// A scope as the sandbox knows it, if its files share their libraries.
    fn shared(&self, scope: FileScope) -> Option<usize> {
        (self.state.engine != EngineVersion::V1).then_some(scope.0)
    }

    /// Says whose code is about to run.
    #[inline]
    pub(crate) fn enter(&self, scope: FileScope) -> mlua::Result<()> {
        self.state.library.string_methods.enter(scope)
    }

    pub(crate) fn running_scope(&self) -> Option<FileScope> {
        self.state.library.string_methods.running()
    }

    /// Whether even a function with no upvalue can reach the scope's own code, as a method of a string.
    #[inline]
    pub(crate) fn has_own_string_methods(&self, scope: FileScope) -> bool {
        self.state.library.string_methods.has_own(scope)
    }

    /// A file as a function, not yet run.
    pub(crate) fn compile(&self, source: &Source, environment: Table) -> Result<Function, LuaError> {
        self.state.sources.borrow_mut().insert(source.name.clone(), source.clone());
        let text = syntax_hints::tidy(&source.text);
        source_text::check_size(&text).map_err(|message| LuaError {
            file: source.name.clone(),
            line: None,
            message,
        })?;
        let chunk = self.lua.load(&*text).set_name(format!("@{}", source.name)).set_mode(ChunkMode::Text);
        chunk.set_environment(environment).into_function().map_err(|error| LuaError::of_compiling(source, &error))
    }

    /// Opens the budget of one turn, opening or preview, or of all loading.
    #[inline]
    pub(crate) fn begin(&self) {
        self.budget().begin();
    }

    /// Calls a script's function within the limits. A call made from inside another shares its budget.
    #[inline]
    pub(crate) fn call<R: FromLuaMulti>(
        &self,
        scope: FileScope,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> Result<R, LuaError> {
        let GuardState { budget, library, .. } = &*self.state;
        self.enter(scope).map_err(|error| self.explain(function, error))?;
        budget.enter();
        let outcome = library.xpcall.call::<(Completed, R)>((function, &library.on_error, args));
        budget.leave();
        outcome.map(|(Completed, result)| result).map_err(|error| self.explain(function, error))
    }

    #[cold]
    fn explain(&self, function: &Function, error: mlua::Error) -> LuaError {
        let (raised, stack) = self.state.library.take_raised();
        let mut failure = LuaError::of_running(&raised.unwrap_or_else(|| Value::Error(error.into())), &stack, function);
        // A module's failure comes by again, on its way out through the file that required it.
        if let Some(why) = self.what_is_missing(&failure)
            && !failure.message.ends_with(&why)
        {
            failure.message += &format!("; {why}");
        }
        if self.lua.used_memory() > budget::MOST_BYTES / 4 {
            // What the failed call left behind must not count against the next. Nothing here can fail it further.
            let _ = self.lua.gc_collect();
            // Nor must what its file still holds, which nothing can free: the others get some room back.
            let room = self.lua.used_memory() + budget::MOST_BYTES / 4;
            let _ = self.lua.set_memory_limit(room.clamp(budget::MOST_BYTES, 2 * budget::MOST_BYTES));
        }
        failure
    }

    fn what_is_missing(&self, failure: &LuaError) -> Option<String> {
        if failure.message.contains("got a non-closable value") {
            return Some("`__close` is not available to scripts".into());
        }
        let sources = self.state.sources.borrow();
        self.state.missing_names.explain(&failure.message, &sources.get(&failure.file)?.text, failure.line?)
    }

    /// The line of script that is running now.
    pub(crate) fn caller(&self) -> Option<Location> {
        failure::script_stack(&self.lua).next().map(|(file, line)| self.place(&file, Some(line)))
    }

    /// A failure with the text of its line.
    pub(crate) fn problem(&self, failure: &LuaError) -> Problem {
        self.place(&failure.file, failure.line).error(&failure.message)
    }

    /// Where a function starts, and its lines.
    pub(crate) fn definition_of(&self, function: &Function) -> (Location, Vec<String>) {
        let (file, span) = failure::definition_of(function);
        let place = |line| self.place(&file, line);
        let lines = span.clone().into_iter().flatten().filter_map(|line| Some(place(Some(line)).excerpt?.to_string()));
        (place(span.map(|span| *span.start())), lines.collect())
    }

    fn place(&self, file: &str, line: Option<usize>) -> Location {
        match (self.state.sources.borrow().get(file), line) {
            (Some(source), Some(line)) => source.line(line),
            _ => Location { line, ..Location::file(file) },
        }
    }

    /// The latest lines that `print` wrote since this was last asked, each as `file:line: text`.
    pub(crate) fn take_printed(&self) -> Vec<String> {
        self.state.library.take_printed()
    }
}

/// The `true` with which `xpcall` reports success.
struct Completed;

impl FromLua for Completed {
    #[inline]
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        match value {
            Value::Boolean(true) => Ok(Self),
            // Any other error has been to the handler, and is read from there.
            _ => Err(mlua::Error::MemoryError(String::new())),
        }
    }
}
