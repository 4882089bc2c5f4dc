//! Links what the files have said, and drops the files that are at fault until none is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::build::{self, LinkedScripts};
use super::definitions::LinkPass;
use super::statement::{FailedFile, Statement};
use crate::base::Problem;
use crate::script::{Origin, ScriptSet};

/// What became of a script file.
#[derive(Clone, Debug)]
pub(crate) struct LoadedFile {
    pub name: Arc<str>,
    pub origin: Origin,
    /// The ids whose definition in force is this file's.
    pub defined: Vec<String>,
    /// Those of them that were built in.
    pub replaced: Vec<String>,
    /// The ids that it changes or scores in.
    pub changed: Vec<String>,
    pub is_dropped: bool,
}

pub(super) struct LinkResult {
    pub linked: LinkedScripts,
    pub files: Vec<LoadedFile>,
    /// Errors, and then warnings.
    pub problems: Vec<Problem>,
    /// A warning for each built-in that a package replaces.
    pub replacements: Vec<Problem>,
}

/// Links again and again, since a file that is dropped may have been needed by another.
pub(super) fn link(statements: &[Statement], mut failures: Vec<FailedFile>, scripts: &ScriptSet) -> LinkResult {
    let mut dropped = BTreeSet::new();
    let mut dropped_ids = BTreeMap::new();
    let mut problems = Vec::new();
    loop {
        for FailedFile { file, errors, ids } in failures.drain(..) {
            dropped.insert(file);
            dropped_ids.extend(ids.into_iter().map(|id| (id, file)));
            problems.extend(errors);
        }
        let live: Vec<&Statement> = statements.iter().filter(|statement| !dropped.contains(&statement.file)).collect();
        let mut pass = LinkPass::run(&live, scripts, &dropped_ids);
        let linked = build::linked(&mut pass, &live);
        for (file, error) in pass.problems.iter().filter(|(_, problem)| problem.is_error) {
            let definitions = live.iter().filter(|statement| statement.file == *file && statement.is_definition());
            let ids = definitions.map(|statement| statement.id.clone()).collect();
            failures.push(FailedFile { file: *file, errors: vec![error.clone()], ids });
        }
        if failures.is_empty() {
            let files = loaded_files(&pass, &live, &dropped);
            let replacements = replacements(&pass);
            problems.extend(pass.problems.into_iter().map(|(_, warning)| warning));
            return LinkResult { linked, files, problems, replacements };
        }
    }
}

fn loaded_files(pass: &LinkPass, live: &[&Statement], dropped: &BTreeSet<usize>) -> Vec<LoadedFile> {
    let mut files = BTreeMap::new();
    for (number, file) in pass.scripts.files.iter().enumerate().filter(|(_, file)| !file.is_helper) {
        let loaded = LoadedFile {
            name: file.source.name.clone(),
            origin: file.origin.clone(),
            defined: Vec::new(),
            replaced: Vec::new(),
            changed: Vec::new(),
            is_dropped: dropped.contains(&number),
        };
        files.insert(number, loaded);
    }
    for (&id, definition) in &pass.definitions {
        let Some(file) = files.get_mut(&definition.origin.file) else { continue };
        file.defined.push(id.into());
        if definition.replaces_built_in {
            file.replaced.push(id.into());
        }
    }
    for statement in live.iter().filter(|statement| !statement.is_definition()) {
        if let Some(file) = files.get_mut(&statement.file) {
            file.changed.push(statement.id.clone());
        }
    }
    for file in files.values_mut() {
        file.changed.sort();
        file.changed.dedup();
    }
    files.into_values().collect()
}

/// A package's other ids are safe from clashes, so its author may not know that this one is shared.
fn replacements(pass: &LinkPass) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (id, definition) in &pass.definitions {
        if definition.replaces_built_in && pass.file_of(definition.origin).package.is_some() {
            let cause = format!("this replaces the built-in `{id}` in every game; to add to it, choose another id");
            warnings.push(definition.origin.place.warning(cause));
        }
    }
    warnings
}
