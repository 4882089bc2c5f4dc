//! Counters, and the relics that last a run.

use mlua::Value;

use super::actions::{act, allow};
use super::call::Call;
use super::{Access, Methods};
use crate::match3::{Relic, Rule, RuleId};
use crate::script::load::values;

/// Counters are saved with the game, so they are few and short.
const MOST_COUNTERS: usize = 10_000;
const LONGEST_NAME: usize = 64;
const MOST_OFFERS: usize = 16;
const LONGEST_OFFER: i64 = 9;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("get(name)", |call| Ok(value_of(call, &name(call)?)))?;
    allow(methods, Access::Count, "set(name, n)", |call| set(call, name(call)?, call.whole(2)?))?;
    allow(methods, Access::Count, "add(name, n)", |call| {
        let name = name(call)?;
        let change = if call.is_given(2) { call.whole(2)? } else { 1 };
        let value = value_of(call, &name).saturating_add(change);
        set(call, name, value)?;
        Ok(value)
    })?;
    methods.add("has(id)", |call| {
        let Some(rule) = call.rule(1, |rule| Some(rule))? else { return Ok(false) };
        Ok(if relic(call, rule).is_some() { is_held(call, rule) } else { is_in_play(call, rule) })
    })?;
    methods.add("relics()", |call| {
        call.context.budget.charge(call.current.rules.len() as u64)?;
        let all = (0..call.current.rules.len() as u16).map(RuleId);
        let pool = all.filter(|&rule| relic(call, rule).is_some() && is_in_play(call, rule) && !is_held(call, rule));
        call.lua.create_sequence_from(pool.map(|rule| call.current.id_of(rule)))
    })?;
    act(methods, "offer(ids, n)", offer)
}

fn name(call: &Call) -> mlua::Result<String> {
    let written = call.read(1, values::string)?;
    Ok(call.current.namespace().counter(&written))
}

pub(super) fn value_of(call: &Call, name: &str) -> i64 {
    call.current.state.counters.get(name).copied().unwrap_or(0)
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

fn relic<'a>(call: &'a Call, rule: RuleId) -> Option<&'a Relic> {
    call.current.rules[usize::from(rule.0)].relic()
}

fn is_in_play(call: &Call, rule: RuleId) -> bool {
    call.current.state.in_play.get(usize::from(rule.0)) == Some(&true)
}

fn is_held(call: &Call, relic: RuleId) -> bool {
    call.current.state.level.inventory.relics.iter().any(|id| id == call.current.full_id(relic))
}

fn offer(call: &mut Call) -> mlua::Result<()> {
    if !call.current.state.is_won || call.current.state.offers.len() >= MOST_OFFERS {
        return Err(call.error(format!("relics are offered in a `won` listener, up to {MOST_OFFERS} times")));
    }
    let named = call.read(1, |ids| values::list(ids, |id: &Value| call.current.rule(id, Rule::relic)))?;
    let count = if call.is_given(2) { call.read(2, |count| values::between(1, LONGEST_OFFER, count))? } else { 3 };
    call.context.budget.charge(Call::COST * named.len() as u64)?;
    let mut relics: Vec<RuleId> = named.into_iter().flatten().filter(|&relic| !is_held(call, relic)).collect();
    relics.sort();
    relics.dedup();
    call.current.state.rng.shuffle(&mut relics);
    relics.truncate(count);
    if !relics.is_empty() {
        call.current.state.offers.push(relics);
    }
    Ok(())
}
