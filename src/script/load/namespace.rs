//! Gives the ids of a package their full form: `pepper` in the package `orchard` is `orchard:pepper`.

use std::collections::HashSet;

use super::fields::{DefinitionType, Fields};
use super::link::ANY_ITEM;
use super::statement::{Statement, StatementBody};
use crate::script::{Origin, ScriptSet};

/// Rewrites every id that the statements define or mention. `lost` holds the ids of files that have failed.
pub(super) fn qualify<'a>(
    statements: &mut [Statement],
    lost: impl Iterator<Item = (usize, &'a mut String)>,
    scripts: &ScriptSet,
) {
    let is_definition = |statement: &&Statement| matches!(statement.body, StatementBody::Define(..));
    let is_built_in = |file: usize| scripts.files[file].origin == Origin::BuiltIn;
    let package_of = |file: usize| scripts.files[file].package.as_deref();
    let definitions = statements.iter().filter(is_definition);
    let built_in = definitions.filter(|statement| is_built_in(statement.file) && package_of(statement.file).is_none());
    let built_in: HashSet<String> = built_in.map(|statement| statement.id.clone()).collect();

    let mut defined = HashSet::new();
    // A kind is a letter on the board, which has no room for a package's name.
    let is_named =
        |body: &StatementBody| matches!(body, StatementBody::Define(sort, _) if *sort != DefinitionType::Kind);
    let mut define = |file: usize, id: &mut String| {
        let replaces = !is_built_in(file) && built_in.contains(id);
        if let Some(package) = package_of(file).filter(|_| !replaces && !id.contains(':') && id != ANY_ITEM) {
            *id = format!("{package}:{id}");
        }
        defined.insert(id.clone());
    };
    lost.for_each(|(file, id)| define(file, id));
    statements.iter_mut().filter(|statement| is_named(&statement.body)).for_each(|own| define(own.file, &mut own.id));

    for Statement { file, id, body, .. } in statements {
        let Some(package) = package_of(*file) else { continue };
        let mentions: Vec<&mut String> = match body {
            StatementBody::Define(_, fields) => mentions(fields).collect(),
            StatementBody::Change(fields) => mentions(fields).chain([id]).collect(),
            StatementBody::Scoring(scores) => scores.iter_mut().map(|(scored, _)| scored).chain([id]).collect(),
        };
        for id in mentions {
            let own = format!("{package}:{id}");
            if defined.contains(&own) {
                *id = own;
            }
        }
    }
}

fn mentions(
    Fields { rules, with, without, of, extends, tile, pair, .. }: &mut Fields,
) -> impl Iterator<Item = &mut String> {
    let lists = [rules, with, without, of].into_iter().flatten().chain(pair.iter_mut().flatten());
    lists.flatten().chain([extends, tile].into_iter().flatten())
}
