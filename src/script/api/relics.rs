//! Relics: which are held, and offering more.

use mlua::Value;

use super::Methods;
use super::actions::act;
use super::call::Call;
use crate::base::did_you_mean;
use crate::match3::{Cost, EngineVersion, Offer, Rule, RuleId, Shop};
use crate::script::load::values::{self, Read};

const MOST_OFFERS: usize = 16;
const LONGEST_OFFER: i64 = 9;
const MOST_SLOTS: i64 = 999;
const SHOP_TERMS: [&str; 6] = ["picks", "skip", "reroll", "price", "slots", "figure_slots"];

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("has(id)", |call| {
        let Some(rule) = call.rule(1, |rule| Some(rule))? else { return Ok(false) };
        Ok(if is_relic(call, rule) { is_held(call, rule) } else { is_in_play(call, rule) })
    })?;
    methods.add("relics()", |call| {
        call.context.budget.charge(call.current.rules.len() as u64)?;
        let all = (0..call.current.rules.len() as u16).map(RuleId);
        let pool = all.filter(|&rule| is_relic(call, rule) && is_in_play(call, rule) && !is_held(call, rule));
        call.lua.create_sequence_from(pool.map(|rule| call.current.id_of(rule)))
    })?;
    act(methods, "offer(ids, n, shop)", offer)
}

fn is_relic(call: &Call, rule: RuleId) -> bool {
    call.current.rules[usize::from(rule.0)].relic().is_some()
}

fn is_in_play(call: &Call, rule: RuleId) -> bool {
    call.current.state.rules.as_ref().is_some_and(|rules| rules.is_in_play(rule))
}

fn is_held(call: &Call, relic: RuleId) -> bool {
    call.current.state.holds(relic, call.current.full_id(relic))
}

fn offer(call: &mut Call) -> mlua::Result<()> {
    if !call.current.state.is_won || call.current.state.offers.len() >= MOST_OFFERS {
        return Err(call.error(format!("relics are offered in a `won` listener, up to {MOST_OFFERS} times")));
    }
    let named = call.read(1, |ids| values::list(ids, |id: &Value| call.current.rule(id, Rule::relic)))?;
    let size = if call.is_given(2) { call.read(2, |count| values::between(1, LONGEST_OFFER, count))? } else { 3 };
    call.context.budget.charge(Call::COST * named.len() as u64)?;
    let mut pool: Vec<RuleId> = named.into_iter().flatten().filter(|&relic| !is_held(call, relic)).collect();
    pool.sort();
    pool.dedup();
    let mut shop = if call.is_given(3) { Some(call.read(3, |terms| shop(call, terms, &pool))?) } else { None };
    let mut relics = pool;
    match &mut shop {
        Some(shop) => shop.draw(&mut relics, |id| &call.current.rules[usize::from(id.0)]),
        None => call.current.state.rng.shuffle(&mut relics),
    }
    if !relics.is_empty() {
        let is_free = call.current.engine != EngineVersion::V3;
        call.current.state.offers.push(Offer { relics, size, shop, is_free });
    }
    Ok(())
}

fn shop(call: &Call, terms: &Value, pool: &[RuleId]) -> Read<Shop> {
    let state = &call.current.state;
    let mut shop = Shop {
        pool: pool.to_vec(),
        seed: state.rng.seed_apart(state.offers.len() as u64),
        picks_left: 1,
        may_skip: false,
        reroll: None,
        price: Cost::new(),
        slots: None,
        figure_slots: None,
    };
    for (name, value) in values::entries(terms)? {
        let about = |cause| format!("is wrong: `{name}` {cause}");
        match &*name {
            "picks" => shop.picks_left = values::between(1, MOST_SLOTS, &value).map_err(about)?,
            "skip" => shop.may_skip = values::boolean(&value).map_err(about)?,
            "reroll" => shop.reroll = Some(cost(call, &value).map_err(about)?),
            "price" => shop.price = cost(call, &value).map_err(about)?,
            "figure_slots" => shop.figure_slots = Some(values::between(0, MOST_SLOTS, &value).map_err(about)?),
            "slots" => shop.slots = Some(values::between(1, MOST_SLOTS, &value).map_err(about)?),
            _ => return Err(format!("has no field `{name:.60}`{}", did_you_mean(&name, SHOP_TERMS))),
        }
    }
    Ok(shop)
}

fn cost(call: &Call, value: &Value) -> Read<Cost> {
    let mut cost = Cost::new();
    for (id, price) in values::cost(value)? {
        cost.extend(call.current.rule_named(&id, Rule::counter)?.map(|counter| (counter, price)));
    }
    Ok(cost)
}
