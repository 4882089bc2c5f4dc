//! The board, as Lua reads it.

use std::rc::Rc;

use mlua::{AnyUserData, IntoLua, LightUserData, Lua, Value};

use super::call::Call;
use super::cells::{new_set, read_cell_list, read_cells};
use super::{Access, ApiContext, CurrentCall, Methods, Query, actions, counters, cues, refuse_change, relics, swaps};
use crate::match3::{Board, Cells, Direction, GameState, Goal, Pos, Rule, RuleId, Target, TileLayer};
use crate::script::guard::Guard;
use crate::script::load::{StoredCallback, values};

/// The board is the only light userdata, which crosses between Lua and Rust as cheaply as a number.
pub(super) fn install(lua: &Lua, context: &Rc<ApiContext>) -> mlua::Result<LightUserData> {
    let methods = Methods::new(lua, context, "board", Value::is_light_userdata)?;
    add_cell_sets(&methods)?;
    add_reading(&methods)?;
    actions::add(&methods)?;
    counters::add(&methods)?;
    relics::add(&methods)?;
    cues::add(&methods)?;
    swaps::add(&methods)?;
    add_wanted(&methods)?;
    let index = methods.finish(&["rows", "cols", "kinds", "turn", "moves_left", "score", "swapped_by"], field)?;
    let metatable = lua.create_table_from([("__index", index)])?;
    metatable.set("__name", "board")?;
    metatable.set("__newindex", lua.create_function(|_, ()| refuse_change("board"))?)?;
    lua.set_type_metatable::<LightUserData>(Some(metatable));
    Ok(LightUserData(std::ptr::dangling_mut()))
}

fn field(lua: &Lua, context: &ApiContext, name: &str) -> mlua::Result<Value> {
    let current = &context.current.borrow();
    match name {
        "rows" => return context.ask(lua, current, Query::Rows),
        "cols" => return context.ask(lua, current, Query::Cols),
        "turn" => return context.ask(lua, current, Query::Turn),
        "moves_left" => return context.ask(lua, current, Query::MovesLeft),
        _ => context.give_up_recording(),
    }
    let state = &current.state;
    match name {
        "score" => state.status.score.into_lua(lua),
        "swapped_by" => state.swapped_by.map(|rule| current.id_of(rule)).into_lua(lua),
        _ => lua.create_sequence_from(state.level.kinds.iter().map(|&kind| current.letter(Some(kind))))?.into_lua(lua),
    }
}

fn add_cell_sets(methods: &Methods) -> mlua::Result<()> {
    methods.add("all()", |call| call.set(call.board().ground()))?;
    methods.add("none()", |call| call.set(&Cells::EMPTY))?;
    methods.add("cell(row, col)", |call| call.set(&Cells::from_iter([call.pos(1)?])))?;
    methods.add("cells(list)", |call| {
        let cells = call.read(1, read_cell_list)?;
        call.context.budget.charge(Call::COST * cells.len() as u64)?;
        call.set(&cells.into_iter().collect())
    })?;
    methods.add("row(row)", |call| {
        call.set(&call.board().line(Pos::numbered(call.whole(1)?, 1), Direction::Horizontal))
    })?;
    methods.add("column(col)", |call| {
        call.set(&call.board().line(Pos::numbered(1, call.whole(1)?), Direction::Vertical))
    })?;
    methods.add("line(row, col, direction)", |call| {
        let through = call.pos(1)?;
        let mut cells = Cells::EMPTY;
        for direction in call.read(3, values::directions)? {
            cells |= &call.board().line(through, direction);
        }
        call.set(&cells)
    })?;
    methods.add("rect(top, left, bottom, right)", |call| call.set(&Cells::rect(call.pos(1)?, call.pos(3)?)))?;
    methods.add("of_kind(kind)", |call| {
        call.set(&call.kind(1)?.map(|kind| call.board().of_kind(kind)).unwrap_or_default())
    })?;
    methods.add("downstream(cells)", |call| {
        call.context.budget.charge(call.board().ground().len() as u64 / 4)?;
        call.set(&call.board().downstream(&call.read(1, read_cells)?))
    })?;
    methods.add("empty()", |call| call.set(call.board().empty()))?;
    methods.add("taken()", |call| call.set(&call.current.state.taken))?;
    methods.add("with_value()", |call| {
        call.context.budget.charge(call.board().ground().len() as u64 / 8)?;
        call.set(&call.board().with_value())
    })?;
    methods.add("of_special(special)", |call| {
        holding(call, Rule::special, Board::specials, |board, pos, rule| board.get(pos).special() == Some(rule))
    })?;
    methods.add("of_tile(tile)", |call| {
        holding(call, Rule::tile, Board::tiled, |board, pos, rule| board.tile_of(rule, pos).is_some())
    })?;
    methods.add("tiles(tile)", |call| {
        call.context.budget.charge(call.board().tiled().len() as u64)?;
        let laid = call.rule(1, Rule::tile)?.into_iter().flat_map(|rule| call.board().tiles_of(rule));
        laid.map(|(corner, tile)| call.set(&tile.cells(corner).collect())).collect::<mlua::Result<Vec<_>>>()
    })
}

/// It calls the counters' `cells`, which use the board too, and so it cannot hold the call as other methods do.
fn add_wanted(methods: &Methods) -> mlua::Result<()> {
    let context = methods.context.clone();
    let wanted = methods.lua.create_function(move |lua, board: Value| {
        if !board.is_light_userdata() {
            return Err(mlua::Error::runtime("write `board:wanted()`, with a colon and not a dot"));
        }
        context.budget.charge(Call::COST)?;
        context.give_up_recording();
        let (mut places, items, counters) = wanted(&context.current.borrow());
        if !counters.is_empty() {
            // They may keep a set, whether or not their caller could.
            context.sets.reused_by_call.set(None);
            for answer in
                ask_counters(&Guard::of(lua), &context, &counters, &board)?.iter().filter(|answer| !answer.is_nil())
            {
                let sets = values::list(answer, read_cells)
                    .map_err(|cause| mlua::Error::runtime(format!("what a counter's `cells` returns {cause}")))?;
                for cells in &sets {
                    places |= cells;
                }
            }
        }
        new_set(lua, &context, if places.is_empty() { items } else { places })
    })?;
    methods.table.raw_set("wanted", wanted)
}

/// Calls the `cells` of these counters from inside another callback. They can only look at the board.
fn ask_counters(
    guard: &Guard,
    context: &ApiContext,
    counters: &[StoredCallback],
    board: &Value,
) -> mlua::Result<Vec<Value>> {
    let mut current = context.current.borrow_mut();
    let outer_scope = guard.running_scope();
    let outer_access = current.access;
    let outer_package = current.package.clone();
    // While they run there are no `cells` to ask, so one that calls `wanted` does not call itself.
    let counter_cells = std::mem::take(&mut current.counter_cells);
    current.access = Access::Read;
    drop(current);

    let ask = |cells: &StoredCallback| {
        context.current.borrow_mut().package = cells.package.clone();
        guard.enter(cells.scope)?;
        cells.function.call(board)
    };
    let answers = counters.iter().map(ask).collect();

    let mut current = context.current.borrow_mut();
    current.access = outer_access;
    current.package = outer_package;
    current.counter_cells = counter_cells;
    if let Some(scope) = outer_scope {
        guard.enter(scope)?;
    }
    answers
}

/// What the contract still needs: its tiles, its items, and the `cells` of its counters.
fn wanted(current: &CurrentCall) -> (Cells, Cells, Vec<StoredCallback>) {
    let GameState { board, status, .. } = &*current.state;
    let mut tiles = Cells::EMPTY;
    let mut items = Cells::EMPTY;
    let mut counters = Vec::new();
    for goal in status.goals.iter().filter(|goal| goal.needed() > 0) {
        match goal.target {
            Target::Tile(rule) => tiles |= &board.cells_of_tile(rule),
            Target::Kind(kind) => items |= &board.of_kind(kind),
            Target::Counter(rule) => {
                if let Some((_, cells)) = current.counter_cells.iter().find(|(counter, _)| *counter == rule) {
                    counters.push(cells.clone());
                }
            }
            Target::Score | Target::Fired(_) => {}
        }
    }
    (tiles, items, counters)
}

/// Those of `all` that hold the rule which the call names, or all of them if it names none.
fn holding<T>(
    call: &Call,
    role: fn(&Rule) -> Option<&T>,
    all: fn(&Board) -> &Cells,
    holds: fn(&Board, Pos, RuleId) -> bool,
) -> mlua::Result<AnyUserData> {
    let board = call.board();
    if !call.is_given(1) {
        return call.set(all(board));
    }
    let wanted = call.rule(1, role)?;
    call.context.budget.charge(all(board).len() as u64 / 4)?;
    call.set(&all(board).iter().filter(|&pos| wanted.is_some_and(|rule| holds(board, pos, rule))).collect())
}

fn add_reading(methods: &Methods) -> mlua::Result<()> {
    methods.add("kind_at(row, col)", |call| Ok(call.current.letter(call.board().get(call.pos(1)?).kind())))?;
    methods.add("special_at(row, col)", |call| call.id_of(call.board().get(call.pos(1)?).special()))?;
    methods.add("tile_at(row, col, layer)", |call| {
        let pos = call.pos(1)?;
        let tile = if call.is_given(3) {
            call.board().tile_in(call.read(3, |layer| values::word(&TileLayer::WORDS, layer))?, pos)
        } else {
            call.board().tiles_at(pos).next()
        };
        Ok((call.id_of(tile.map(|tile| tile.rule))?, tile.map(|tile| tile.layers)))
    })?;
    methods.add("value_at(row, col)", |call| Ok(call.board().value(call.pos(1)?)))?;
    methods.add("total_value(cells)", |call| {
        let cells = call.cells(1)?;
        call.context.budget.charge(cells.len() as u64)?;
        Ok(cells.iter().map(|pos| u64::from(call.board().value(pos))).sum::<u64>())
    })?;
    methods.add("needed(kind)", |call| {
        let status = &call.current.state.status;
        if call.arguments[1].as_string().is_none_or(|name| name.as_bytes().len() <= 1) {
            return Ok(call.kind(1)?.map_or(0, |kind| status.needed(Target::Kind(kind))));
        }
        let Some(rule) = call.rule(1, |rule| Some(rule))? else { return Ok(0) };
        let needed = |goal: &Goal| match goal.target {
            // A counter changes at once, and its goal only when the wave ends.
            Target::Counter(counter) if counter == rule => {
                let value = call.current.state.counter_named(call.current.full_id(rule));
                Some(goal.asked.saturating_sub(value.max(0) as u64))
            }
            Target::Tile(target) | Target::Fired(target) if target == rule => Some(goal.needed()),
            _ => None,
        };
        Ok(status.goals.iter().find_map(needed).unwrap_or(0))
    })
}
