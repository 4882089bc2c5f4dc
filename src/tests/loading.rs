//! How definitions, changes and scores from several files add up.

use std::rc::Rc;

use super::*;
use crate::match3::{Opening, Points};
use crate::script::ScriptSet;
use crate::session::Session;

fn in_play(content: &Content, ruleset: &str) -> Vec<String> {
    content.rulebook.rules(ruleset).unwrap().figures().map(|(_, rule, _)| rule.id.to_string()).collect()
}

#[test]
fn the_built_in_rulesets_have_the_figures_of_their_specifications() {
    let content = sound(&[]);
    assert_eq!(in_play(&content, "farm"), ["cross", "ell", "line3", "line4", "line5"]);
    assert_eq!(in_play(&content, "ece"), ["cross9", "line3", "line4", "line6", "square4"]);
    assert_eq!(
        in_play(&content, "extended"),
        ["cross9", "diagonal4", "line3", "line4", "line6", "line7", "square2", "square4"]
    );
}

#[test]
fn a_mods_points_come_before_built_in_ones_and_a_ruleset_before_its_parent() {
    let content = sound(&[
        ("a.lua", "potager.ruleset { id = 'child', extends = 'farm' } potager.scoring('child', { line4 = 1 })"),
        ("b.lua", "potager.scoring('farm', { line4 = 2 }) potager.change('line4', { points = 3 })"),
    ]);
    let rules = content.rulebook.rules("child").unwrap();
    assert_eq!(rules[rules.find("line4").unwrap()].points, [1, 2, 3, 8].map(Points::Fixed));
}

#[test]
fn of_two_mods_that_score_one_figure_the_later_counts_with_a_warning() {
    let content = Content::with_mods(&[
        ("a.lua", "potager.scoring('farm', { ell = 1 })"),
        ("b.lua", "potager.scoring('farm', { ell = 2 })"),
    ]);
    assert_eq!(messages(&content), ["b.lua:1: these points for `ell` override those at a.lua:1"]);
    let rules = content.rulebook.rules("farm").unwrap();
    assert_eq!(rules[rules.find("ell").unwrap()].points[0], Points::Fixed(2));
}

#[test]
fn without_wins_over_with_but_a_child_may_ask_again() {
    let content = sound(&[(
        "a.lua",
        "potager.figure { id = 'extra', line = 9, rules = {} }
         potager.change('ece', { with = { 'extra', 'line5' }, without = 'line5' })
         potager.change('ece', { without = 'line3' })
         potager.change('extended', { with = 'line3' })",
    )]);
    assert_eq!(in_play(&content, "ece"), ["cross9", "extra", "line4", "line6", "square4"]);
    assert!(
        in_play(&content, "extended").contains(&"line3".into()) && !in_play(&content, "farm").contains(&"extra".into())
    );
}

#[test]
fn a_file_counts_whole_or_not_at_all_and_takes_those_that_need_it_along() {
    let content = Content::with_mods(&[
        ("a.lua", "potager.scoring('farm', { late = 5 }) potager.figure { id = 'early', line = 8 }"),
        ("b.lua", "potager.figure { id = 'late', line = 9 } potager.figure { id = 'line3', line = 2 }\nerror('boom')"),
        ("c.lua", "potager.figure { id = 'fine', line = 9 }"),
    ]);
    assert_eq!(messages(&content), ["b.lua:2: boom", "a.lua:1: `scoring` needs `late`, which was dropped with b.lua"]);
    assert_eq!(in_play(&content, "farm"), ["cross", "ell", "fine", "line3", "line4", "line5"]);
}

#[test]
fn two_mods_with_one_id_are_an_error_in_the_later_that_names_both() {
    let script = "potager.figure { id = 'twin', line = 9 }";
    let content = Content::with_mods(&[("a.lua", script), ("b.lua", script)]);
    assert_eq!(messages(&content), ["b.lua:1: the id `twin` is taken already, at a.lua:1"]);
}

#[test]
fn a_key_or_mark_in_use_is_exchanged_for_a_free_one() {
    let script =
        "potager.bonus { id = 'rake', key = 'b', effect = print }\npotager.special { id = 'spark', mark = '*' }
        potager.bonus { id = 'quake', key = 'Q', effect = print }";
    let expected = [
        "a.lua:1: the key `B` is in use already, so `rake` has `R` instead",
        "a.lua:2: the mark `*` is in use already, so `spark` has `!` instead",
    ];
    assert_eq!(messages(&Content::with_mods(&[("a.lua", script)])), expected);
}

#[test]
fn every_mistake_in_a_file_is_reported() {
    let script = "potager.figure { id = 'a', line = 1, colour = '#ffffff' }\npotager.bonus { id = 'B', asks = 'knid' }";
    assert_eq!(Content::with_mods(&[("a.lua", script)]).problems.len(), 4);
}

#[test]
fn a_bad_definition_is_explained() {
    let slips = [
        ("potager.figur {}", "there is no `potager.figur`; did you mean `figure`?"),
        ("potager:figure { id = 'a' }", "with a dot, not a colon"),
        ("potager.figure { 'a' }", "has an entry without a name"),
        ("potager.figure { id = 'a', line = 3, shape = 'xx' }", "exactly one of `line`, `shape` and `find`"),
        ("potager.figure { id = 'a', shape = 'xx', direction = 'rising' }", "`direction` goes only with `line`"),
        ("potager.figure { id = 'a', shape = 'x*x' }", "`*` at 1,2 of the picture"),
        ("potager.figure { id = 'a', line = 3, kinds = 'Z' }", "`kinds` names `Z`, which nothing registers"),
        ("potager.figure { id = 'a', line = 3, points = -1 }", "`points` must be a number from 0 to 1000000"),
        ("potager.figure { id = 'a', line = 3, name = { german = 'x' } }", "`german` is no language code"),
        ("potager.special { id = 'a', mark = '#' }", "`mark` cannot be `#`"),
        ("potager.combo { id = 'a', pair = { 'star', 'bomb' } }", "`pair` cannot name `bomb`"),
        ("potager.adjust { id = 'a', points = 2 }", "`points` must be a function"),
        ("potager.change('bomb', { priority = 2 })", "`potager.bonus` has no field `priority`"),
        ("potager.change('ece', { extends = 'extended' })", "goes round in a circle"),
        ("for i = 1, 9999 do potager.figure { id = 'a' .. i, line = 2 } end", "stopped at 2000 definitions"),
        ("for i = 1, 999 do potager.figure { id = 'a' .. i, line = 64 } end", "more than 8192 cells"),
        ("require '../secret'", "there is no module `../secret` in this mod"),
    ];
    for (script, message) in slips {
        let said = messages(&Content::with_mods(&[("a.lua", script)]));
        assert!(said[0].starts_with("a.lua:1: ") && said[0].contains(message), "{script}: {said:?}");
    }
}

#[test]
fn a_helper_runs_once_for_each_file_that_requires_it_and_only_from_its_folder() {
    let user = "local box = require '_lib.box' assert(box.n == 0 and box == require '_lib.box') box.n = 1";
    let mods = [
        ("m/_lib/box.lua", "return { n = require 'zero' }"),
        ("m/_lib/zero.lua", "return 0"),
        ("m/a.lua", user),
        ("m/b.lua", user),
    ];
    sound(&mods);
    let stranger = Content::with_mods(&[mods[0], ("other/a.lua", user)]);
    assert!(
        messages(&stranger)[0]
            .contains("no module `_lib.box` in this mod (tried _lib/box.lua, _lib/box/init.lua, lib/")
    );
    let circle = Content::with_mods(&[("_a.lua", "require '_a'"), ("a.lua", "require '_a'")]);
    assert!(messages(&circle)[0].contains("requires itself"));
}

/// The built-in scripts, with something else in one file.
fn with_edit(file: &str, edit: impl Fn(&str) -> String) -> Content {
    let mut scripts = ScriptSet::clone(&Content::built_in().scripts);
    let source = &mut scripts.files.iter_mut().find(|known| *known.source.name == *file).unwrap().source;
    source.text = edit(&source.text).into();
    Content::of_scripts(scripts)
}

fn level_on(board: &str, content: &Content) -> Arc<Level> {
    let rules = content.rulebook.rules("extended").unwrap();
    let layout = Layout::read(&Source::new("board", board), &rules).unwrap();
    let mut level = Level::sandbox(layout, Level::default_kinds(), &rules);
    level.ruleset_changes.opening = Some(Opening::Random);
    Arc::new(level)
}

#[test]
fn a_mistyped_id_in_a_built_in_function_fails_as_a_mods_does_and_the_game_goes_on() {
    let content = Rc::new(with_edit("scripts/figures/line7.lua", |text| text.replace("\"star\"", "\"strar\"")));
    let (mut session, _) = Session::start(&level_on("SSSSSSS\n???????", &content), 1, &content).unwrap();
    let said = session.take_failures().remove(0).problem.to_string();
    assert!(said.starts_with("scripts/figures/line7.lua:") && said.ends_with("did you mean `star`?"), "{said}");
    assert!(session.game().status().score > 0);
}

#[test]
fn a_mistyped_id_in_a_built_in_definition_is_reported_with_its_line() {
    let content = with_edit("scripts/scoring.lua", |text| format!("\npotager.scoring('farm', {{ lin4 = 1 }})\n{text}"));
    let said: Vec<String> = content.rulebook.problems.iter().map(ToString::to_string).collect();
    assert_eq!(said, ["scripts/scoring.lua:2: `scoring` names `lin4`, which nothing registers; did you mean `line4`?"]);
}

#[test]
fn what_loading_reports_as_missing_does_not_fail_again_in_play() {
    let script = "potager.after_turn { id = 'creep', tile = 'moss', effect = function() error 'it ran' end }
        potager.bonus { id = 'sow', effect = function(board) board:lay(1, 1, 'moss') board:add_score(7) end }";
    let content = with_edit("scripts/scoring.lua", |text| format!("{script}\n{text}"));
    assert!(content.rulebook.problems[0].to_string().starts_with("scripts/scoring.lua:1: `tile` names `moss`"));
    let rules = content.rulebook.rules("extended").unwrap();
    let mut game = Game::as_drawn(&level_on("SFSS", &content), &rules, 1).unwrap();
    game.attempt(&"sow@1,1".parse().unwrap(), &rules).unwrap();
    assert_eq!(game.status().score, 7);
    assert_eq!(rules.find("creep"), None);
}
