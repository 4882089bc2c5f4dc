//! One call of an API method: its arguments, read with errors that teach.

use std::borrow::Cow;

use mlua::{AnyUserData, Lua, Table, Value};

use super::cells::{new_set, peek, read_cells};
use super::{ApiContext, CurrentCall, Query, SUGGESTION_COST};
use crate::base::{Namespace, did_you_mean};
use crate::match3::{Board, Cell, Cells, GameState, Kind, NewItem, Pos, QueuedActions, Rule, RuleId};
use crate::script::guard::Guard;
use crate::script::load::values::{self, Read};

pub(super) struct Call<'a> {
    pub lua: &'a Lua,
    pub context: &'a ApiContext,
    pub current: &'a mut CurrentCall,
    pub owner: &'static str,
    pub signature: &'static str,
    /// The object itself, and then what is in the brackets, so that those count from 1.
    pub arguments: [Value; 6],
}

impl Call<'_> {
    /// What any call costs, in Lua instructions.
    pub(super) const COST: u64 = 8;

    pub(super) fn board(&self) -> &Board {
        &self.current.state.board
    }

    pub(super) fn ask(&self, query: Query) -> mlua::Result<Value> {
        self.context.ask(self.lua, self.current, query)
    }

    pub(super) fn error(&self, cause: impl AsRef<str>) -> mlua::Error {
        mlua::Error::runtime(format!("`{}:{}`: {}", self.owner, self.signature, cause.as_ref()))
    }

    #[inline]
    pub(super) fn read<T>(&self, nth: usize, read: impl FnOnce(&Value) -> Read<T>) -> mlua::Result<T> {
        read(&self.arguments[nth]).map_err(|cause| self.bad_argument(nth, &cause))
    }

    #[cold]
    fn bad_argument(&self, nth: usize, cause: &str) -> mlua::Error {
        let name = self.signature.split(['(', ',', ')']).nth(nth).unwrap_or_default().trim();
        self.context.budget.charge(SUGGESTION_COST).err().unwrap_or_else(|| self.error(format!("`{name}` {cause}")))
    }

    pub(super) fn is_given(&self, nth: usize) -> bool {
        !self.arguments[nth].is_nil()
    }

    pub(super) fn whole(&self, nth: usize) -> mlua::Result<i64> {
        self.read(nth, values::whole)
    }

    /// A row and the column after it.
    pub(super) fn pos(&self, nth: usize) -> mlua::Result<Pos> {
        Ok(Pos::numbered(self.whole(nth)?, self.whole(nth + 1)?))
    }

    pub(super) fn cells(&self, nth: usize) -> mlua::Result<Cells> {
        self.read(nth, read_cells)
    }

    /// Adds an argument's cells, but for holes, to a set of the queued actions.
    pub(super) fn queue_cells(&mut self, nth: usize, set: fn(&mut QueuedActions) -> &mut Cells) -> mlua::Result<()> {
        let GameState { board, queued, .. } = &mut *self.current.state;
        let added = peek(&self.arguments[nth], |cells| *set(queued) |= &(cells & board.ground()));
        added.map_err(|cause| self.bad_argument(nth, &cause))
    }

    /// The number on an item.
    pub(super) fn item_value(&self, nth: usize) -> mlua::Result<u16> {
        self.capped_value(self.whole(nth)?)
    }

    pub(super) fn capped_value(&self, value: i64) -> mlua::Result<u16> {
        let most = self.current.engine.most_value().into();
        if value > most
            && let Some(place) = Guard::of(self.lua).caller()
        {
            self.context.budget.charge(SUGGESTION_COST / 50)?;
            self.context.warn_of_value(place);
        }
        Ok(value.clamp(0, most) as u16)
    }

    pub(super) fn kind(&self, nth: usize) -> mlua::Result<Option<Kind>> {
        self.read(nth, |value| self.current.kind(value))
    }

    pub(super) fn rule<T>(&self, nth: usize, role: fn(&Rule) -> Option<&T>) -> mlua::Result<Option<RuleId>> {
        self.read(nth, |value| self.current.rule(value, role))
    }

    pub(super) fn id_of(&self, rule: Option<RuleId>) -> mlua::Result<Value> {
        self.current.lua_id(self.lua, rule)
    }

    /// A cell set for Lua, without holes or positions off the board.
    pub(super) fn set(&self, cells: &Cells) -> mlua::Result<AnyUserData> {
        new_set(self.lua, self.context, cells & self.board().ground())
    }
}

impl CurrentCall {
    /// None for nil, which is the kind of filler and of items that have none.
    fn kind(&self, value: &Value) -> Read<Option<Kind>> {
        let letter = match value {
            Value::Nil => return Ok(None),
            Value::String(text) => <[u8; 1]>::try_from(&*text.as_bytes()).ok(),
            _ => None,
        };
        let is_known = |&kind: &Kind| self.kinds.has(kind) || self.state.level.kinds.contains(&kind);
        match letter.and_then(|[letter]| Kind::from_letter(letter.into())).filter(is_known) {
            Some(kind) => Ok(Some(kind)),
            None => {
                let letters = String::from_iter(self.kinds.iter().map(char::from));
                values::expected(&format!("one of the kinds {letters}"), value)
            }
        }
    }

    /// The rule of some role that an id names. None for an id that loading has already reported as missing.
    pub(super) fn rule<T>(&self, value: &Value, role: fn(&Rule) -> Option<&T>) -> Read<Option<RuleId>> {
        /// Longer than any id, so that a huge string costs no more to look for than a short one.
        const BYTES_READ: usize = 128;
        let Value::String(text) = value else { return values::expected("an id", value) };
        let bytes = text.as_bytes();
        let written = str::from_utf8(&bytes[..bytes.len().min(BYTES_READ)]).unwrap_or_default();
        self.rule_named(written, role)
    }

    pub(super) fn rule_named<T>(&self, written: &str, role: fn(&Rule) -> Option<&T>) -> Read<Option<RuleId>> {
        if let Some(rule) = self.namespace().find(written, |id| self.number_of(id))
            && role(&self.rules[usize::from(rule.0)]).is_some()
        {
            return Ok(Some(rule));
        }
        if self.namespace().find(written, |id| self.missing_ids.get(id)).is_some() {
            return Ok(None);
        }
        let id: String = written.chars().take(values::LONGEST_MENTION).collect();
        let valid = self.rules.iter().filter(|rule| role(rule).is_some()).map(|rule| &rule.id);
        Err(format!("cannot be `{id}`, for there is none of that name{}", did_you_mean(&id, valid)))
    }

    fn number_of(&self, id: &str) -> Option<RuleId> {
        self.rules.binary_search_by(|rule| (*rule.id).cmp(id)).ok().map(|number| RuleId(number as u16))
    }

    fn item_value(&self, value: &Value) -> Read<u16> {
        Ok(values::whole(value)?.clamp(0, self.engine.most_value().into()) as u16)
    }

    pub(in crate::script) fn is_over_most_value(&self, value: &Value) -> bool {
        !value.is_nil() && values::whole(value).is_ok_and(|value| value > self.engine.most_value().into())
    }

    /// That of the running function.
    pub(super) fn namespace(&self) -> Namespace<'_> {
        Namespace(self.package.as_deref())
    }

    /// What a spawn's `item` returns: a kind, a special and a value.
    pub(in crate::script) fn new_item(&self, [kind, special, value]: &[Value; 3]) -> Read<Option<NewItem>> {
        let about = |what| move |cause| format!("the {what} that `item` returns {cause}");
        let kind = self.kind(kind).map_err(about("kind"))?;
        let special =
            if special.is_nil() { None } else { self.rule(special, Rule::special).map_err(about("special"))? };
        let value = if value.is_nil() { 0 } else { self.item_value(value).map_err(about("value"))? };
        if kind.is_none() && special.is_none() {
            return Ok(None);
        }
        Ok(Some((Cell::Item { kind, special }, value)))
    }

    pub(super) fn full_id(&self, rule: RuleId) -> &str {
        &self.rules[usize::from(rule.0)].id
    }

    /// An id as the running script writes it.
    pub(super) fn id_of(&self, rule: RuleId) -> Cow<'_, str> {
        let id = self.full_id(rule);
        // Written as it is, a loose mod's `compost` would mean the package's own.
        if self.has_namesake[usize::from(rule.0)] && self.namespace().find(id, |id| self.number_of(id)) != Some(rule) {
            return format!(":{id}").into();
        }
        self.namespace().shorten(id).into()
    }

    pub(super) fn lua_id(&self, lua: &Lua, rule: Option<RuleId>) -> mlua::Result<Value> {
        rule.map_or(Ok(Value::Nil), |rule| self.word(lua, &self.id_of(rule)))
    }

    pub(super) fn word(&self, lua: &Lua, word: &str) -> mlua::Result<Value> {
        if let Some(known) = self.words.borrow().get(word) {
            return Ok(Value::String(known.clone()));
        }
        let string = lua.create_string(word)?;
        self.words.borrow_mut().insert(word.into(), string.clone());
        Ok(Value::String(string))
    }

    pub(super) fn position(&self, pos: Pos) -> mlua::Result<Table> {
        self.cell_table(pos, Value::Nil, Value::Nil)
    }

    /// One cell of a swap, with what it holds.
    pub(in crate::script) fn side(&self, lua: &Lua, pos: Pos, cell: Cell) -> mlua::Result<Table> {
        self.cell_table(pos, self.letter(cell.kind()), self.lua_id(lua, cell.special())?)
    }

    fn cell_table(&self, pos: Pos, kind: Value, special: Value) -> mlua::Result<Table> {
        let make = self.cell_table.as_ref().expect("the API is installed before any call");
        make.call((pos.row + 1, pos.col + 1, kind, special))
    }

    pub(super) fn letter(&self, kind: Option<Kind>) -> Value {
        kind.map_or(Value::Nil, |kind| Value::String(self.letters[kind.index()].clone()))
    }
}
