//! What things earn and what they cost: adjustments, spells and shops.

use super::*;
use crate::base::{Lang, Rng};
use crate::bot::Bot;

const SPELLS: &str = "potager.counter { id = 'mana', name = 'Mana' }
    potager.bonus { id = 'spark', stock = false, cost = { mana = 2 }, effect = function(board, at)
      if not at.kind then return false, { en = 'Nothing there', fr = 'Rien ici' } end
      board:clear(board:cell(at.row, at.col))
    end }";

const SHOP: &str = "potager.counter { id = 'coins', lasts = 'run' }
    for nth, id in ipairs { 'a', 'b', 'c', 'd', 'e' } do
      potager.relic { id = id, cost = { coins = nth + 2 } }
    end
    potager.on { id = 'thanks', event = 'picked', effect = function(board, relic) board:add('took_' .. relic.id, 1) end }
    potager.on { id = 'open', event = 'won', effect = function(board)
      board:offer({ 'a', 'b', 'c', 'd', 'e' }, 2, TERMS)
    end }";

fn score_with(script: &str) -> u64 {
    let mut table = TestGame::of_level(script, "", "SPF FFO");
    table.play("1,3:2,3");
    table.game.status().score
}

/// A level that has just been won.
fn in_shop(terms: &str, keys: &str) -> TestGame {
    let mut table = TestGame::of_level(&SHOP.replace("TERMS", terms), &format!("contract.F = 3\n{keys}"), "SPF FFO");
    table.play("1,3:2,3");
    table
}

fn on_offer(table: &TestGame) -> Vec<String> {
    table.game.offer().iter().flat_map(|offer| &offer.relics).map(|&id| table.rules[id].id.to_string()).collect()
}

#[test]
fn adding_comes_first_and_multiplying_last_whatever_the_ids() {
    let script = "potager.adjust { id = 'a', times = 2, priority = 99 }
        potager.adjust { id = 'b', points = function(points) return points * points end }
        potager.adjust { id = 'c', add = function(match) return match.size end }
        potager.adjust { id = 'd', add = function() end, times = function() end }";
    assert_eq!(score_with(script), (3 + 3) * (3 + 3) * 2);
}

#[test]
fn only_the_result_is_rounded() {
    assert_eq!(score_with("potager.adjust { id = 'a', times = 0.5 } potager.adjust { id = 'b', times = 2 }"), 3);
    assert_eq!(score_with("potager.adjust { id = 'a', add = 97, times = 1.15 }"), 115);
    assert_eq!(score_with("potager.adjust { id = 'a', add = -10 }"), 0);
}

#[test]
fn a_higher_priority_runs_first() {
    let script = "potager.adjust { id = 'a', points = function(points) return points * 2 end }
        potager.adjust { id = 'b', priority = 51, points = function(points) return points + 1 end }";
    assert_eq!(score_with(script), 8);
}

#[test]
fn a_spell_is_paid_for_unless_it_declines() {
    let mut table = TestGame::of_level(SPELLS, "counters.mana = 3", ".P FO");
    let Refusal::ByScript(reason) = table.refusal("spark@1,1") else { panic!("it gave no reason") };
    assert_eq!(reason.get(Lang::Fr), "Rien ici");
    table.play("spark@1,2");
    assert_eq!(table.counter("mana"), 1);
    assert_eq!(table.refusal("spark@2,2").to_string(), "it costs 2 mana, and that counter is at 1");
}

#[test]
fn a_bot_casts_the_spell_that_does_most_for_its_price() {
    let script = format!(
        "{SPELLS} potager.bonus {{ id = 'storm', stock = false, asks = 'nothing', cost = {{ mana = 3 }},
          effect = function(board) board:clear(board:of_kind('F')) end }}"
    );
    let choice = |mana: u32| {
        let table = TestGame::of_level(&script, &format!("contract.F = 9\ncounters.mana = {mana}"), "FPF OFM");
        let turn = Bot::Casual.choose(&table.game, &table.rules, &mut Rng::new(1)).unwrap().unwrap();
        turn.id().map(str::to_owned)
    };
    assert_eq!([3, 2, 1].map(choice), [Some("storm".into()), Some("spark".into()), None]);
}

#[test]
fn no_bot_is_caught_by_a_spell_that_pays_itself_back() {
    let script = "potager.counter { id = 'mana' }
        potager.bonus { id = 'idle', stock = false, cost = { mana = 1 }, effect = function(board) board:add('mana', 1) end }";
    let table = TestGame::of_level(script, "counters.mana = 5", "SPF FFO");
    for bot in [Bot::Random, Bot::Casual, Bot::Greedy, Bot::Search] {
        assert_eq!(bot.choose(&table.game, &table.rules, &mut Rng::new(1)).unwrap().unwrap().id(), None, "{bot:?}");
    }
}

#[test]
fn a_definition_brings_its_companions_and_its_counter_into_play() {
    let script = "potager.counter { id = 'mana', rules = {} }
        potager.adjust { id = 'helper', add = 1 }
        potager.bonus { id = 'spell', rules = {}, with = 'helper', cost = { mana = 1 }, effect = function() end }";
    let in_play = |keys: &str| {
        let rules = TestGame::of_level(script, keys, "SP FO").rules;
        ["mana", "helper"].map(|id| rules[rules.find(id).unwrap()].in_play)
    };
    assert_eq!(in_play(""), [false, false]);
    assert_eq!(in_play("with = 'spell'"), [true, true]);
    assert_eq!(in_play("with = 'spell'\nwithout = 'helper'"), [true, false]);
}

#[test]
fn a_description_can_hold_todays_numbers() {
    let script = "potager.bonus { id = 'tell', about = function(board) return 'Turn ' .. board.turn end,
        effect = function() end }";
    let mut table = TestGame::of_level(script, "", "SP FO");
    table.play("1,1:1,2");
    let about = table.game.about(table.rules.find("tell").unwrap(), &table.rules).unwrap();
    assert_eq!(about.get(Lang::En), "Turn 1");
}

#[test]
fn a_shop_sells_up_to_its_picks_and_tells_the_listeners() {
    let mut table = in_shop("{ picks = 2 }", "counters.coins = 20");
    let offered = on_offer(&table);
    assert_eq!(table.refusal("skip"), Refusal::MustPick);
    assert_eq!(table.refusal("reroll"), Refusal::NoReroll);
    let mut coins = 20;
    for id in &offered {
        table.play(&format!("pick={id}"));
        coins -= table.rules[table.rules.find(id).unwrap()].cost[0].1;
        assert_eq!([table.counter("coins"), table.counter(&format!("took_{id}"))], [coins, 1]);
    }
    assert!(table.game.offer().is_none());
    assert_eq!(table.game.inventory(&table.rules).relics, offered);
}

#[test]
fn a_new_draw_is_paid_for_and_shows_other_relics() {
    let mut table = in_shop("{ reroll = { coins = 1 } }", "counters.coins = 1");
    let first = on_offer(&table);
    table.play("reroll");
    assert!(on_offer(&table).len() == 2 && on_offer(&table).iter().all(|id| !first.contains(id)));
    assert!(matches!(table.refusal("reroll"), Refusal::CannotPay(_)));
    // Whoever can pay for nothing may leave.
    table.play("skip");
    assert!(table.game.offer().is_none());
}

#[test]
fn a_sale_frees_a_slot_for_half_the_price_and_outlasts_a_save() {
    let mut table = in_shop("{ slots = 1, reroll = { coins = 1 } }", "counters.coins = 10\nrelics = 'e'");
    let pick = format!("pick={}", on_offer(&table)[0]);
    assert_eq!(table.refusal(&pick), Refusal::NoSlot);
    assert_eq!(table.refusal("sell=a"), Refusal::NotOwned);
    table.play("sell=e");
    assert_eq!(table.counter("coins"), 13);

    let saved = serde_json::to_string(&table.game.snapshot(&table.rules)).unwrap();
    let mut restored = Game::restore(&serde_json::from_str(&saved).unwrap(), &table.rules).unwrap();
    table.play("reroll");
    restored.attempt(&"reroll".parse().unwrap(), &table.rules).unwrap();
    assert_eq!(restored.snapshot(&table.rules), table.game.snapshot(&table.rules));
    assert!(restored.inventory(&table.rules).relics.is_empty());
}

#[test]
fn a_definition_that_cannot_work_is_refused_with_its_line() {
    let effect = "effect = function() end";
    let mistakes = [
        (format!("bonus {{ id = 'a', cost = {{ manna = 1 }}, {effect} }}"), "did you mean `mana`?"),
        (format!("bonus {{ id = 'a', cost = 3, {effect} }}"), "a table of counters such as { coins = 3 }"),
        (format!("bonus {{ id = 'a', cost = {{ mana = -1 }}, {effect} }}"), "`cost` of `mana` must be"),
        (format!("move {{ id = 'a', diagonal = true, {effect} }}"), "go only with `asks = \"path\"`"),
        (format!("move {{ id = 'pick', asks = 'direction', {effect} }}"), "needs another id"),
        (format!("on {{ id = 'a', event = 'picked', of = 'line3', {effect} }}"), "`line3`"),
        ("adjust { id = 'a', points = 2 }".into(), "a number goes in `add` or `times`"),
        ("adjust { id = 'a', times = -1 }".into(), "`times` cannot be negative"),
        ("adjust { id = 'a' }".into(), "needs `add`, `times` or `points`"),
        ("allow { id = 'a', swap = 'free' }".into(), "`swap` must be a function"),
        ("tile { id = 'a', size = { 9, 1 } }".into(), "each from 1 to 8"),
        ("tile { id = 'a', blocks = true, holds = true }".into(), "none to hold or to hide"),
        ("ruleset { id = 'a', kinds = 'S' }".into(), "`kinds` must have 2 to 16, not 1"),
    ];
    for (definition, message) in mistakes {
        let script = format!("potager.counter {{ id = 'mana' }}\npotager.{definition}");
        let said = messages(&Content::with_mods(&[("mod.lua", &script)])).concat();
        assert!(said.starts_with("mod.lua:2: ") && said.contains(message), "{definition}: {said}");
    }
}
