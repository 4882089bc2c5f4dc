//! Gives the ids of a package their full form: `pepper` in the package `orchard` is `orchard:pepper`.

use std::collections::HashSet;

use super::fields::{ANY_ITEM, DefinitionType};
use super::statement::{FailedFile, Mention, Statement, StatementBody};
use crate::script::{ScriptFile, ScriptSet};

/// Rewrites every id that the statements define or mention, and those that the failed files would have defined.
pub(super) fn qualify(statements: &mut [Statement], failures: &mut [FailedFile], scripts: &ScriptSet) {
    let mut built_in_ids = HashSet::new();
    for statement in statements.iter().filter(|statement| statement.is_definition()) {
        let file = &scripts.files[statement.file];
        if file.is_built_in() && file.package.is_none() {
            built_in_ids.insert(statement.id.clone());
        }
    }

    let mut defined = HashSet::new();
    let mut define = |file: &ScriptFile, id: &mut String| {
        // The linker refuses the id `item`, and must see it as it was written.
        if id != ANY_ITEM {
            let replaces_built_in = !file.is_built_in() && built_in_ids.contains(id);
            *id = file.namespace().define(id, replaces_built_in);
        }
        defined.insert(id.clone());
    };
    for failure in failures {
        for id in &mut failure.ids {
            define(&scripts.files[failure.file], id);
        }
    }
    for statement in statements.iter_mut() {
        // A kind is a letter on the board, which has no room for a package's name.
        if matches!(statement.body, StatementBody::Define(sort, _) if sort != DefinitionType::Kind) {
            define(&scripts.files[statement.file], &mut statement.id);
        }
    }

    for statement in statements {
        let namespace = scripts.files[statement.file].namespace();
        resolve_mentions(statement, |written| namespace.resolve(written, |id| defined.contains(id)));
    }
}

/// Gives each id that a statement names its full form, and lists it among the statement's `mentions`.
fn resolve_mentions(statement: &mut Statement, full_id: impl Fn(&str) -> String) {
    let Statement { id, body, mentions, .. } = statement;
    let mut mention = |field, id: &mut String, sorts| {
        *id = full_id(id);
        mentions.push(Mention { field, id: id.clone(), sorts });
    };
    if let StatementBody::Define(_, fields) | StatementBody::Change(fields) = body {
        for (field, id, sorts) in fields.mentions() {
            mention(field, id, sorts);
        }
        for kind in fields.kinds.iter().flatten() {
            mention("kinds", &mut kind.to_string(), &[DefinitionType::Kind]);
        }
    }
    match body {
        StatementBody::Define(..) => {}
        StatementBody::Change(_) => mention("change", id, &DefinitionType::ALL),
        StatementBody::Scoring(scores) => {
            mention("scoring", id, &[DefinitionType::Ruleset]);
            for (scored, _) in scores {
                mention("scoring", scored, DefinitionType::SCORED);
            }
        }
    }
}
