//! Opens the Lua files of the sandbox, and lends them what only Rust can do.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{Error, Function, IntoLua, Lua, LuaString, Table, Value};

use super::budget::{Budget, Limit};
use super::failure::{self, SANDBOX, StackFrame};
use super::pattern::{self, SearchMode};
use super::scope::{FileScope, StringMethods};
use super::{Guard, maths, missing};
use crate::base::{did_you_mean, printable};
use crate::match3::EngineVersion;

const MOST_PRINTED_LINES: usize = 200;
const LONGEST_PRINTED_LINE: usize = 1000;

pub(super) struct Library {
    pub environment: Function,
    pub standard_module: Function,
    pub string_methods: StringMethods,
    pub xpcall: Function,
    /// The message handler: it runs before the stack unwinds, and leaves its findings in `raised` and `stack`.
    pub on_error: Function,
    raised: Table,
    stack: Rc<RefCell<Vec<StackFrame>>>,
    printed: Rc<RefCell<VecDeque<String>>>,
}

impl Library {
    pub(super) fn open(lua: &Lua, budget: &Budget, engine: EngineVersion) -> mlua::Result<Self> {
        let stack = Rc::<RefCell<Vec<StackFrame>>>::default();
        let printed = Rc::<RefCell<VecDeque<String>>>::default();
        let host = lua.create_table()?;
        let lend = |name: &str, function: mlua::Result<Function>| host.set(name, function?);

        lend("charge", metered(lua, budget, |_, budget, work: f64| budget.charge(work as u64)))?;
        lend("estimate", metered(lua, budget, estimate))?;
        lend("recover", metered(lua, budget, recover))?;
        lend("first_key", metered(lua, budget, first_key))?;
        lend("suggest", lua.create_function(|_, (name, known): (String, Vec<String>)| Ok(did_you_mean(&name, known))))?;
        let lines = Rc::clone(&printed);
        lend(
            "print",
            metered(lua, budget, move |lua, budget, text| print(lua, budget, &text, &mut lines.borrow_mut())),
        )?;
        let frames = Rc::clone(&stack);
        let note_stack = move |lua: &Lua, ()| {
            frames.replace(failure::script_stack(lua).collect());
            Ok(())
        };
        lend("note_stack", lua.create_function(note_stack))?;
        lend("running_scope", lua.create_function(running_scope))?;
        lend("use_as_methods", lua.create_function(use_as_methods))?;
        lend(
            "why_missing",
            lua.create_function(|_, name: LuaString| Ok(missing::why_missing(&name.to_string_lossy()))),
        )?;
        lend("needs_stand_in", metered(lua, budget, needs_stand_in))?;
        lend("is_withheld_library", lua.create_function(|_, name: String| Ok(missing::is_withheld_library(&name))))?;

        host.set("maths", maths::replacements(lua, budget)?)?;

        let run = |text: &'static str| lua.load(text).set_name(format!("={SANDBOX}"));
        let libraries: Table = run(include_str!("libraries.lua")).call(&host)?;
        let metatables: Table = match engine {
            EngineVersion::V1 => run(include_str!("metatables_v1.lua")).call(&host)?,
            EngineVersion::V2 | EngineVersion::V3 => run(include_str!("metatables.lua")).call(&host)?,
        };
        let (base, on_error, raised): (Table, _, _) =
            run(include_str!("sandbox.lua")).call((&host, &libraries, metatables))?;
        let (environment, standard_module) = run(include_str!("globals.lua")).call((&host, &libraries, base))?;
        let string_methods = StringMethods::new(libraries.get("string_metatable")?)?;
        let xpcall = lua.globals().get("xpcall")?;
        Ok(Self { environment, standard_module, string_methods, xpcall, on_error, raised, stack, printed })
    }

    /// The error that the handler last saw, if it saw one, and where scripts stood then.
    pub(super) fn take_raised(&self) -> (Option<Value>, Vec<StackFrame>) {
        let seen = self.raised.raw_get("seen").unwrap_or(false);
        let value = if seen { self.raised.raw_get("value").ok() } else { None };
        // Clearing a table that has no metatable allocates nothing, and so cannot fail.
        let _ = self.raised.clear();
        (value, self.stack.take())
    }

    pub(super) fn take_printed(&self) -> Vec<String> {
        self.printed.take().into()
    }
}

fn metered<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    lua: &Lua,
    budget: &Budget,
    work: impl Fn(&Lua, &Budget, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let budget = budget.clone();
    lua.create_function(move |lua, args| work(lua, &budget, args))
}

fn running_scope(lua: &Lua, (): ()) -> mlua::Result<Option<usize>> {
    let guard = Guard::of(lua);
    Ok(guard.running_scope().and_then(|scope| guard.shared(scope)))
}

fn use_as_methods(lua: &Lua, (scope, methods): (usize, Table)) -> mlua::Result<()> {
    Guard::of(lua).state.library.string_methods.set_own(FileScope(scope), methods)
}

/// Notes that a module has read a global which it lacks, and says whether a stand-in serves it better than `nil`.
fn needs_stand_in(lua: &Lua, budget: &Budget, (module, name): (LuaString, LuaString)) -> mlua::Result<bool> {
    let Ok(name) = name.to_str() else { return Ok(false) };
    let state = Guard::of(lua).state;
    state.missing_names.note_read(&name);
    if !missing::is_withheld_library(&name) {
        return Ok(false);
    }
    let sources = state.sources.borrow();
    let Some(source) = sources.get(&*module.to_str()?) else { return Ok(false) };
    budget.charge(source.text.len() as u64 / 16)?;
    Ok(missing::is_taken_for_granted(&name, &source.text))
}

/// Charges for a search before Lua makes it, and returns its numbers of matches and of steps.
fn estimate(
    _: &Lua,
    budget: &Budget,
    (name, subject, pattern, start): (LuaString, LuaString, LuaString, usize),
) -> mlua::Result<(u64, u64)> {
    let search = match &*name.as_bytes() {
        b"plain" => SearchMode::Plain,
        b"gmatch" => SearchMode::Iterate,
        b"gsub" => SearchMode::Replace,
        _ => SearchMode::First,
    };
    let cost = pattern::estimate(search, &subject.as_bytes(), &pattern.as_bytes(), start, budget.instructions_left());
    budget.charge(cost.steps)?;
    Ok((cost.matches, cost.steps))
}

/// What `pcall` hands a script for an error. A broken limit is not for catching, and is raised again.
fn recover(lua: &Lua, budget: &Budget, raised: Value) -> mlua::Result<Value> {
    budget.check()?;
    match raised {
        Value::String(text) if text == "not enough memory" => Err(budget.trip(Limit::Memory)),
        Value::Error(error) if is_out_of_memory(&error) => Err(budget.trip(Limit::Memory)),
        Value::Error(error) => failure::describe(&error).into_lua(lua),
        other => Ok(other),
    }
}

fn is_out_of_memory(error: &Error) -> bool {
    matches!(error, Error::MemoryError(_)) || error.parent().is_some_and(is_out_of_memory)
}

/// A table's least key, if that is a number or a string. `next(t)` is asked in loops, so it must not sort them all.
fn first_key(_: &Lua, budget: &Budget, table: Table) -> mlua::Result<Value> {
    let mut first = Value::Nil;
    let mut keys = 0;
    table.for_each(|key: Value, _: bool| {
        keys += 1;
        let order = match (&key, &first) {
            (Value::Integer(key), Value::Integer(first)) => key.cmp(first),
            (Value::String(key), Value::String(first)) => key.cmp(first),
            _ => match (number(&key), number(&first)) {
                (Some(key), Some(first)) => key.total_cmp(&first),
                (Some(_), None) => Ordering::Less,
                (None, None) if key.is_string() => Ordering::Less,
                (None, _) => Ordering::Greater,
            },
        };
        if order.is_lt() {
            first = key;
        }
        Ok(())
    })?;
    budget.charge(keys / 4)?;
    Ok(first)
}

fn number(value: &Value) -> Option<f64> {
    value.as_number().or_else(|| value.as_integer().map(|integer| integer as f64))
}

fn print(lua: &Lua, budget: &Budget, text: &LuaString, lines: &mut VecDeque<String>) -> mlua::Result<()> {
    let bytes = text.as_bytes();
    budget.hold(bytes.len())?;
    budget.charge(100)?;
    let place = failure::script_stack(lua).next().map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_PRINTED_LINE)]);
    if lines.len() == MOST_PRINTED_LINES {
        lines.pop_front();
    }
    lines.push_back(printable(&(place + &text)).into_owned());
    Ok(())
}
