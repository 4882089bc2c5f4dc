//! One pass of linking: gathers the definitions, applies the changes to them, and checks every id that is named.

use std::collections::{BTreeMap, BTreeSet};

use super::fields::{ANY_ITEM, DefinitionType, Fields};
use super::statement::{Mention, Statement, StatementBody, unknown_field};
use crate::base::{Namespace, Problem, did_you_mean};
use crate::match3::Points;
use crate::script::{ScriptFile, ScriptSet};

/// A definition with its changes applied.
pub(super) struct Definition<'a> {
    pub sort: DefinitionType,
    pub fields: Fields,
    pub origin: &'a Statement,
    /// Its latest change, or else its origin. Errors in what it has become are laid there.
    pub last_changed_by: &'a Statement,
    pub replaces_built_in: bool,
    /// The mark that it asked for, if another definition had it.
    pub refused_mark: Option<char>,
    /// The fields that mods have changed, each with its latest change.
    changes: BTreeMap<&'static str, &'a Statement>,
    /// Latest first.
    pub points: Vec<GivenPoints>,
}

#[derive(Clone, Copy)]
pub(in crate::script) struct GivenPoints {
    pub points: Points,
    /// A mod's come before any that are built in.
    pub is_by_mod: bool,
}

/// One attempt at linking the files that have not been dropped.
pub(super) struct LinkPass<'a> {
    pub scripts: &'a ScriptSet,
    /// The ids that went with dropped files, each with its file.
    dropped_ids: &'a BTreeMap<String, usize>,
    pub definitions: BTreeMap<&'a str, Definition<'a>>,
    /// The ids that nothing registers, and of which a warning has told.
    pub missing_ids: BTreeSet<String>,
    /// Each with the file that it is about.
    pub problems: Vec<(usize, Problem)>,
    suggestions_made: usize,
}

impl<'a> LinkPass<'a> {
    /// Past this many, unknown ids in one pass get no suggestion, and most of them no message.
    const MOST_PROBLEMS: usize = 200;

    pub(super) fn run(
        statements: &[&'a Statement],
        scripts: &'a ScriptSet,
        dropped_ids: &'a BTreeMap<String, usize>,
    ) -> Self {
        let mut pass = Self {
            scripts,
            dropped_ids,
            definitions: BTreeMap::new(),
            missing_ids: BTreeSet::new(),
            problems: Vec::new(),
            suggestions_made: 0,
        };
        for statement in statements {
            if let StatementBody::Define(sort, fields) = &statement.body {
                pass.define(statement, *sort, Fields::clone(fields));
            }
        }
        for statement in statements {
            for mention in &statement.mentions {
                pass.check(statement, mention);
            }
            if let StatementBody::Change(fields) = &statement.body {
                pass.change(statement, fields);
            }
        }
        pass.leave_out_what_waits_for_a_missing_tile();
        pass
    }

    pub(super) fn file_of(&self, statement: &Statement) -> &'a ScriptFile {
        &self.scripts.files[statement.file]
    }

    pub(super) fn is_by_mod(&self, statement: &Statement) -> bool {
        !self.file_of(statement).is_built_in()
    }

    pub(super) fn error(&mut self, statement: &Statement, cause: impl AsRef<str>) {
        self.problems.push((statement.file, statement.place.error(cause)));
    }

    pub(super) fn warn(&mut self, statement: &Statement, cause: impl AsRef<str>) {
        let warning = (statement.file, statement.place.warning(cause));
        if self.problems.len() < Self::MOST_PROBLEMS && !self.problems.contains(&warning) {
            self.problems.push(warning);
        }
    }

    fn define(&mut self, statement: &'a Statement, sort: DefinitionType, mut fields: Fields) {
        let id = &statement.id;
        if id == ANY_ITEM {
            return self.error(statement, "`id` cannot be `item`, which combos use for any item");
        }
        let is_by_mod = self.is_by_mod(statement);
        let namespace = self.file_of(statement).namespace();
        let earlier = self.definitions.get(&**id);
        match earlier {
            Some(earlier) if is_by_mod && !self.is_by_mod(earlier.origin) => {
                fields.rules = fields.rules.or_else(|| earlier.fields.rules.clone());
            }
            // There are only 26 letters, so two packages must be able to use the same one.
            Some(&Definition { origin, sort: DefinitionType::Kind, .. })
                if namespace.0.is_some() && self.file_of(origin).namespace() != namespace =>
            {
                return self.warn(statement, format!("the kind {id} looks as it is given at {}", origin.place));
            }
            Some(Definition { origin, .. }) => {
                return self.error(statement, format!("the id `{id}` is taken already, at {}", origin.place));
            }
            None if id.contains(':') && Namespace::of(id) != namespace => {
                let cause = "`id` has no `:`, unless it replaces a built-in; `mod.toml` gives what goes before";
                return self.error(statement, cause);
            }
            None => {}
        }
        let definition = Definition {
            sort,
            points: Vec::from_iter(fields.points.map(|points| GivenPoints { points, is_by_mod })),
            fields,
            origin: statement,
            last_changed_by: statement,
            replaces_built_in: earlier.is_some(),
            refused_mark: None,
            changes: BTreeMap::new(),
        };
        self.definitions.insert(id, definition);
    }

    fn change(&mut self, statement: &'a Statement, fields: &Fields) {
        let is_by_mod = self.is_by_mod(statement);
        let Some(definition) = self.definitions.get_mut(&*statement.id) else { return };
        let sort = definition.sort;
        let mut strays = Vec::new();
        let mut overridden = Vec::new();
        for field in fields.given() {
            if sort.fields().all(|taken| taken != field) {
                strays.push(field);
            }
            // `with` and `without` add up, and so override nothing.
            if is_by_mod
                && !["with", "without"].contains(&field)
                && let Some(earlier) = definition.changes.insert(field, statement)
            {
                overridden.push((field, earlier));
            }
        }
        if strays.is_empty() {
            definition.fields.change(fields);
            definition.last_changed_by = statement;
            if let Some(points) = fields.points {
                definition.points.insert(0, GivenPoints { points, is_by_mod });
            }
        }
        for (field, earlier) in overridden {
            if self.file_of(earlier).origin != self.file_of(statement).origin {
                let cause = format!("this `{field}` of `{}` overrides the one at {}", statement.id, earlier.place);
                self.warn(statement, cause);
            }
        }
        for stray in strays {
            self.error(statement, unknown_field(Some(sort), stray));
        }
    }

    fn check(&mut self, statement: &Statement, Mention { field, id, sorts }: &Mention) {
        let found = self.definitions.get(&**id).map(|definition| definition.sort);
        if found.is_some_and(|sort| sorts.contains(&sort)) {
            return;
        }
        let is_error_in_this_file = |(file, problem): &(usize, Problem)| *file == statement.file && problem.is_error;
        if self.problems.len() >= Self::MOST_PROBLEMS && self.problems.last().is_some_and(is_error_in_this_file) {
            return;
        }
        let cause = match (found, self.dropped_ids.get(id)) {
            (Some(sort), _) => format!("`{field}` cannot name `{id}`, which `potager.{}` registers", sort.name()),
            (None, Some(&file)) => {
                format!("`{field}` needs `{id}`, which was dropped with {}", self.scripts.files[file].source.name)
            }
            // Finding the nearest id is slow, and a script can name any number that do not exist.
            (None, None) if self.suggestions_made >= Self::MOST_PROBLEMS => {
                format!("`{field}` names `{id}`, which nothing registers")
            }
            (None, None) => {
                self.suggestions_made += 1;
                let valid = self.definitions.iter().filter(|(_, definition)| sorts.contains(&definition.sort));
                format!("`{field}` names `{id}`, which nothing registers{}", did_you_mean(id, valid.map(|(id, _)| id)))
            }
        };
        if self.is_by_mod(statement) {
            return self.error(statement, cause);
        }
        // An error would drop the file. So deleting one figure would take every ruleset that scores it along.
        self.warn(statement, cause);
        self.missing_ids.insert(id.clone());
    }

    /// Such a step or spawn could never run.
    fn leave_out_what_waits_for_a_missing_tile(&mut self) {
        let mut waiting = Vec::new();
        for (&id, definition) in &self.definitions {
            if let Some(tile) = &definition.fields.tile
                && self.definitions.get(&**tile).is_none_or(|tile| tile.sort != DefinitionType::Tile)
            {
                waiting.push(id);
            }
        }
        for id in waiting {
            self.definitions.remove(id);
            self.missing_ids.insert(id.into());
        }
    }
}
