//! `board:swaps()`. It may have to ask `allow`, `when` and `find`, which use the board too, and so it cannot hold the
//! call as other methods do.

use mlua::{Lua, Table, Value};

use super::call::Call;
use super::{ApiContext, CurrentCall, Methods};
use crate::match3::FiringSwap;
use crate::script::guard::Guard;

/// What trying one swap on an ordinary board costs, in Lua instructions.
const COST_OF_A_TRY: u64 = 50;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    let context = methods.context.clone();
    let swaps = methods.lua.create_function(move |lua, board: Value| {
        if !board.is_light_userdata() {
            return Err(mlua::Error::runtime("write `board:swaps()`, with a colon and not a dot"));
        }
        if context.is_listing_swaps.replace(true) {
            return Err(mlua::Error::runtime(
                "`board:swaps()` cannot be used in `allow`, `when` or `find`, which it asks",
            ));
        }
        context.give_up_recording();
        let found = firing_swaps(&Guard::of(lua), &context);
        context.is_listing_swaps.set(false);
        let list: mlua::Result<Vec<Table>> =
            found?.iter().map(|found| as_table(lua, &context.current.borrow(), found)).collect();
        lua.create_sequence_from(list?)
    })?;
    methods.table.raw_set("swaps", swaps)
}

fn firing_swaps(guard: &Guard, context: &ApiContext) -> mlua::Result<Vec<FiringSwap>> {
    let current = context.current.borrow();
    let CurrentCall { info, access, .. } = *current;
    let cells = current.cells.clone();
    let took = current.took.clone();
    let package = current.package.clone();
    let state = current.state.clone();
    drop(current);
    let Some(rules) = &state.rules else { return Ok(Vec::new()) };
    let outer_scope = guard.running_scope();

    let found = rules.firing_swaps(&state);

    let mut current = context.current.borrow_mut();
    current.info = info;
    current.access = access;
    current.cells = cells;
    current.took = took;
    current.package = package;
    if let Some(scope) = outer_scope {
        guard.enter(scope)?;
    }
    let tries = found.as_ref().map_or(0, Vec::len) as u64;
    context.budget.charge((Call::COST + tries / 8) * state.board.ground().len() as u64 + COST_OF_A_TRY * tries)?;
    found.map_err(|failure| mlua::Error::runtime(format!("`board:swaps()` met an error: {}", failure.problem)))
}

fn as_table(lua: &Lua, current: &CurrentCall, &FiringSwap { swap, size }: &FiringSwap) -> mlua::Result<Table> {
    let table = lua.create_table_from([("from", current.position(swap.from)?), ("to", current.position(swap.to)?)])?;
    table.raw_set("size", size)?;
    Ok(table)
}
