//! What a script can ask about mods: `potager.has_mod` and `potager.setting`.

use mlua::{IntoLua, Lua, Value};

use super::values;
use crate::base::{composed, did_you_mean};
use crate::script::{ScriptSet, SettingValue};

pub(super) fn has_mod(scripts: &ScriptSet, id: &Value) -> mlua::Result<Value> {
    let id = values::string(id).map_err(|cause| mlua::Error::runtime(format!("the id of a mod {cause}")))?;
    Ok(Value::Boolean(scripts.mods.iter().any(|loaded| composed(&loaded.id).eq_ignore_ascii_case(&composed(&id)))))
}

/// A setting of the package that this file is in.
pub(super) fn setting(lua: &Lua, scripts: &ScriptSet, file: usize, name: &Value) -> mlua::Result<Value> {
    let name = values::mention(name).map_err(|cause| mlua::Error::runtime(format!("the name of a setting {cause}")))?;
    let package = scripts.files[file].package.as_deref();
    let Some(loaded) = scripts.mods.iter().find(|loaded| loaded.version.is_some() && Some(&*loaded.id) == package)
    else {
        return Err(mlua::Error::runtime("only a mod with a `mod.toml` has settings"));
    };
    let settings = &loaded.settings;
    match settings.get(&name) {
        Some(SettingValue::Switch(is_on)) => is_on.into_lua(lua),
        Some(SettingValue::Whole(number)) => number.into_lua(lua),
        Some(SettingValue::Number(number)) => number.into_lua(lua),
        Some(SettingValue::Choice(word)) => word.as_str().into_lua(lua),
        None => {
            let nearest = did_you_mean(&name, settings.keys());
            Err(mlua::Error::runtime(format!("`[settings]` in mod.toml has no `{name}`{nearest}")))
        }
    }
}
