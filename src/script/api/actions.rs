//! What an effect can do to the board.

use mlua::IntoLuaMulti;

use super::call::Call;
use super::{Access, Methods};
use crate::match3::{
    AddedScore, Cell, Cells, EngineVersion, Flow, GameState, LedgerLine, Level, Movement, Rule, Swap, Tile,
};
use crate::script::load::values;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    allow(methods, Access::Take, "clear(cells)", |call| call.queue_cells(1, |queued| &mut queued.clear))?;
    allow(methods, Access::Take, "collect(cells)", |call| {
        let GameState { board, queued, .. } = &mut *call.current.state;
        let sturdy: Vec<_> = board
            .specials()
            .iter()
            .filter(|&pos| board.is_sturdy(board.get(pos)) && !queued.collect.contains(&pos))
            .collect();
        let cells = call.cells(1)?;
        call.current.state.queued.collect.extend(sturdy.into_iter().filter(|&pos| cells.has(pos)));
        call.context.budget.charge(call.board().specials().len() as u64)?;
        call.queue_cells(1, |queued| &mut queued.clear)
    })?;
    act(methods, "remove(cells)", |call| call.queue_cells(1, |queued| &mut queued.remove))?;
    act(methods, "swap(row, col, to_row, to_col)", |call| {
        let swap = Swap { from: call.pos(1)?, to: call.pos(3)? };
        call.current.state.queued.swap.get_or_insert(swap);
        Ok(())
    })?;
    act(methods, "move(row, col, to_row, to_col)", |call| {
        let movement = Movement { from: call.pos(1)?, to: call.pos(3)?, is_new: false };
        call.current.state.queued.moves.push(movement);
        call.context.budget.hold(size_of_val(&movement))
    })?;
    act(methods, "set_value(row, col, n)", |call| {
        let pos = call.pos(1)?;
        let value = call.item_value(3)?;
        call.current.state.board.set_value(pos, value);
        Ok(())
    })?;
    act(methods, "add_value(cells, n)", add_value)?;
    act(methods, "set_gravity(direction)", |call| {
        let step = call.read(1, |way| values::word(&Flow::DIRECTIONS, way))?;
        call.context.budget.charge(call.board().ground().len() as u64 * 20)?;
        call.current.state.board.set_gravity(step);
        Ok(())
    })?;
    act(methods, "add_score(n, how)", |call| {
        let most = call.current.engine.most_added_score();
        let points = call.read(1, values::rounded)?.clamp(-most, most);
        let takes_how = call.is_given(2) && call.current.engine == EngineVersion::V3;
        let is_exact = takes_how && call.read(2, |how| values::word(&[("exact", true)], how))?;
        let added = AddedScore { points: call.current.state.status.add_score(points), is_exact };
        call.current.state.queued.added_scores.push(added);
        call.context.budget.hold(size_of::<LedgerLine>())
    })?;
    act(methods, "lose(text)", |call| {
        let text = call.read(1, |text| values::text(values::LONGEST_TEXT, text))?;
        call.current.state.loss.get_or_insert(text);
        Ok(())
    })?;
    act(methods, "fire(cells)", |call| call.queue_cells(1, |queued| &mut queued.fire))?;
    act(methods, "put(row, col, kind, special, value)", put)?;
    act(methods, "lay(row, col, tile, layers)", lay)?;
    act(methods, "unlay(cells, tile)", unlay)?;
    act(methods, "credit(kind, n)", |call| {
        let kind = call.kind(1)?;
        let credit = amount(call, 2)?;
        let Some(kind) = kind else { return Ok(()) };
        call.current.state.queued.credit.push((kind, credit));
        call.context.budget.hold(size_of_val(&(kind, credit)))
    })?;
    act(methods, "grant(bonus, n)", |call| {
        let count = if call.is_given(2) { amount(call, 2)? } else { 1 };
        if let Some(bonus) = call.rule(1, Rule::bonus)? {
            call.current.state.status.grant(bonus, count);
        }
        Ok(())
    })?;
    act(methods, "add_moves(n)", |call| {
        let moves = amount(call, 1)?;
        call.current.state.status.add_moves(moves);
        Ok(())
    })?;
    act(methods, "add_seconds(n)", |call| {
        let seconds = amount(call, 1)?;
        call.current.state.status.add_seconds(seconds);
        Ok(())
    })?;
    allow(methods, Access::Count, "random(n)", |call| {
        let bound = call.read(1, |bound| values::between(1, u32::MAX.into(), bound))?;
        Ok(call.current.state.rng.below(bound) + 1)
    })?;
    allow(methods, Access::Count, "pick(cells, n)", pick)
}

pub(super) fn act<R: IntoLuaMulti>(
    methods: &Methods,
    signature: &'static str,
    body: impl Fn(&mut Call) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    allow(methods, Access::Act, signature, body)
}

/// Adds a method for the callbacks that have at least that access.
pub(super) fn allow<R: IntoLuaMulti>(
    methods: &Methods,
    needed: Access,
    signature: &'static str,
    body: impl Fn(&mut Call) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    methods.add(signature, move |call| match call.current.access {
        access if access >= needed => body(call),
        Access::Read => Err(call.error("only an `effect` may act; any other function can only look")),
        Access::Count => Err(call.error("a spawn's `item` may only use counters and chance")),
        _ => Err(call.error("a `taken` listener can take no more; `board:fire` takes cells in the next wave")),
    })
}

fn amount(call: &Call, nth: usize) -> mlua::Result<i64> {
    let most = i64::from(Level::MOST);
    Ok(call.read(nth, values::rounded)?.clamp(-most, most))
}

fn put(call: &mut Call) -> mlua::Result<()> {
    let pos = call.pos(1)?;
    let kind = call.kind(3)?;
    if kind.is_none() && !call.is_given(4) {
        return Err(call.error("`kind` is nil, which only an item that carries a special can be"));
    }
    let special = if call.is_given(4) { call.rule(4, Rule::special)? } else { None };
    let value = if call.is_given(5) { call.item_value(5)? } else { 0 };
    if kind.is_none() && special.is_none() {
        return Ok(());
    }
    let action = (pos, (Cell::Item { kind, special }, value));
    call.current.state.queued.puts.push(action);
    call.context.budget.hold(size_of_val(&action))
}

fn add_value(call: &mut Call) -> mlua::Result<()> {
    let cells = call.cells(1)?;
    let change = call.whole(2)?;
    call.context.budget.charge(cells.len() as u64)?;
    for pos in cells.iter() {
        let value = call.capped_value(change.saturating_add(call.board().value(pos).into()))?;
        call.current.state.board.set_value(pos, value);
    }
    Ok(())
}

fn lay(call: &mut Call) -> mlua::Result<()> {
    let pos = call.pos(1)?;
    let Some(rule) = call.rule(3, Rule::tile)? else { return Ok(()) };
    let Some(usual) = call.current.rules[usize::from(rule.0)].tile() else { return Ok(()) };
    let most = Tile::MOST_LAYERS.into();
    let layers = if call.is_given(4) { call.read(4, |layers| values::between(1, most, layers))? } else { usual.layers };
    let action = (pos, Tile::new(rule, layers, usual.form));
    call.current.state.queued.lays.push(action);
    call.context.budget.hold(size_of_val(&action))
}

/// With no id, it takes every tile of those cells.
fn unlay(call: &mut Call) -> mlua::Result<()> {
    let cells = &call.cells(1)? & call.board().tiled();
    let is_named = call.is_given(2);
    let named = if is_named { call.rule(2, Rule::tile)? } else { None };
    call.context.budget.charge(cells.len() as u64)?;
    for pos in cells.iter() {
        for tile in call.board().tiles_at(pos).filter(|tile| !is_named || Some(tile.rule) == named) {
            let action = (pos - tile.offset, Tile::new(tile.rule, tile.layers, tile.form));
            call.current.state.queued.unlays.push(action);
            call.context.budget.hold(size_of_val(&action))?;
        }
    }
    Ok(())
}

fn pick(call: &mut Call) -> mlua::Result<mlua::AnyUserData> {
    let mut left = &call.cells(1)? & call.board().ground();
    let wanted = if call.is_given(2) { call.whole(2)? } else { 1 };
    let available = left.len();
    let mut picked = Cells::EMPTY;
    for count in (1..=available).rev().take(wanted.clamp(0, available as i64) as usize) {
        call.context.budget.charge(Call::COST)?;
        if let Some(pos) = left.nth(call.current.state.rng.below(count)) {
            left.remove(pos);
            picked.insert(pos);
        }
    }
    call.set(&picked)
}
