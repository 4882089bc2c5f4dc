//! The `match`, `at` or `turn` of a callback.

use std::rc::Rc;

use mlua::{AnyUserData, Function, IntoLua, Lua, MetaMethod, UserDataFields, UserDataMethods, Value};

use super::call::Call;
use super::cells::new_set;
use super::facts::{EventField, Fact, Query};
use super::{ApiContext, CurrentCall, Methods, SUGGESTION_COST, make_read_only};
use crate::base::did_you_mean;
use crate::match3::Pos;
use crate::script::load::values::{self, DIRECTIONS};

struct EventObject;

/// A name that no sort of event has is an error.
pub(super) const FIELDS: [(&str, EventField); 24] = [
    ("id", EventField::Id),
    ("sort", EventField::Sort),
    ("kind", EventField::Kind),
    ("row", EventField::Row),
    ("col", EventField::Col),
    ("wave", EventField::Wave),
    ("taken", EventField::Taken),
    ("cleared", EventField::Cleared),
    ("cells", EventField::Cells),
    ("size", EventField::Size),
    ("top", EventField::Top),
    ("left", EventField::Left),
    ("bottom", EventField::Bottom),
    ("right", EventField::Right),
    ("width", EventField::Width),
    ("height", EventField::Height),
    ("direction", EventField::Direction),
    ("choice", EventField::Choice),
    ("path", EventField::Path),
    ("first", EventField::First),
    ("second", EventField::Second),
    ("layers", EventField::Layers),
    ("waves", EventField::Waves),
    ("bonus", EventField::Bonus),
];

/// Lua looks the name up itself, so that no string has to cross into Rust.
const INDEX: &str = "
    local getters, unknown, methods = ...
    for name, method in next, methods do
      getters[name] = function() return method end
    end
    return function(_, name)
      local getter = getters[name]
      if getter then return getter() end
      return unknown(name)
    end";

pub(super) fn install(lua: &Lua, context: &Rc<ApiContext>) -> mlua::Result<AnyUserData> {
    let getters = lua.create_table()?;
    for (name, field) in FIELDS {
        let context = context.clone();
        let getter = lua.create_function(move |lua, ()| {
            let current = &context.current.borrow();
            context.budget.charge(current.cells.len() as u64 / 8)?;
            context.ask(lua, current, Query::Event(field))
        });
        getters.raw_set(name, getter?)?;
    }
    let budget = context.budget.clone();
    let unknown = lua.create_function(move |_, name: Value| {
        budget.charge(SUGGESTION_COST)?;
        let name = values::mention(&name).unwrap_or_else(|_| values::describe(&name));
        let nearest = did_you_mean(&name, FIELDS.map(|(name, _)| name));
        Err::<(), _>(mlua::Error::runtime(format!("a `match`, `at` or `turn` has no `{name}`{nearest}")))
    })?;
    let is_event = |this: &Value| this.as_userdata().is_some_and(AnyUserData::is::<EventObject>);
    let methods = Methods::new(lua, context, "event", is_event)?;
    methods.add("share(what)", share)?;
    let index: Function = lua.load(INDEX).set_name("=event").call((getters, unknown, methods.table))?;
    lua.register_userdata_type::<EventObject>(|registry| {
        make_read_only(registry, "event");
        registry.add_meta_field(MetaMethod::Index, index);
        let context = context.clone();
        registry.add_meta_function(MetaMethod::ToString, move |lua, ()| describe(lua, &context));
    })?;
    lua.create_any_userdata(EventObject)
}

fn share(call: &mut Call) -> mlua::Result<Value> {
    call.context.budget.charge((call.current.cells.len() + call.current.took.len()) as u64 / 4)?;
    if call.arguments[1].is_userdata() {
        return call.ask(Query::ShareInCells(call.cells(1)?));
    }
    match call.kind(1)? {
        Some(kind) => call.ask(Query::ShareOfKind(kind)),
        None => Err(call.error("`what` must be a kind or a cell set, not nil")),
    }
}

/// A fact, as the running script sees it.
pub(super) fn to_lua(lua: &Lua, context: &ApiContext, current: &CurrentCall, fact: &Fact) -> mlua::Result<Value> {
    match *fact {
        Fact::Nil => Ok(Value::Nil),
        Fact::Whole(number) => Ok(Value::Integer(number)),
        Fact::Share { part, whole } => Ok(Value::Number(part as f64 / whole.max(1) as f64)),
        Fact::Word(word) => current.word(lua, word),
        Fact::Direction(direction) => {
            let named = DIRECTIONS.iter().find(|(_, ways)| *ways == [direction]);
            named.map_or(Ok(Value::Nil), |(name, _)| current.word(lua, name))
        }
        Fact::Kind(kind) => Ok(current.letter(Some(kind))),
        Fact::Rule(rule) => current.lua_id(lua, Some(rule)),
        Fact::Position(pos) => current.position(pos)?.into_lua(lua),
        Fact::Side(pos, cell) => current.side(lua, pos, cell)?.into_lua(lua),
        Fact::Path(ref cells) => {
            context.budget.charge(cells.len() as u64 * 10)?;
            let cells: mlua::Result<Vec<_>> = cells.iter().map(|&pos| current.position(pos)).collect();
            cells?.into_lua(lua)
        }
        Fact::Cells(ref cells) => new_set(lua, context, cells.clone())?.into_lua(lua),
    }
}

/// Each field that has a value, for `print`.
fn describe(lua: &Lua, context: &ApiContext) -> mlua::Result<String> {
    context.budget.charge(SUGGESTION_COST / 10)?;
    context.give_up_recording();
    let current = &context.current.borrow();
    if current.info.is_none() {
        return Ok("{}".into());
    }
    let listed = |cells: Vec<Pos>| format!("{{{}}}", cells.iter().map(Pos::to_string).collect::<Vec<_>>().join(" "));
    let mut fields = Vec::new();
    for (name, field) in FIELDS {
        let shown = match current.scene().answer(&Query::Event(field)) {
            Fact::Nil => continue,
            Fact::Cells(cells) => listed(cells.iter().collect()),
            Fact::Path(cells) => listed(cells),
            Fact::Position(pos) | Fact::Side(pos, _) => pos.to_string(),
            fact => values::describe(&to_lua(lua, context, current, &fact)?),
        };
        fields.push(format!("{name} = {shown}"));
    }
    Ok(format!("{{ {} }}", fields.join(", ")))
}
