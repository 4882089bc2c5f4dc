//! `potager mods list`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use crate::base::{Lang, printable};
use crate::cli::global::warn_of_settings;
use crate::cli::report;
use crate::content::{Content, Mod};
use crate::script::SettingValue;

#[derive(Serialize)]
struct ListedMod<'a> {
    id: &'a str,
    version: Option<String>,
    name: &'a str,
    path: String,
    enabled: bool,
    loaded: bool,
    settings: BTreeMap<String, SettingValue>,
    errors: Vec<String>,
}

impl<'a> ListedMod<'a> {
    fn of(found: &'a Mod, content: &Content) -> Self {
        let name = found.manifest.as_ref().and_then(|manifest| manifest.name.as_ref());
        Self {
            id: &found.name,
            version: found.version().map(ToString::to_string),
            name: name.map_or(&found.name, |name| name.get(Lang::En)),
            path: found.path.display().to_string(),
            enabled: found.is_on,
            loaded: found.is_loaded,
            settings: found.settings(&content.paths.settings),
            errors: content.errors().filter(|error| found.has(error)).map(ToString::to_string).collect(),
        }
    }

    fn state(&self) -> &'static str {
        match (self.enabled, self.loaded) {
            (false, _) => "off",
            (true, false) => "left out",
            (true, true) if self.errors.is_empty() => "loaded",
            (true, true) => "errors",
        }
    }
}

pub(super) fn run(content: &Content, is_json: bool) -> anyhow::Result<()> {
    let mods: Vec<ListedMod> = content.mods.iter().map(|found| ListedMod::of(found, content)).collect();
    let mut out = io::stdout().lock();
    if is_json {
        return Ok(report::write_json(&mut out, &mods)?);
    }
    let width = mods.iter().map(|listed| listed.id.chars().count()).max().unwrap_or(0);
    for listed in &mods {
        let ListedMod { id, version, path, .. } = listed;
        let line = format!("{id:width$}  {:8}  {:8}  {path}", version.as_deref().unwrap_or("-"), listed.state());
        writeln!(out, "{}", printable(&line))?;
    }
    warn_of_settings(content);
    for problem in &content.problems {
        if content.mods.iter().any(|found| found.has(problem)) {
            report::print(problem);
        }
    }
    if mods.is_empty() {
        report::say("There are no mods. `potager mods install PATH` adds one, and `potager new mod NAME` starts one.");
    }
    Ok(())
}
