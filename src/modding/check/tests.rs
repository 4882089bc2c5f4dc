use super::*;
use crate::content::{AnyLevel, Content};

fn findings(script: &str) -> Vec<String> {
    let content = Content::with_mods(&[("a.lua", script)]);
    assert_eq!(content.problems, []);
    let mut check = Checker::new(&content.rulebook);
    check.try_scripts(&[], false);
    check.findings.iter().map(|finding| finding.problem.to_string()).collect()
}

#[track_caller]
fn assert_finds(script: &str, expected: &[&str]) {
    let found = findings(script);
    let is_expected =
        found.len() == expected.len() && expected.iter().all(|words| found.iter().any(|one| one.starts_with(words)));
    assert!(is_expected, "{found:#?}");
}

#[test]
fn every_sort_of_function_is_set_off() {
    let script = "local function fail(what) return function() error(what, 0) end end
        potager.figure { id = 'a', shape = 'x . x y', kinds = 'P', effect = fail('shape') }
        potager.figure { id = 'b', line = 11, direction = 'rising', priority = 99, when = fail('when') }
        potager.figure { id = 'c', find = fail('find') }
        potager.special { id = 'd', effect = fail('special') }
        potager.bonus { id = 'e', asks = 'kind', rules = {}, effect = fail('bonus') }
        potager.combo { id = 'f', pair = { 'star', 'item' }, effect = fail('combo') }
        potager.tile { id = 'g', blocks = true, effect = fail('crate') }
        potager.tile { id = 'h', hit_by = 'figure', points = fail('ice') }
        potager.after_turn { id = 'i', effect = fail('step') }
        potager.adjust { id = 'j', points = fail('adjust') }
        potager.scoring('ece', { cross9 = fail('scoring') })";
    let causes = ["shape", "when", "find", "special", "bonus", "combo", "crate", "ice", "step", "adjust", "scoring"];
    let expected = causes.map(|cause| format!("a.lua:1: {cause}"));
    assert_finds(script, &expected.each_ref().map(String::as_str));
}

#[test]
fn options_that_cannot_be_played_are_found() {
    let script = |options: &str| {
        format!("potager.move {{ id = 'a', asks = 'path', options = function() return {options} end, effect = print }}")
    };
    assert_finds(
        &script("{ { {1, 1}, {2, 2} } }"),
        &["a.lua:1: `a` has an aim in its `options` that cannot be played"],
    );
    assert_finds(&script("{ { {0, 1}, {1, 1} } }"), &["a.lua:1: `a` has aims off the board"]);
}

#[test]
fn a_slip_that_shows_only_at_an_edge_is_found() {
    let script = "potager.bonus { id = 'a', effect = function(board, at)
        print(board:kind_at(at.row + 1, 1):lower()) end }";
    assert_finds(script, &["a.lua:2: attempt to index a nil value"]);
}

#[test]
fn a_figure_that_never_fires_is_told_why() {
    let script = "potager.figure { id = 'meek', line = 3, priority = -1, rules = 'ece' }
        potager.figure { id = 'shy', line = 3, when = function() return false end }
        potager.figure { id = 'blind', find = function() return {} end }";
    assert_finds(
        script,
        &["a.lua:1: `meek` never fires: `line3` takes", "a.lua:2: `shy` never fired", "a.lua:3: `blind` never fired"],
    );
}

#[test]
fn a_figure_that_hides_a_built_in_one_is_named() {
    let script = "potager.figure { id = 'greedy', line = 4, priority = 15, rules = 'ece' }";
    assert_finds(script, &["a.lua:1: `greedy` hides the built-in `line4`"]);
    assert_finds(&script.replace("line = 4", "line = 4, kinds = 'F'"), &[]);
}

#[test]
fn state_in_a_variable_is_found_but_a_cache_or_a_counter_is_fine() {
    let kept = "local streak = 0
        potager.after_turn { id = 'a', effect = function(_, turn) streak = turn.waves > 0 and streak + 1 or 0 end }
        potager.adjust { id = 'b', points = function(points) return points + streak end }";
    assert_finds(kept, &["a.lua:3: this function answers differently"]);
    let fine = "local squares = {}
        potager.after_turn { id = 'a', effect = function(board) board:set('n', board:get('n') + board:random(9)) end }
        potager.adjust { id = 'b', points = function(n) squares[n] = squares[n] or n * 2 return squares[n] end }";
    assert_finds(fine, &[]);
}

#[test]
fn a_level_that_never_settles_is_warned_of() {
    let verdict = |kinds: &str| {
        let level =
            format!("rules = 'wild'\nrows = 12\ncols = 12\nmoves = 9\nkinds = '{kinds}'\ncontract = {{ S = 900000 }}");
        let wild = "potager.ruleset { id = 'wild', extends = 'ece', calm_after = false }";
        let content = Content::with_mods(&[("a.lua", wild), ("levels/a/1.toml", &level)]);
        let file = &content.campaign("a").unwrap().levels[0];
        let AnyLevel::Match3(level) = &file.level else { unreachable!() };
        let mut check = Checker::new(&content.rulebook);
        check.try_level(level, &file.source.whole(), 3);
        check.findings.pop().map(|finding| finding.problem.to_string())
    };
    assert!(verdict("SF").unwrap().starts_with("levels/a/1.toml: cascades here reach the hard stop"));
    assert_eq!(verdict("SFPOM"), None);
}

#[test]
fn a_function_that_has_failed_is_not_called_again() {
    let script = "potager.figure { id = 'a', line = 3, effect = function() print('called') error('no') end }";
    let content = Content::with_mods(&[("a.lua", script)]);
    Checker::new(&content.rulebook).try_scripts(&[], false);
    assert_eq!(content.rulebook.take_printed().len(), 1);
}

#[test]
fn a_definition_is_tried_only_on_the_kinds_that_it_can_meet() {
    let script = "for id in ('ABC'):gmatch('.') do potager.kind { id = id } end
        local WORTH = { A = 2, B = 4 }
        local function pay(board, at) if at.kind then board:add_score(WORTH[at.kind] + 1) end end
        potager.move { id = 'eat', rules = {}, effect = pay }
        potager.figure { id = 'row', line = 4, rules = {}, effect = pay }
        potager.bonus { id = 'nibble', rules = {}, effect = pay }
        potager.bonus { id = 'peck', rules = {}, effect = pay }
        potager.relic { id = 'beak', rules = 'zoo', with = 'peck' }
        potager.ruleset { id = 'zoo', swap = 'none', with = { 'eat', 'row' } }";
    let failures = |script: &str, dealt: &[&str]| {
        let content = Content::with_mods(&[("a.lua", script)]);
        let level = |letters: &&str| {
            let kinds = letters.chars().filter_map(Kind::from_letter).collect();
            Arc::new(Level { rules: "zoo".into(), with: vec!["nibble".into()], kinds, ..Level::default() })
        };
        let mut check = Checker::new(&content.rulebook);
        check.try_scripts(&Vec::from_iter(dealt.iter().map(level)), false);
        check.failures.len()
    };
    assert_eq!(failures(script, &["AB", "BA"]), 0);
    assert_eq!(failures(script, &["AB", "AC"]), 4);
    // With no level yet, the mod's own kinds are the likeliest.
    let without_levels = script.replace("ABC", "AB").replace("'nibble', rules = {}", "'nibble', rules = 'zoo'");
    assert_eq!(failures(&without_levels, &[]), 0);
}
