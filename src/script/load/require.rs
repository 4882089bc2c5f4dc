//! `require`, which reaches only the helpers in the calling file's folder.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use mlua::{Function, Lua, Value};

use super::{Loader, values};
use crate::base::did_you_mean;
use crate::script::guard::Guard;

/// The helpers that one file has required. No two files share one, so neither can alter what the other sees.
#[derive(Clone)]
pub(super) struct Required {
    owner: usize,
    /// None while a helper is still running.
    values: Rc<RefCell<HashMap<usize, Option<Value>>>>,
}

impl Required {
    pub(super) fn by(owner: usize) -> Self {
        Self { owner, values: Rc::default() }
    }

    /// `require`, for the owner itself or for one of its helpers.
    pub(super) fn function(&self, lua: &Lua, loader: &Loader, caller: usize) -> mlua::Result<Function> {
        let (required, loader) = (self.clone(), loader.clone());
        lua.create_function(move |lua, name: Value| {
            let guard = Guard::of(lua);
            guard.budget().charge(20 * loader.scripts.files.len() as u64)?;
            let name =
                values::string(&name).map_err(|cause| mlua::Error::runtime(format!("what is required {cause}")))?;
            required.get(&guard, &loader, caller, &name)
        })
    }

    fn get(&self, guard: &Guard, loader: &Loader, caller: usize, name: &str) -> mlua::Result<Value> {
        let scripts = &loader.scripts;
        let Some(helper) = scripts.helper(caller, name).or_else(|| scripts.helper(self.owner, name)) else {
            let nearest = did_you_mean(name, scripts.helpers(caller).map(|(name, _)| name));
            let cause =
                format!("`{name}` is no helper: `require` reaches files in this folder that start with `_`{nearest}");
            return Err(mlua::Error::runtime(cause));
        };
        if let Some(value) = self.values.borrow().get(&helper) {
            return value
                .clone()
                .ok_or_else(|| mlua::Error::runtime(format!("`{name}` requires itself, or failed before")));
        }
        self.values.borrow_mut().insert(helper, None);
        let value = Some(loader.execute(guard, helper, self)?).filter(|value| !value.is_nil());
        let value = value.unwrap_or(Value::Boolean(true));
        self.values.borrow_mut().insert(helper, Some(value.clone()));
        Ok(value)
    }
}
