//! The `match`, `at` or `turn` of a callback.

use std::rc::Rc;

use mlua::{AnyUserData, Function, IntoLua, Lua, MetaMethod, Table, UserDataFields, UserDataMethods, Value};

use super::cells::new_set;
use super::{Access, ApiContext, CurrentCall, SUGGESTION_COST, make_read_only};
use crate::base::did_you_mean;
use crate::match3::{Board, Choice, Detail, Flow, MoveStyle, Pos, Role, TriggerInfo};
use crate::script::effect_cache;
use crate::script::load::values::{self, DIRECTIONS};

struct EventObject;

/// An `adjust` sees every sort of event, so a field that this one lacks is nil; only a name that none has is an error.
pub(super) const FIELDS: [&str; 24] = [
    "id",
    "sort",
    "kind",
    "row",
    "col",
    "wave",
    "taken",
    "cleared",
    "cells",
    "size",
    "top",
    "left",
    "bottom",
    "right",
    "width",
    "height",
    "direction",
    "choice",
    "path",
    "first",
    "second",
    "layers",
    "waves",
    "bonus",
];

/// Lua looks the name up itself, so that no string has to cross into Rust.
const INDEX: &str = "local getters, unknown = ... return function(_, name) return (getters[name] or unknown)(name) end";

pub(super) fn install(lua: &Lua, context: &Rc<ApiContext>) -> mlua::Result<AnyUserData> {
    let getters = lua.create_table()?;
    for field in FIELDS {
        let context = context.clone();
        let is_repeatable = effect_cache::FIELDS.contains(&field);
        let getter = lua.create_function(move |lua, ()| {
            if !is_repeatable {
                context.is_unrepeatable.set(true);
            }
            let current = &context.current.borrow();
            current.info.map_or(Ok(Value::Nil), |info| read(lua, &context, current, info, field))
        });
        getters.raw_set(field, getter?)?;
    }
    let budget = context.budget.clone();
    let unknown = lua.create_function(move |_, name: Value| {
        budget.charge(SUGGESTION_COST)?;
        let name = values::mention(&name).unwrap_or_else(|_| values::describe(&name));
        let nearest = did_you_mean(&name, FIELDS);
        Err::<(), _>(mlua::Error::runtime(format!("a `match`, `at` or `turn` has no `{name}`{nearest}")))
    })?;
    let index: Function = lua.load(INDEX).set_name("=event").call((getters, unknown))?;
    lua.register_userdata_type::<EventObject>(|registry| {
        make_read_only(registry, "event");
        registry.add_meta_field(MetaMethod::Index, index);
        let context = context.clone();
        registry.add_meta_function(MetaMethod::ToString, move |lua, ()| describe(lua, &context));
    })?;
    lua.create_any_userdata(EventObject)
}

fn read(lua: &Lua, context: &ApiContext, current: &CurrentCall, info: TriggerInfo, field: &str) -> mlua::Result<Value> {
    match (field, info.detail) {
        ("id", _) => current.id_of(info.rule).into_lua(lua),
        ("sort", _) => sort_of(&current.rules[usize::from(info.rule.0)].role).into_lua(lua),
        ("waves", Detail::AfterTurn { waves, .. }) => waves.into_lua(lua),
        ("taken", Detail::AfterTurn { taken, .. }) => taken.into_lua(lua),
        ("bonus", Detail::AfterTurn { bonus, .. }) => bonus.map(|bonus| current.id_of(bonus)).into_lua(lua),
        ("wave", Detail::Listener(_)) => info.wave.into_lua(lua),
        (_, Detail::AfterTurn { .. } | Detail::Listener(_)) => Ok(Value::Nil),
        ("kind" | "row" | "col", Detail::Direction(_)) => Ok(Value::Nil),
        ("kind", _) => Ok(current.letter(info.kind)),
        ("row", _) => (info.at.row + 1).into_lua(lua),
        ("col", _) => (info.at.col + 1).into_lua(lua),
        ("wave", _) => info.wave.into_lua(lua),
        ("taken", _) => info.taken.into_lua(lua),
        ("cleared", _) if info.taken.is_some() && current.access == Access::Read => {
            let items = current.took.iter().copied().filter(|&pos| current.state.board.get(pos).is_item());
            new_set(lua, context, items.collect())?.into_lua(lua)
        }
        ("cells", Detail::Match { .. }) => {
            new_set(lua, context, current.cells.iter().copied().collect())?.into_lua(lua)
        }
        ("direction", Detail::Match { direction: Some(direction) }) => {
            DIRECTIONS.iter().find(|(_, ways)| *ways == [direction]).map(|&(name, _)| name).into_lua(lua)
        }
        (_, Detail::Match { .. }) => {
            context.budget.charge(current.cells.len() as u64 / 8)?;
            measure(&current.cells, field).into_lua(lua)
        }
        ("choice", Detail::Bonus { choice: Some(Choice::Kind(kind)) }) => Ok(current.letter(Some(kind))),
        ("choice", Detail::Bonus { choice: Some(Choice::Cell(pos)) }) => position(lua, pos)?.into_lua(lua),
        ("choice", Detail::Move(MoveStyle::Drag)) => position(lua, current.cells[1])?.into_lua(lua),
        ("choice", Detail::Direction(step)) => Flow::word_for(step).into_lua(lua),
        ("path", Detail::Move(_)) => {
            context.budget.charge(current.cells.len() as u64 * 10)?;
            let cells: mlua::Result<Vec<_>> = current.cells.iter().map(|&pos| position(lua, pos)).collect();
            cells?.into_lua(lua)
        }
        ("first", Detail::Combo { pair: [pos, _] }) | ("second", Detail::Combo { pair: [_, pos] }) => {
            side(lua, current, &current.state.board, pos)?.into_lua(lua)
        }
        ("layers", Detail::Tile { layers_left }) => layers_left.into_lua(lua),
        _ => Ok(Value::Nil),
    }
}

/// The word for what fired. A listener, or anything else, is a script.
fn sort_of(role: &Role) -> &'static str {
    match role {
        Role::Figure(_) => "figure",
        Role::Special(_) => "special",
        Role::Combo(_) => "combo",
        Role::Bonus(_) => "bonus",
        Role::Tile(_) => "tile",
        Role::Move(_) => "move",
        _ => "script",
    }
}

/// Each field that has a value, for `print`.
fn describe(lua: &Lua, context: &ApiContext) -> mlua::Result<String> {
    context.budget.charge(SUGGESTION_COST / 10)?;
    context.is_unrepeatable.set(true);
    let current = &context.current.borrow();
    let mut fields = Vec::new();
    let Some(info) = current.info else { return Ok("{}".into()) };
    let cells = |cells: &[Pos]| format!("{{{}}}", cells.iter().map(Pos::to_string).collect::<Vec<_>>().join(" "));
    for field in FIELDS {
        let shown = match read(lua, context, current, info, field)? {
            Value::Nil => continue,
            _ if field == "cleared" => cells(&current.took),
            _ if ["cells", "path"].contains(&field) => cells(&current.cells),
            Value::Table(cell) => format!("{},{}", cell.get::<i64>("row")?, cell.get::<i64>("col")?),
            value => values::describe(&value),
        };
        fields.push(format!("{field} = {shown}"));
    }
    Ok(format!("{{ {} }}", fields.join(", ")))
}

fn measure(cells: &[Pos], field: &str) -> Option<i16> {
    let rows = || cells.iter().map(|pos| pos.row + 1);
    let cols = || cells.iter().map(|pos| pos.col + 1);
    match field {
        "size" => Some(cells.len() as i16),
        "top" => rows().min(),
        "left" => cols().min(),
        "bottom" => rows().max(),
        "right" => cols().max(),
        "width" => Some(cols().max()? - cols().min()? + 1),
        "height" => Some(rows().max()? - rows().min()? + 1),
        _ => None,
    }
}

/// One cell of a swap, with what it holds.
pub(in crate::script) fn side(lua: &Lua, current: &CurrentCall, board: &Board, pos: Pos) -> mlua::Result<Table> {
    let side = position(lua, pos)?;
    let cell = board.get(pos);
    side.raw_set("kind", current.letter(cell.kind()))?;
    side.raw_set("special", cell.special().map(|special| current.id_of(special)))?;
    Ok(side)
}

pub(super) fn position(lua: &Lua, pos: Pos) -> mlua::Result<Table> {
    lua.create_table_from([("row", pos.row + 1), ("col", pos.col + 1)])
}
