//! `require`, which reaches the other files of the calling file's mod.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use mlua::{Function, Lua, Value};

use super::{Loader, values};
use crate::base::{composed, did_you_mean};
use crate::script::guard::{FileScope, Guard, why_missing};
use crate::script::{ScriptFile, ScriptSet};

/// One module can be spelt in any number of ways, and what is kept here is outside Lua's limit on memory.
const MOST_NAMES_KEPT: usize = 32;
const LONGEST_NAME_KEPT: usize = 64;

/// The modules that one file has required. No two files share one, so neither can alter what the other sees.
#[derive(Clone)]
pub(super) struct Required {
    owner: usize,
    /// None while a module is still running.
    values: Rc<RefCell<HashMap<usize, Option<Value>>>>,
}

impl Required {
    pub(super) fn by(owner: usize) -> Self {
        Self { owner, values: Rc::new(RefCell::new([(owner, None)].into())) }
    }

    pub(super) fn scope(&self) -> FileScope {
        FileScope(self.owner)
    }

    /// The numbers of the files that the owner has required so far.
    pub(super) fn files(&self) -> Vec<usize> {
        self.values.borrow().keys().copied().filter(|&file| file != self.owner).collect()
    }

    /// `require`, for the owner itself or for one of its modules.
    pub(super) fn function(&self, lua: &Lua, loader: &Loader, caller: usize) -> mlua::Result<Function> {
        let required = self.clone();
        let loader = loader.clone();
        // Some libraries require a module in each call that uses it, and looking for it is slow.
        let known = RefCell::new(HashMap::<String, Value>::new());
        lua.create_function(move |lua, name: Value| {
            let guard = Guard::of(lua);
            guard.budget().charge(20)?;
            let name =
                values::string(&name).map_err(|cause| mlua::Error::runtime(format!("what is required {cause}")))?;
            if let Some(value) = known.borrow().get(&name) {
                return Ok(value.clone());
            }
            guard.budget().charge(20 * loader.scripts.files.len() as u64)?;
            let value = required.get(&guard, &loader, caller, &name)?;
            let mut known = known.borrow_mut();
            if known.len() < MOST_NAMES_KEPT && name.len() <= LONGEST_NAME_KEPT {
                known.insert(name, value.clone());
            }
            Ok(value)
        })
    }

    fn get(&self, guard: &Guard, loader: &Loader, caller: usize, name: &str) -> mlua::Result<Value> {
        let module = match find(&loader.scripts, caller, self.owner, name) {
            Ok(module) => module,
            Err(cause) => return self.standard_module(guard, name, cause),
        };
        if let Some(value) = self.values.borrow().get(&module) {
            return value
                .clone()
                .ok_or_else(|| mlua::Error::runtime(format!("`{name}` requires itself, or failed before")));
        }
        self.values.borrow_mut().insert(module, None);
        let value = match loader.execute(guard, module, self, Some(name))? {
            Value::Nil => Value::Boolean(true),
            value => value,
        };
        self.values.borrow_mut().insert(module, Some(value.clone()));
        Ok(value)
    }

    /// One of Lua's own libraries, for a name that no file has. Any other name is refused with that cause.
    fn standard_module(&self, guard: &Guard, name: &str, cause: String) -> mlua::Result<Value> {
        let why_missing = why_missing(name);
        // `pcall(require, "debug")` asks whether it is there, and must not be given a stand-in.
        let is_a_test = guard.lua().inspect_stack(1, |caller| caller.source().what == "C") == Some(true);
        match guard.standard_module(self.scope(), name)? {
            Some(library) if why_missing.is_none() || !is_a_test => Ok(Value::Table(library)),
            _ => Err(mlua::Error::runtime(match why_missing {
                Some(why) => format!("{cause}; {why}"),
                None => cause,
            })),
        }
    }
}

/// The file that `require(name)` means: beside the caller, beside the file that is running, from the mod's root, or in
/// its `lib/`.
fn find(scripts: &ScriptSet, caller: usize, owner: usize, name: &str) -> Result<usize, String> {
    let caller = &scripts.files[caller];
    let owner = &scripts.files[owner];
    let libraries = owner.root.join("lib");
    let mut folders = vec![caller.folder(), owner.folder(), &owner.root];
    if !folders.contains(&&*libraries) {
        folders.push(&libraries);
    }
    folders.dedup();
    let reachable = scripts.files.iter().enumerate().filter(|(_, file)| file.is_helper || file.origin == owner.origin);

    let dotted = composed(name).trim_start_matches("./").replace(['/', '\\'], ".");
    let spellings = [dotted.clone(), format!("{dotted}.init")];
    // Taking a path apart is slow, and its last word rules out nearly every file.
    let last_word = dotted.rsplit('.').next().unwrap_or_default();
    let likely: Vec<_> = reachable.clone().filter(|(_, file)| may_end_with(file, last_word)).collect();
    let mut tried = Vec::new();
    for folder in folders {
        for spelling in &spellings {
            for &(number, file) in &likely {
                if module_name(file, folder).is_some_and(|known| known.eq_ignore_ascii_case(spelling)) {
                    return Ok(number);
                }
            }
            let path = folder.join(spelling.replace('.', "/") + ".lua");
            let inside = path.strip_prefix(&owner.root).unwrap_or(&path);
            tried.push(inside.to_string_lossy().replace('\\', "/"));
        }
    }
    let is_another_mod = |file| module_name(file, &owner.root).is_some_and(|known| known == dotted);
    let advice = if scripts.files.iter().any(is_another_mod) {
        format!("; that file is a mod of its own, so put both in one folder, or call it `_{dotted}.lua`")
    } else {
        did_you_mean(name, reachable.filter_map(|(_, file)| module_name(file, &owner.root)))
    };
    Err(format!("there is no module `{name}` in this mod (tried {}){advice}", tried.join(", ")))
}

/// Whether a file's name, or else its folder's, could be that word.
fn may_end_with(file: &ScriptFile, word: &str) -> bool {
    let name = file.source.name.as_bytes();
    let stem = &name[..name.len().saturating_sub(".lua".len())];
    let ends_with = |end: &str| stem[stem.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes());
    ends_with(word) || ends_with("init") || !word.is_ascii()
}

/// `lib.prices`, for the file `lib/prices.lua` of that folder.
fn module_name(file: &ScriptFile, folder: &Path) -> Option<String> {
    let path = Path::new(&*file.source.name).strip_prefix(folder).ok()?.with_extension("");
    Some(path.iter().map(|part| composed(&part.to_string_lossy())).collect::<Vec<_>>().join("."))
}
