//! Runs the script files, and collects what they register.

mod build;
mod definitions;
mod fields;
mod link;
mod mods;
mod namespace;
mod require;
mod roles;
mod sounds;
mod statement;
mod symbols;
pub(super) mod values;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

pub(super) use build::{LinkedRule, LinkedRuleset, LinkedScripts};
pub(super) use definitions::GivenPoints;
#[cfg(test)]
pub(crate) use fields::field_names;
use fields::{About, DefinitionType};
use link::LinkResult;
pub(crate) use link::LoadedFile;
use mlua::{Function, Lua, Table, Value, Variadic};
use require::Required;
use sounds::DeclaredSounds;
pub(crate) use sounds::SoundBank;
use statement::{FailedFile, Reader, Statement, StatementBody};

use super::ScriptSet;
use super::guard::{FileScope, Guard, LuaError};
use crate::base::{Problem, did_you_mean};
use crate::match3::{Callback, EngineVersion};

pub(crate) const API_VERSION: i64 = 3;

/// Limits on all scripts together, which keep linking and the matcher quick.
const MOST_STATEMENTS: usize = 2000;
const MOST_PATTERN_CELLS: usize = 8192;
/// A file is stopped once it has made this many mistakes.
const MOST_MISTAKES: usize = 100;
/// How many failed files are forgiven the budget that they spent, so that one slow file does not fail the rest.
const FRESH_BUDGETS: usize = 2;

/// What loading gave.
pub(super) struct Loaded {
    pub linked: LinkedScripts,
    pub sounds: SoundBank,
    pub callbacks: Vec<StoredCallback>,
    pub files: Vec<LoadedFile>,
    pub problems: Vec<Problem>,
    pub replacements: Vec<Problem>,
}

/// A function that the engine can call.
#[derive(Clone)]
pub(super) struct StoredCallback {
    pub function: Function,
    /// It came with the game. The time of any other is noted, to find who is to blame for a slow turn.
    pub is_trusted: bool,
    has_upvalues: bool,
    pub scope: FileScope,
    /// The package whose ids it may write in their short form.
    pub package: Option<Rc<str>>,
}

impl StoredCallback {
    /// Whether it can use nothing but its arguments.
    #[inline]
    pub(super) fn is_self_contained(&self, guard: &Guard) -> bool {
        !self.has_upvalues && !guard.has_own_string_methods(self.scope)
    }
}

/// What the files have said so far.
#[derive(Default)]
struct Registry {
    /// The file that is running. After loading there is none, and nothing more can be registered.
    running: Option<usize>,
    statements: Vec<Statement>,
    callbacks: Vec<StoredCallback>,
    sounds: DeclaredSounds,
    pattern_cells: usize,
    mistakes: Vec<Problem>,
}

#[derive(Clone)]
struct Loader {
    scripts: Arc<ScriptSet>,
    registry: Rc<RefCell<Registry>>,
}

pub(super) fn load(guard: &Guard, scripts: &Arc<ScriptSet>) -> Loaded {
    let loader = Loader { scripts: scripts.clone(), registry: Rc::default() };
    let mut failures = Vec::new();
    let mut modules = BTreeSet::new();
    guard.begin();
    // The built-in scripts leave little to collect, and the first frame waits for them.
    guard.lua().gc_stop();
    for (number, file) in scripts.files.iter().enumerate() {
        if !scripts.is_trusted(number) {
            guard.lua().gc_restart();
        }
        if file.is_helper || modules.contains(&number) {
            continue;
        }
        let required = Required::by(number);
        let ran = loader.run(guard, number, &required);
        modules.extend(required.files());
        if let Err(failure) = ran {
            failures.push(failure);
            if failures.len() <= FRESH_BUDGETS {
                guard.begin();
            }
        }
    }
    guard.lua().gc_restart();
    // A file that another requires is that file's module. If it ran by itself before that was known, it does not count.
    let Registry { mut statements, callbacks, sounds, .. } = loader.registry.take();
    statements.retain(|statement| !modules.contains(&statement.file));
    failures.retain(|failure| !modules.contains(&failure.file));
    keep_first_of_shared_definitions(&mut statements, scripts);
    namespace::qualify(&mut statements, &mut failures, scripts);
    let mut result = link::link(&statements, failures, scripts);
    let sounds = sounds.link(&statements, scripts, &mut result);
    let LinkResult { linked, files, problems, replacements } = result;
    Loaded { linked, sounds, callbacks, files, problems, replacements }
}

/// What a module defines is defined once, however many files require it.
fn keep_first_of_shared_definitions(statements: &mut Vec<Statement>, scripts: &ScriptSet) {
    let mut first_files = HashMap::new();
    statements.retain(|statement| {
        let is_by_module = statement.place.file != scripts.files[statement.file].source.name;
        if !is_by_module || !statement.is_definition() {
            return true;
        }
        let first_file = first_files.entry((statement.id.clone(), statement.place.clone())).or_insert(statement.file);
        *first_file == statement.file
    });
}

impl Loader {
    /// Runs one file. If it fails, all that it registered is taken back.
    fn run(&self, guard: &Guard, number: usize, required: &Required) -> Result<(), FailedFile> {
        let mut registry = self.registry.borrow_mut();
        registry.running = Some(number);
        let statements_before = registry.statements.len();
        let callbacks_before = registry.callbacks.len();
        let pattern_cells_before = registry.pattern_cells;
        drop(registry);

        let ran = self.execute(guard, number, required, None);

        let mut registry = self.registry.borrow_mut();
        let mut errors = std::mem::take(&mut registry.mistakes);
        if let Err(failure) = ran {
            errors.push(guard.problem(&failure));
        }
        if errors.is_empty() {
            return Ok(());
        }
        registry.callbacks.truncate(callbacks_before);
        registry.pattern_cells = pattern_cells_before;
        let taken_back = registry.statements.drain(statements_before..);
        let ids = taken_back.filter(Statement::is_definition).map(|statement| statement.id).collect();
        Err(FailedFile { file: number, errors, ids })
    }

    /// Runs a file with globals of its own, and returns its value. A module is given the name that it was required by.
    fn execute(
        &self,
        guard: &Guard,
        number: usize,
        required: &Required,
        name: Option<&str>,
    ) -> Result<Value, LuaError> {
        let source = &self.scripts.files[number].source;
        let globals = || {
            let globals = guard.environment(required.scope(), name.is_some().then_some(source))?;
            globals.set("potager", self.potager_table(guard.lua(), number)?)?;
            globals.set("require", required.function(guard.lua(), self, number)?)?;
            mlua::Result::Ok(globals)
        };
        let out_of_memory =
            |error: mlua::Error| LuaError { file: source.name.clone(), line: None, message: error.to_string() };
        let chunk = guard.compile(source, globals().map_err(out_of_memory)?)?;
        guard.call(required.scope(), &chunk, Variadic::from_iter(name))
    }

    /// Its functions are made when first named, since most files use only one.
    fn potager_table(&self, lua: &Lua, file: usize) -> mlua::Result<Table> {
        let loader = self.clone();
        let index = lua.create_function(move |lua, (table, name): (Table, Value)| {
            let name = values::mention(&name).unwrap_or_default();
            let Some(&name) = function_names().iter().find(|&&known| known == name) else {
                let nearest = did_you_mean(&name, function_names());
                return Err(mlua::Error::runtime(format!("there is no `potager.{name}`{nearest}")));
            };
            let loader = loader.clone();
            let function = lua.create_function(move |lua, arguments: (Value, Value)| match name {
                "has_mod" => mods::has_mod(&loader.scripts, &arguments.0),
                "setting" => mods::setting(lua, &loader.scripts, file, &arguments.0),
                _ => loader.register(lua, name, arguments).map(|()| Value::Nil),
            })?;
            table.raw_set(name, &function)?;
            Ok(function)
        })?;
        let table = lua.create_table_from([("api", self.api_version())])?;
        table.set_metatable(Some(lua.create_table_from([("__index", index)])?))?;
        Ok(table)
    }

    fn api_version(&self) -> i64 {
        if self.scripts.engine == EngineVersion::V3 { API_VERSION } else { 2 }
    }

    fn register(&self, lua: &Lua, function: &str, (first, second): (Value, Value)) -> mlua::Result<()> {
        let guard = Guard::of(lua);
        guard.budget().charge(200)?;
        let registry = &mut *self.registry.borrow_mut();
        let refuse = |cause: String| Err(mlua::Error::runtime(cause));
        let Some(file) = registry.running else {
            return refuse(format!("`potager.{function}` works only while scripts load, not inside a callback"));
        };
        if first.as_table().is_some_and(|table| table.raw_get::<i64>("api").is_ok_and(|api| api == self.api_version()))
        {
            return refuse(format!("write `potager.{function}` with a dot, not a colon"));
        }
        if registry.statements.len() >= MOST_STATEMENTS || registry.mistakes.len() >= MOST_MISTAKES {
            return refuse(format!(
                "stopped at {MOST_STATEMENTS} definitions in all, or {MOST_MISTAKES} errors in a file"
            ));
        }
        let script = &self.scripts.files[file];
        let place = guard.caller().unwrap_or_else(|| script.source.whole());
        if function == "sound" {
            if let Err(cause) = registry.sounds.declare(&first, &place, script, &self.scripts) {
                registry.mistakes.push(place.error(cause));
            }
            return Ok(());
        }
        let mut keep = |function: Function| {
            let is_trusted = self.scripts.is_trusted(file);
            let package = script.package.as_deref().map(Rc::from);
            let has_upvalues = function.info().num_upvalues > 0;
            registry.callbacks.push(StoredCallback {
                function,
                is_trusted,
                has_upvalues,
                scope: FileScope(file),
                package,
            });
            Callback(registry.callbacks.len() as u32 - 1)
        };
        let mut reader = Reader { keep: &mut keep, files: (script, &self.scripts), mistakes: Vec::new() };
        let statement = match DefinitionType::ALL.into_iter().find(|sort| sort.name() == function) {
            Some(sort) => reader.definition(sort, &first),
            None if function == "change" => reader.change(&first, &second),
            None => reader.scoring(&first, &second),
        };
        registry.mistakes.extend(reader.mistakes.iter().take(MOST_MISTAKES).map(|cause| place.error(cause)));
        let Some((id, mut body)) = statement else { return Ok(()) };
        match &mut body {
            StatementBody::Define(_, fields) | StatementBody::Change(fields) => {
                if let Some(name) = &mut fields.name {
                    name.translate(&self.scripts.translations);
                }
                if let Some(About::Fixed(about)) = &mut fields.about {
                    about.translate(&self.scripts.translations);
                }
                registry.pattern_cells += fields.pattern_cells();
            }
            StatementBody::Scoring(scores) => guard.budget().charge(200 * scores.len() as u64)?,
        }
        if registry.pattern_cells > MOST_PATTERN_CELLS {
            return refuse(format!("the lines and pictures of all figures have more than {MOST_PATTERN_CELLS} cells"));
        }
        registry.statements.push(Statement { file, place, id, body, mentions: Vec::new() });
        Ok(())
    }
}

fn function_names() -> Vec<&'static str> {
    DefinitionType::ALL
        .map(DefinitionType::name)
        .into_iter()
        .chain(["scoring", "change", "sound", "has_mod", "setting"])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::stubs::{assert_declared, fields, functions, parameter_class};

    #[test]
    fn the_stubs_declare_every_function_and_field() {
        assert_declared(functions("potager."), function_names(), "potager.");
        assert_declared(fields(parameter_class("sound")), sounds::FIELDS, "");
        for sort in DefinitionType::ALL {
            assert_declared(fields(parameter_class(sort.name())), sort.fields().chain(["id"]), "");
        }
    }
}
