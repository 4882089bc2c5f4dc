//! Resolves names once every file has run, and drops the files that are at fault.

use std::collections::{BTreeMap, BTreeSet};

use super::build::{self, LinkedScripts};
use super::fields::{DefinitionType, Fields};
use super::statement::{Statement, StatementBody, unknown_field};
use crate::base::{Problem, did_you_mean};
use crate::match3::Points;
use crate::script::{LoadedFile, Origin, ScriptSet};

/// The side of a combo's pair that any item fits.
pub(super) const ANY_ITEM: &str = "item";

/// A definition with its changes applied.
pub(super) struct Definition<'a> {
    pub sort: DefinitionType,
    pub fields: Fields,
    pub origin: &'a Statement,
    /// Its latest change, or else its origin: who answers for what it has become.
    pub editor: &'a Statement,
    pub replaces_built_in: bool,
    /// The mark that it asked for, if another definition had it.
    pub refused_mark: Option<char>,
    /// The fields that mods have changed, each with its latest change.
    changes: BTreeMap<&'static str, &'a Statement>,
    /// The points that it was given, latest first, each with whether a mod gave them.
    pub points: Vec<(Points, bool)>,
}

/// One attempt at linking the files that have not been dropped.
pub(super) struct LinkPass<'a> {
    linker: &'a Linker<'a>,
    pub definitions: BTreeMap<&'a str, Definition<'a>>,
    /// Each with the file that it is about.
    problems: Vec<(usize, Problem)>,
}

pub(super) struct Linker<'a> {
    scripts: &'a ScriptSet,
    dropped: BTreeSet<usize>,
    /// The ids that went with dropped files.
    lost: BTreeMap<String, usize>,
    errors: Vec<Problem>,
}

impl<'a> Linker<'a> {
    pub(super) fn new(scripts: &'a ScriptSet) -> Self {
        Self { scripts, dropped: BTreeSet::new(), lost: BTreeMap::new(), errors: Vec::new() }
    }

    pub(super) fn drop_file(&mut self, file: usize, errors: Vec<Problem>, ids: Vec<String>) {
        self.dropped.insert(file);
        self.lost.extend(ids.into_iter().map(|id| (id, file)));
        self.errors.extend(errors);
    }

    /// Links again and again, since a file that is dropped may have been needed by another.
    pub(super) fn link(mut self, statements: &[Statement]) -> (LinkedScripts, Vec<LoadedFile>, Vec<Problem>) {
        loop {
            let live: Vec<&Statement> =
                statements.iter().filter(|statement| !self.dropped.contains(&statement.file)).collect();
            let mut pass = LinkPass { linker: &self, definitions: BTreeMap::new(), problems: Vec::new() };
            live.iter().for_each(|statement| pass.define(statement));
            live.iter().for_each(|statement| pass.apply(statement));
            let linked = build::linked(&mut pass, &live);
            let files = pass.files(&live);
            let (errors, warnings): (Vec<_>, Vec<_>) = pass.problems.into_iter().partition(|(_, found)| found.is_error);
            if errors.is_empty() {
                self.errors.extend(warnings.into_iter().map(|(_, warning)| warning));
                return (linked, files, self.errors);
            }
            for (file, error) in errors {
                let defined = live
                    .iter()
                    .filter(|statement| statement.file == file && matches!(statement.body, StatementBody::Define(..)));
                self.drop_file(file, vec![error], defined.map(|statement| statement.id.clone()).collect());
            }
        }
    }
}

impl<'a> LinkPass<'a> {
    /// Past this many, unknown ids in one pass get no suggestion and no line of their own.
    const MOST_PROBLEMS: usize = 200;

    pub(super) fn is_built_in(&self, statement: &Statement) -> bool {
        self.linker.scripts.files[statement.file].origin == Origin::BuiltIn
    }

    pub(super) fn package(&self, statement: &Statement) -> Option<&'a str> {
        self.linker.scripts.files[statement.file].package.as_deref()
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

    fn define(&mut self, statement: &'a Statement) {
        let StatementBody::Define(sort, fields) = &statement.body else { return };
        let mut fields = Fields::clone(fields);
        let by_mod = !self.is_built_in(statement);
        let earlier = self.definitions.get(&*statement.id);
        match earlier {
            _ if statement.id == ANY_ITEM => {
                return self.error(statement, "`id` cannot be `item`, which combos use for any item");
            }
            Some(earlier) if by_mod && self.is_built_in(earlier.origin) => {
                fields.rules = fields.rules.or_else(|| earlier.fields.rules.clone());
            }
            // There are only 26 letters, so two packages must be able to use the same one.
            Some(&Definition { origin, sort: DefinitionType::Kind, .. })
                if self.package(statement).is_some() && self.package(origin) != self.package(statement) =>
            {
                return self
                    .warn(statement, format!("the kind {} looks as it is given at {}", statement.id, origin.place));
            }
            Some(Definition { origin, .. }) => {
                return self
                    .error(statement, format!("the id `{}` is taken already, at {}", statement.id, origin.place));
            }
            None if statement
                .id
                .split_once(':')
                .is_some_and(|(package, _)| Some(package) != self.package(statement)) =>
            {
                return self.error(
                    statement,
                    "`id` has no `:`, unless it replaces a built-in; `mod.toml` gives what goes before",
                );
            }
            None => {}
        }
        let replaces_built_in = earlier.is_some();
        let points = fields.points.map(|points| (points, by_mod)).into_iter().collect();
        let definition = Definition {
            sort: *sort,
            fields,
            origin: statement,
            editor: statement,
            replaces_built_in,
            refused_mark: None,
            changes: BTreeMap::new(),
            points,
        };
        self.definitions.insert(&statement.id, definition);
    }

    /// Checks the ids that a statement mentions and, if it is a change, makes it.
    fn apply(&mut self, statement: &'a Statement) {
        match &statement.body {
            StatementBody::Define(_, fields) => self.check_mentions(statement, fields),
            StatementBody::Change(fields) => {
                self.check_mentions(statement, fields);
                self.check(statement, "change", &statement.id, &DefinitionType::ALL);
                self.change(statement, fields);
            }
            StatementBody::Scoring(scores) => {
                self.check(statement, "scoring", &statement.id, &[DefinitionType::Ruleset]);
                scores.iter().for_each(|(id, _)| self.check(statement, "scoring", id, DefinitionType::SCORED));
            }
        }
    }

    fn change(&mut self, statement: &'a Statement, fields: &Fields) {
        let by_mod = !self.is_built_in(statement);
        let Some(definition) = self.definitions.get_mut(&*statement.id) else { return };
        let sort = definition.sort;
        let strays: Vec<_> = fields.given().filter(|&given| !sort.fields().any(|field| field == given)).collect();
        let set = fields.given().filter(|field| by_mod && !["with", "without"].contains(field));
        let earlier: Vec<_> =
            set.filter_map(|field| Some((field, definition.changes.insert(field, statement)?))).collect();
        if strays.is_empty() {
            definition.fields.change(fields);
            definition.points.splice(..0, fields.points.map(|points| (points, by_mod)));
            definition.editor = statement;
        }
        let origin = |statement: &Statement| &self.linker.scripts.files[statement.file].origin;
        let clashes: Vec<_> = earlier.into_iter().filter(|(_, earlier)| origin(earlier) != origin(statement)).collect();
        for (field, earlier) in clashes {
            self.warn(
                statement,
                format!("this `{field}` of `{}` overrides the one at {}", statement.id, earlier.place),
            );
        }
        strays.into_iter().for_each(|stray| self.error(statement, unknown_field(Some(sort), stray)));
    }

    fn check_mentions(&mut self, statement: &Statement, fields: &Fields) {
        let kinds: Vec<String> =
            fields.kinds.iter().flat_map(|kinds| kinds.iter()).map(|kind| kind.to_string()).collect();
        let specials: Vec<String> =
            fields.pair.iter().flatten().flatten().filter(|id| *id != ANY_ITEM).cloned().collect();
        let mentions: [(&str, &[String], &[DefinitionType]); 8] = [
            ("of", fields.of.as_deref().unwrap_or_default(), DefinitionType::SCORED),
            ("rules", fields.rules.as_deref().unwrap_or_default(), &[DefinitionType::Ruleset]),
            ("extends", fields.extends.as_slice(), &[DefinitionType::Ruleset]),
            ("with", fields.with.as_deref().unwrap_or_default(), DefinitionType::RULES),
            ("without", fields.without.as_deref().unwrap_or_default(), DefinitionType::RULES),
            ("kinds", &kinds, &[DefinitionType::Kind]),
            ("tile", fields.tile.as_slice(), &[DefinitionType::Tile]),
            ("pair", &specials, &[DefinitionType::Special]),
        ];
        for (field, ids, sorts) in mentions {
            ids.iter().for_each(|id| self.check(statement, field, id, sorts));
        }
    }

    /// In built-in content an absent id is only a warning, so that a figure's file can be deleted.
    fn check(&mut self, statement: &Statement, field: &str, id: &str, sorts: &[DefinitionType]) {
        let found = self.definitions.get(id).map(|definition| definition.sort);
        let is_known_bad = |(file, problem): &(usize, Problem)| *file == statement.file && problem.is_error;
        if found.is_some_and(|sort| sorts.contains(&sort))
            || (self.problems.len() >= Self::MOST_PROBLEMS && self.problems.last().is_some_and(is_known_bad))
        {
            return;
        }
        let valid =
            self.definitions.iter().filter(|(_, definition)| sorts.contains(&definition.sort)).map(|(id, _)| id);
        let cause = match (found, self.linker.lost.get(id)) {
            (Some(sort), _) => format!("`{field}` cannot name `{id}`, which `potager.{}` registers", sort.name()),
            (None, Some(&file)) => {
                format!(
                    "`{field}` needs `{id}`, which was dropped with {}",
                    self.linker.scripts.files[file].source.name
                )
            }
            (None, None) => format!("`{field}` names `{id}`, which nothing registers{}", did_you_mean(id, valid)),
        };
        if self.is_built_in(statement) { self.warn(statement, cause) } else { self.error(statement, cause) }
    }

    fn files(&self, live: &[&Statement]) -> Vec<LoadedFile> {
        let mut by_file = vec![Vec::new(); self.linker.scripts.files.len()];
        self.definitions.iter().for_each(|own| by_file[own.1.origin.file].push(own));
        let changes: Vec<_> =
            live.iter().filter(|statement| !matches!(statement.body, StatementBody::Define(..))).collect();
        let running = self.linker.scripts.files.iter().enumerate().filter(|(_, file)| !file.is_helper);
        let files = running.map(|(number, file)| {
            let own = || by_file[number].iter().copied();
            let changes = changes.iter().filter(|statement| statement.file == number);
            LoadedFile {
                changed: changes.map(|statement| statement.id.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
                name: file.source.name.clone(),
                origin: file.origin.clone(),
                defined: own().map(|(&id, _)| id.to_owned()).collect(),
                replaced: own().filter(|(_, own)| own.replaces_built_in).map(|(&id, _)| id.to_owned()).collect(),
                is_dropped: self.linker.dropped.contains(&number),
            }
        });
        files.collect()
    }
}
