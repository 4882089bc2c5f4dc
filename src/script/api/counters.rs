//! Counters.

use super::actions::allow;
use super::call::Call;
use super::{Access, Methods, Query};
use crate::script::load::values;

/// Counters are saved with the game, so they are few and short.
const MOST_COUNTERS: usize = 10_000;
const LONGEST_NAME: usize = 64;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("get(name)", |call| call.ask(Query::Counter(name(call)?)))?;
    allow(methods, Access::Count, "set(name, n)", |call| set(call, name(call)?, call.whole(2)?))?;
    allow(methods, Access::Count, "add(name, n)", |call| {
        let name = name(call)?;
        let change = if call.is_given(2) { call.whole(2)? } else { 1 };
        let value = call.current.state.counter_named(&name).saturating_add(change);
        set(call, name, value)?;
        Ok(value)
    })
}

fn name(call: &Call) -> mlua::Result<String> {
    call.read(1, |name| values::with_string(name, |written| call.current.namespace().counter(written)))
}

fn set(call: &mut Call, name: String, value: i64) -> mlua::Result<()> {
    let counters = &call.current.state.counters;
    let prefix = call.current.package.as_ref().map_or(0, |package| package.len() + 1);
    if name.len() > LONGEST_NAME + prefix || (counters.len() >= MOST_COUNTERS && !counters.contains_key(&name)) {
        return Err(call.error(format!("a level has at most {MOST_COUNTERS} counters, named in {LONGEST_NAME} bytes")));
    }
    call.current.state.counters.insert(name, value);
    Ok(())
}
