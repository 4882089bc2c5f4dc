//! One call of a `potager` function, read and checked as far as it can be before every file has run.

use mlua::Value;

use super::fields::{self, DefinitionType, FIELDS, Fields, Keep, ReachableFiles};
use super::values as read;
use crate::base::{Location, Problem, did_you_mean};
use crate::match3::Points;

#[derive(Clone, Debug)]
pub(in crate::script) struct Statement {
    /// The number of the file that made it, or that required the helper which did.
    pub file: usize,
    pub place: Location,
    /// What it defines, changes or scores.
    pub id: String,
    pub body: StatementBody,
    /// The ids that it names, which something must register. They are known once every file has run.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Debug)]
pub(in crate::script) struct Mention {
    /// The field or function that names it.
    pub field: &'static str,
    pub id: String,
    /// What it may name.
    pub sorts: &'static [DefinitionType],
}

impl Statement {
    pub(super) fn is_definition(&self) -> bool {
        matches!(self.body, StatementBody::Define(..))
    }
}

#[derive(Clone, Debug)]
pub(in crate::script) enum StatementBody {
    Define(DefinitionType, Box<Fields>),
    Change(Box<Fields>),
    Scoring(Vec<(String, Points)>),
}

/// A file that failed as it ran, and whose statements were taken back.
pub(super) struct FailedFile {
    pub file: usize,
    pub errors: Vec<Problem>,
    /// What it had defined.
    pub ids: Vec<String>,
}

/// Reads a call's arguments, and notes everything that is wrong with them.
pub(super) struct Reader<'a> {
    pub keep: Keep<'a>,
    pub files: ReachableFiles<'a>,
    pub mistakes: Vec<String>,
}

impl Reader<'_> {
    pub(super) fn definition(&mut self, sort: DefinitionType, table: &Value) -> Option<(String, StatementBody)> {
        let mut entries = self.note(&format!("what `potager.{}` is given", sort.name()), read::entries(table))?;
        let id = entries.iter().position(|(name, _)| name == "id").map(|nth| entries.remove(nth).1);
        let read_id = if sort == DefinitionType::Kind { read::kind_id } else { read::id };
        let id = self.note("`id`", id.as_ref().map_or(Err("is missing".into()), read_id));
        let fields = self.fields(Some(sort), entries);
        Some((id?, StatementBody::Define(sort, fields)))
    }

    pub(super) fn change(&mut self, id: &Value, table: &Value) -> Option<(String, StatementBody)> {
        let id = self.note("the id given to `change`", read::mention(id));
        let entries = self.note("a change", read::entries(table))?;
        let fields = self.fields(None, entries);
        Some((id?, StatementBody::Change(fields)))
    }

    pub(super) fn scoring(&mut self, ruleset: &Value, table: &Value) -> Option<(String, StatementBody)> {
        let ruleset = self.note("the ruleset given to `scoring`", read::mention(ruleset))?;
        let mut scores = Vec::new();
        for (id, value) in self.note("a scoring", read::entries(table))? {
            let points = fields::scoring_entry(&value, self.keep);
            if let Some(points) = self.note(&format!("the points of `{id}`"), points) {
                scores.push((id, points));
            }
        }
        Some((ruleset, StatementBody::Scoring(scores)))
    }

    /// A change's sort is not known yet, so it may give the fields of any.
    fn fields(&mut self, sort: Option<DefinitionType>, entries: Vec<(String, Value)>) -> Box<Fields> {
        let mut fields = Box::<Fields>::default();
        for (name, value) in entries {
            let is_taken = sort.is_none_or(|sort| sort.fields().any(|field| field == name));
            let was_read = if is_taken { fields.read(&name, &value, self.keep, self.files) } else { Ok(false) };
            match was_read {
                Ok(true) => {}
                Ok(false) => self.mistakes.push(unknown_field(sort, &name)),
                Err(cause) => self.mistakes.push(format!("`{name}` {cause}")),
            }
        }
        fields
    }

    fn note<T>(&mut self, subject: &str, result: read::Read<T>) -> Option<T> {
        if let Err(cause) = &result {
            self.mistakes.push(format!("{subject} {cause}"));
        }
        result.ok()
    }
}

pub(super) fn unknown_field(sort: Option<DefinitionType>, name: &str) -> String {
    match sort {
        Some(sort) => {
            format!(
                "`potager.{}` has no field `{name}`{}",
                sort.name(),
                did_you_mean(name, sort.fields().chain(["id"]))
            )
        }
        None if name == "id" => "`id` cannot be changed; register a new definition instead".into(),
        None => format!("there is no field `{name}`{}", did_you_mean(name, FIELDS.iter().map(|(name, _)| name))),
    }
}
