//! What an editor needs to complete and check a mod's files: the Lua stubs, and a JSON schema for each sort of TOML.

use std::path::Path;

use schemars::Schema;

use crate::base::Problem;
use crate::content::built_in_text;
use crate::content::disk::{is_taken, write_file};

/// A sort of file: its name, the paths that are of that sort, and its schema.
pub(crate) type FileSchema = (&'static str, &'static str, Schema);

/// The stubs and schemas are the game's, and follow its version. The settings are the modder's from the first day.
pub(crate) fn set_up_editors(mods: &Path, schemas: &[FileSchema]) -> Result<(), Problem> {
    write_file(&mods.join(".potager/api.lua"), built_in_text("scripts/.potager/api.lua"))?;
    let mut taplo =
        String::from("# Which schema each file has, for editors that use Taplo. Of two rules, the later counts.\n");
    for (name, paths, schema) in schemas {
        let file = format!(".potager/{name}.schema.json");
        write_file(&mods.join(&file), format!("{:#}\n", schema.as_value()))?;
        taplo += &format!("\n[[rule]]\ninclude = [\"{paths}\"]\nschema.path = \"./{file}\"\n");
    }
    for (name, text) in [(".luarc.json", built_in_text("scripts/.luarc.json")), (".taplo.toml", &taplo)] {
        if !is_taken(&mods.join(name)) {
            write_file(&mods.join(name), text)?;
        }
    }
    Ok(())
}
