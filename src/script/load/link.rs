//! Resolves names once every file has run, and drops the files that are at fault.

use std::collections::{BTreeMap, BTreeSet};

use super::build::{self, Catalogue};
use super::fields::{Fields, Sort};
use super::statement::{Says, Statement, unknown_field};
use crate::base::{Problem, did_you_mean};
use crate::match3::Points;
use crate::script::{LoadedFile, Origin, ScriptSet};

/// The side of a combo's pair that any item fits.
pub(super) const ANY_ITEM: &str = "item";

/// A definition with its changes applied.
pub(super) struct Definition<'a> {
    pub sort: Sort,
    pub fields: Fields,
    pub origin: &'a Statement,
    /// Its latest change, or else its origin: who answers for what it has become.
    pub editor: &'a Statement,
    pub replaces_built_in: bool,
    /// The points that it was given, latest first, each with whether a mod gave them.
    pub points: Vec<(Points, bool)>,
}

/// One attempt at linking the files that have not been dropped.
pub(super) struct Round<'a> {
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
    pub(super) fn link(mut self, statements: &[Statement]) -> (Catalogue, Vec<LoadedFile>, Vec<Problem>) {
        loop {
            let live: Vec<&Statement> = statements.iter().filter(|said| !self.dropped.contains(&said.file)).collect();
            let mut round = Round { linker: &self, definitions: BTreeMap::new(), problems: Vec::new() };
            live.iter().for_each(|said| round.define(said));
            live.iter().for_each(|said| round.apply(said));
            let catalogue = build::catalogue(&mut round, &live);
            let files = round.files(&live);
            let (errors, warnings): (Vec<_>, Vec<_>) =
                round.problems.into_iter().partition(|(_, found)| found.is_error);
            if errors.is_empty() {
                self.errors.extend(warnings.into_iter().map(|(_, warning)| warning));
                return (catalogue, files, self.errors);
            }
            for (file, error) in errors {
                let defined = live.iter().filter(|said| said.file == file && matches!(said.says, Says::Define(..)));
                self.drop_file(file, vec![error], defined.map(|said| said.id.clone()).collect());
            }
        }
    }
}

impl<'a> Round<'a> {
    /// Past this many, unknown ids in one round get no suggestion and no line of their own.
    const MOST_PROBLEMS: usize = 200;

    pub(super) fn is_built_in(&self, said: &Statement) -> bool {
        self.linker.scripts.files[said.file].origin == Origin::BuiltIn
    }

    pub(super) fn error(&mut self, said: &Statement, cause: impl AsRef<str>) {
        self.problems.push((said.file, said.place.error(cause)));
    }

    pub(super) fn warn(&mut self, said: &Statement, cause: impl AsRef<str>) {
        let warning = (said.file, said.place.warning(cause));
        if self.problems.len() < Self::MOST_PROBLEMS && !self.problems.contains(&warning) {
            self.problems.push(warning);
        }
    }

    fn define(&mut self, said: &'a Statement) {
        let Says::Define(sort, fields) = &said.says else { return };
        let (mut fields, by_mod) = (Fields::clone(fields), !self.is_built_in(said));
        let earlier = self.definitions.get(&*said.id);
        match earlier {
            _ if said.id == ANY_ITEM => {
                return self.error(said, "`id` cannot be `item`, which combos use for any item");
            }
            Some(earlier) if by_mod && self.is_built_in(earlier.origin) => {
                fields.rules = fields.rules.or_else(|| earlier.fields.rules.clone());
            }
            Some(Definition { origin, .. }) => {
                return self.error(said, format!("the id `{}` is taken already, at {}", said.id, origin.place));
            }
            None => {}
        }
        let (replaces_built_in, points) =
            (earlier.is_some(), fields.points.map(|points| (points, by_mod)).into_iter().collect());
        let definition = Definition { sort: *sort, fields, origin: said, editor: said, replaces_built_in, points };
        self.definitions.insert(&said.id, definition);
    }

    /// Checks the ids that a statement mentions and, if it is a change, makes it.
    fn apply(&mut self, said: &'a Statement) {
        match &said.says {
            Says::Define(_, fields) => self.check_mentions(said, fields),
            Says::Change(fields) => {
                self.check_mentions(said, fields);
                self.check(said, "change", &said.id, &Sort::ALL);
                self.change(said, fields);
            }
            Says::Scoring(scores) => {
                self.check(said, "scoring", &said.id, &[Sort::Ruleset]);
                scores.iter().for_each(|(id, _)| self.check(said, "scoring", id, Sort::SCORED));
            }
        }
    }

    fn change(&mut self, said: &'a Statement, fields: &Fields) {
        let by_mod = !self.is_built_in(said);
        let Some(definition) = self.definitions.get_mut(&*said.id) else { return };
        let sort = definition.sort;
        let strays: Vec<_> = fields.given().filter(|&given| !sort.fields().any(|field| field == given)).collect();
        if strays.is_empty() {
            definition.fields.change(fields);
            definition.points.splice(..0, fields.points.map(|points| (points, by_mod)));
            definition.editor = said;
        }
        strays.into_iter().for_each(|stray| self.error(said, unknown_field(Some(sort), stray)));
    }

    fn check_mentions(&mut self, said: &Statement, fields: &Fields) {
        let kinds: Vec<String> =
            fields.kinds.iter().flat_map(|kinds| kinds.iter()).map(|kind| kind.to_string()).collect();
        let specials: Vec<String> =
            fields.pair.iter().flatten().flatten().filter(|id| *id != ANY_ITEM).cloned().collect();
        let mentions: [(&str, &[String], &[Sort]); 7] = [
            ("rules", fields.rules.as_deref().unwrap_or_default(), &[Sort::Ruleset]),
            ("extends", fields.extends.as_slice(), &[Sort::Ruleset]),
            ("with", fields.with.as_deref().unwrap_or_default(), Sort::RULES),
            ("without", fields.without.as_deref().unwrap_or_default(), Sort::RULES),
            ("kinds", &kinds, &[Sort::Kind]),
            ("tile", fields.tile.as_slice(), &[Sort::Tile]),
            ("pair", &specials, &[Sort::Special]),
        ];
        for (field, ids, sorts) in mentions {
            ids.iter().for_each(|id| self.check(said, field, id, sorts));
        }
    }

    /// In built-in content an absent id is only a warning, so that a figure's file can be deleted.
    fn check(&mut self, said: &Statement, field: &str, id: &str, sorts: &[Sort]) {
        let found = self.definitions.get(id).map(|definition| definition.sort);
        let is_known_bad = |(file, problem): &(usize, Problem)| *file == said.file && problem.is_error;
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
        if self.is_built_in(said) { self.warn(said, cause) } else { self.error(said, cause) }
    }

    fn files(&self, live: &[&Statement]) -> Vec<LoadedFile> {
        let running = self.linker.scripts.files.iter().enumerate().filter(|(_, file)| !file.is_helper);
        let files = running.map(|(number, file)| {
            let own = || self.definitions.iter().filter(move |(_, definition)| definition.origin.file == number);
            let changes = live.iter().filter(|said| said.file == number && !matches!(said.says, Says::Define(..)));
            LoadedFile {
                changed: changes.map(|said| said.id.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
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
