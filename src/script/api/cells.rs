//! Cell sets, as Lua sees them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{AnyUserData, Lua, MetaMethod, UserDataFields, UserDataMethods, Value};

use super::{ApiContext, Methods, make_read_only};
use crate::match3::{Cells, MAX_SIDE, Pos};
use crate::script::load::values::{self, Read};

/// Their bits lie outside Lua's memory limit, so they have their own, of about the same size.
const MOST_SETS: usize = 120_000;
/// What making one costs, in Lua instructions.
const COST: u64 = 20;

/// How many sets are remembered: enough for every row, column and cell of a small board, and their surroundings.
const REMEMBERED: usize = 2048;
/// How many sets of one call are refilled for the next.
const MOST_REUSED: usize = 16;

struct CellSet {
    cells: Cells,
    _counted: Rc<()>,
}

/// The cell sets of one Lua state.
#[derive(Default)]
pub(super) struct Sets {
    /// Each set holds a copy, so its count is the number alive.
    alive: Rc<()>,
    /// By their digest. Effects ask for the same few sets again and again, and making and collecting a userdata
    /// costs more than all the rest of a call. A set cannot change, so it can be handed out twice.
    recent: RefCell<Vec<Option<(Cells, AnyUserData)>>>,
    /// A function with no upvalue has nowhere to keep a set, so each call of one can have the same few, refilled.
    reused: RefCell<Vec<AnyUserData>>,
    /// How many of them the running call has had. None if it could keep one.
    pub reused_by_call: Cell<Option<usize>>,
}

impl CellSet {
    fn new(lua: &Lua, context: &ApiContext, cells: Cells) -> mlua::Result<Self> {
        let alive = &context.sets.alive;
        if Rc::strong_count(alive) > MOST_SETS {
            lua.gc_collect()?;
            if Rc::strong_count(alive) > MOST_SETS * 3 / 4 {
                context.budget.charge(MOST_SETS as u64)?;
                return Err(mlua::Error::runtime("stopped for keeping too many cell sets in memory"));
            }
        }
        Ok(Self { cells, _counted: alive.clone() })
    }

    fn pop(&mut self) -> Option<Pos> {
        self.cells.pop_first()
    }
}

pub(super) fn new_set(lua: &Lua, context: &ApiContext, cells: Cells) -> mlua::Result<AnyUserData> {
    context.budget.charge(COST)?;
    if let Some(nth) = context.sets.reused_by_call.get().filter(|&nth| nth < MOST_REUSED) {
        let mut reused = context.sets.reused.borrow_mut();
        match reused.get(nth) {
            Some(set) => set.borrow_mut_scoped(|set: &mut CellSet| set.cells = cells)?,
            None => reused.push(lua.create_any_userdata(CellSet::new(lua, context, cells)?)?),
        }
        context.sets.reused_by_call.set(Some(nth + 1));
        return Ok(reused[nth].clone());
    }
    let mut recent = context.sets.recent.borrow_mut();
    if recent.is_empty() {
        recent.resize(REMEMBERED, None);
    }
    match &mut recent[(cells.digest() >> 32) as usize % REMEMBERED] {
        Some((known, set)) if *known == cells => Ok(set.clone()),
        slot => {
            let set = lua.create_any_userdata(CellSet::new(lua, context, cells.clone())?)?;
            *slot = Some((cells, set.clone()));
            Ok(set)
        }
    }
}

pub(in crate::script) fn read_cells(value: &Value) -> Read<Cells> {
    peek(value, Cells::clone)
}

/// Written `{ row = 1, col = 2 }` or `{ 1, 2 }`.
fn cell(value: &Value) -> Option<Pos> {
    let table = value.as_table().filter(|table| !table.raw_get::<Value>(1).is_ok_and(|first| first.is_table()))?;
    let number = |name: &str, nth: i64| table.raw_get::<Option<_>>(name).ok()?.or_else(|| table.raw_get(nth).ok()?);
    Some(Pos::numbered(number("row", 1)?, number("col", 2)?))
}

fn listed_cell(value: &Value) -> Read<Pos> {
    match cell(value) {
        Some(pos) => Ok(pos),
        None => values::expected("lists of cells such as { row = 1, col = 2 }", value),
    }
}

pub(super) fn read_cell_list(value: &Value) -> Read<Vec<Pos>> {
    values::list_up_to(MAX_SIDE * MAX_SIDE, value, listed_cell)
}

/// A move's aims: a list in which each is a list of cells or one cell, or a set, each of whose cells is an aim.
pub(in crate::script) fn read_options(value: &Value) -> Read<Vec<Vec<Pos>>> {
    const MOST_AIMS: usize = 1 << 14;
    const MOST_CELLS: usize = 1 << 18;
    if value.is_nil() {
        return Ok(Vec::new());
    }
    let listed = Cell::new(0);
    let aim = |value: &Value| {
        let cells = if let Some(pos) = cell(value) {
            vec![pos]
        } else if value.is_userdata()
            && let Ok(cells) = read_cells(value)
        {
            cells.iter().collect()
        } else {
            values::list(value, listed_cell)?
        };
        listed.set(listed.get() + cells.len());
        if listed.get() > MOST_CELLS { Err(format!("has more than {MOST_CELLS} cells")) } else { Ok(cells) }
    };
    match read_cells(value) {
        Ok(cells) => Ok(cells.iter().map(|pos| vec![pos]).collect()),
        Err(_) => values::list_up_to(MOST_AIMS, value, aim),
    }
}

pub(super) fn peek<R>(value: &Value, look: impl FnOnce(&Cells) -> R) -> Read<R> {
    let seen = value.as_userdata().and_then(|set| set.borrow_scoped(|set: &CellSet| look(&set.cells)).ok());
    seen.map_or_else(|| values::expected("a cell set, such as `board:row(1)`", value), Ok)
}

pub(super) fn install(lua: &Lua, context: &Rc<ApiContext>) -> mlua::Result<()> {
    let methods =
        Methods::new(lua, context, "cells", |this| this.as_userdata().is_some_and(AnyUserData::is::<CellSet>))?;
    methods.add("grow(n)", |call| {
        let reach = call.whole(1)?.clamp(0, MAX_SIDE as i64);
        call.context.budget.charge(reach as u64 * 10)?;
        call.set(&call.read(0, |set| peek(set, |cells| cells.grow(reach as usize)))?)
    })?;
    methods.add("beside()", |call| call.set(&call.read(0, |set| peek(set, Cells::beside))?))?;
    methods.add("shift(rows, cols)", |call| call.set(&call.cells(0)?.shift(call.pos(1)? + Pos::new(1, 1))))?;
    methods.add("has(row, col)", |call| {
        let pos = call.pos(1)?;
        call.read(0, |set| peek(set, |cells| cells.has(pos)))
    })?;
    methods.add("each()", |call| {
        call.context.budget.charge(COST)?;
        let mut left = CellSet::new(call.lua, call.context, call.cells(0)?)?;
        call.lua
            .create_function_mut(move |_, ()| Ok(CellSet::pop(&mut left).map(|pos| (pos.row + 1, pos.col + 1)).unzip()))
    })?;
    let index = methods.finish(&[], |_, _, _| Ok(Value::Nil))?;
    lua.register_userdata_type::<CellSet>(|registry| {
        registry.add_meta_field(MetaMethod::Index, index);
        make_read_only(registry, "cells");
        add_operators(registry, context);
    })
}

fn add_operators(registry: &mut mlua::UserDataRegistry<CellSet>, context: &Rc<ApiContext>) {
    type Operation = fn(&Cells, &Cells) -> Cells;
    let operators: [(MetaMethod, &str, Operation); 3] = [
        (MetaMethod::BOr, "|", |a, b| a | b),
        (MetaMethod::BAnd, "&", |a, b| a & b),
        (MetaMethod::Sub, "-", |a, b| a - b),
    ];
    for (method, sign, operation) in operators {
        let context = context.clone();
        registry.add_meta_function(method, move |lua, (a, b): (Value, Value)| {
            let result = read_cells(&a).and_then(|a| peek(&b, |b| operation(&a, b)));
            let cells = result.map_err(|cause| mlua::Error::runtime(format!("each side of `{sign}` {cause}")))?;
            new_set(lua, &context, cells)
        });
    }
    registry.add_meta_function(MetaMethod::Add, |_, ()| {
        Err::<(), _>(mlua::Error::runtime("cell sets are joined with `|`, not `+`"))
    });
    registry.add_meta_function(MetaMethod::Eq, |_, (a, b): (Value, Value)| {
        Ok(read_cells(&a).is_ok_and(|a| peek(&b, |b| a == *b) == Ok(true)))
    });
    registry.add_meta_method(MetaMethod::Len, |_, set, ()| Ok(set.cells.len()));
    let context = context.clone();
    registry.add_meta_method(MetaMethod::ToString, move |_, set, ()| {
        context.budget.charge(set.cells.len() as u64 * 10)?;
        Ok(format!("{{{}}}", set.cells.iter().map(|pos| pos.to_string()).collect::<Vec<_>>().join(" ")))
    });
}
