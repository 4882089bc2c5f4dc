//! What an effect can do to the board.

use mlua::IntoLuaMulti;

use super::call::Call;
use super::{Access, Methods};
use crate::match3::{Cell, Cells, Level, Rule, Tile};
use crate::script::load::values;

/// Counters are saved with the game, so they are few and short.
const MOST_COUNTERS: usize = 10_000;
const LONGEST_COUNTER_NAME: usize = 64;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    act(methods, "clear(cells)", |call| call.order(1, |queued| &mut queued.clear))?;
    act(methods, "fire(cells)", |call| call.order(1, |queued| &mut queued.fire))?;
    act(methods, "put(row, col, kind, special)", put)?;
    act(methods, "lay(row, col, tile, layers)", lay)?;
    act(methods, "credit(kind, n)", |call| {
        let order = call.kind(1)?.zip(Some(amount(call, 2)?));
        call.current.state.queued.credit.extend(order);
        call.context.budget.hold(size_of_val(&order))
    })?;
    act(methods, "grant(bonus, n)", |call| {
        let count = if call.is_given(2) { amount(call, 2)? } else { 1 };
        call.rule(1, Rule::bonus)?.into_iter().for_each(|bonus| call.current.state.status.grant(bonus, count));
        Ok(())
    })?;
    act(methods, "add_moves(n)", |call| amount(call, 1).map(|moves| call.current.state.status.add_moves(moves)))?;
    act(methods, "add_seconds(n)", |call| {
        amount(call, 1).map(|seconds| call.current.state.status.add_seconds(seconds))
    })?;
    act(methods, "set(name, n)", set_counter)?;
    act(methods, "random(n)", |call| {
        let bound = call.read(1, |bound| values::between(1, u32::MAX.into(), bound))?;
        Ok(call.current.state.rng.below(bound) + 1)
    })?;
    act(methods, "pick(cells, n)", pick)
}

fn act<R: IntoLuaMulti>(
    methods: &Methods,
    signature: &'static str,
    body: impl Fn(&mut Call) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    methods.add(signature, move |call| match call.current.access {
        Access::Act => body(call),
        Access::Read => Err(call.error("only an `effect` may act; `find`, `when` and `points` can only look")),
    })
}

fn amount(call: &Call, nth: usize) -> mlua::Result<i64> {
    let most = i64::from(Level::MOST);
    Ok(call.read(nth, values::rounded)?.clamp(-most, most))
}

fn put(call: &mut Call) -> mlua::Result<()> {
    let (pos, kind) = (call.pos(1)?, call.kind(3)?);
    let special = match (kind, call.is_given(4)) {
        (None, false) => return Err(call.error("`kind` is nil, which only an item that carries a special can be")),
        (_, false) => None,
        (_, true) => call.rule(4, Rule::special)?,
    };
    let order = (kind.is_some() || special.is_some()).then_some((pos, Cell::Item { kind, special }));
    call.current.state.queued.puts.extend(order);
    call.context.budget.hold(size_of_val(&order))
}

fn lay(call: &mut Call) -> mlua::Result<()> {
    let pos = call.pos(1)?;
    let Some(rule) = call.rule(3, Rule::tile)? else { return Ok(()) };
    let layers = match call.current.rules[usize::from(rule.0)].tile() {
        Some(usual) if !call.is_given(4) => usual.layers,
        _ => call.read(4, |layers| values::between(1, Tile::MOST_LAYERS.into(), layers))?,
    };
    let order = (pos, Tile { rule, layers });
    call.current.state.queued.lays.push(order);
    call.context.budget.hold(size_of_val(&order))
}

fn set_counter(call: &mut Call) -> mlua::Result<()> {
    let (name, count) = (call.read(1, values::string)?, call.whole(2)?);
    let counters = &call.current.state.counters;
    if name.len() > LONGEST_COUNTER_NAME || (counters.len() >= MOST_COUNTERS && !counters.contains_key(&name)) {
        return Err(
            call.error(format!("a level has at most {MOST_COUNTERS} counters, named in {LONGEST_COUNTER_NAME} bytes"))
        );
    }
    call.current.state.counters.insert(name, count);
    Ok(())
}

fn pick(call: &mut Call) -> mlua::Result<mlua::AnyUserData> {
    let mut left = &call.cells(1)? & call.board().ground();
    let wanted = if call.is_given(2) { call.whole(2)? } else { 1 };
    let (available, mut picked) = (left.len(), Cells::EMPTY);
    for count in (1..=available).rev().take(wanted.clamp(0, available as i64) as usize) {
        call.context.budget.charge(Call::COST)?;
        if let Some(pos) = left.nth(call.current.state.rng.below(count)) {
            left.remove(pos);
            picked.insert(pos);
        }
    }
    call.set(&picked)
}
