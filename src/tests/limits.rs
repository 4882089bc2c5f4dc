//! Scripts that are slow, or whose points run away.

use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::script::{Deadline, Origin, ScriptSet};
use crate::session::{Replayer, Session};

const LOOPS: &str = "local function pad() local s = '' while true do s = s .. 'x' end end
    for i = 1, 5 do potager.adjust { id = 'a' .. i, points = function(p) pad() return p end } end";

fn farm(number: usize, script: &str) -> (Arc<Level>, Rc<Content>) {
    let content = Rc::new(sound(&[("mod.lua", script)]));
    (levels_of(&content, "farm").remove(number - 1), content)
}

#[test]
fn slow_definitions_share_one_deadline_and_the_level_still_replays() {
    let (level, content) = farm(8, LOOPS);
    let deadline = Deadline::within(Duration::from_millis(300));
    let (mut session, _) = Session::start(&level, 1, &content).unwrap();
    drop(deadline);
    let failures = session.take_failures();
    assert!(
        failures.len() <= 2 && failures.last().unwrap().problem.cause.ends_with("switched off too"),
        "{failures:?}"
    );
    assert!(session.rules().modded(None).is_empty());
    let (replayer, _) = Replayer::new(session.recording().clone(), &content).unwrap();
    assert_eq!(replayer.session().game().board(), session.game().board());
}

#[test]
fn figures_that_never_settle_are_blamed_and_no_built_in_is() {
    let shapes = "for i = 1, 40 do potager.figure { id = 'f' .. i, shape = 'x' .. ('.'):rep(i // 6) .. 'x\\n' .. ('.'):rep(i % 6) .. 'x' } end";
    let (level, content) = farm(13, shapes);
    let _deadline = Deadline::within(Duration::from_millis(100));
    let (mut session, _) = Session::start(&level, 1, &content).unwrap();
    let failures = session.take_failures();
    assert!(!failures.is_empty() && failures.iter().all(|failure| !session.rules()[failure.rule].is_built_in));
}

#[test]
fn a_hint_that_runs_out_of_time_still_names_a_turn_that_fires() {
    let table =
        TestGame::modded("potager.change('line3', { effect = function() while true do end end })", "ece", "SS.S");
    assert_eq!(crate::bot::hint(&table.game, &table.rules).unwrap().to_string(), "1,3:1,4");
}

#[test]
fn points_are_capped_in_play_and_check_warns() {
    let script = "potager.adjust { id = 'deep', points = function(points) return points * 2 ^ 70 end }";
    assert_eq!(TestGame::modded(script, "ece", "SSS").play("")[0].score, 1_000_000);
    let (level, content) = farm(1, script);
    let mut checker = crate::modding::Checker::new(&content.rulebook);
    checker.try_level(&level, &crate::base::Location::file("1.toml"), 3);
    assert_eq!(
        checker.findings[0].problem.to_string(),
        "mod.lua:1: with `deep`, points reach 1000000, where they are capped"
    );
}

/// The rules of `ece`, with a mod's script that says it is built in.
fn rules_with_impostor(script: &str, is_from_archive: bool) -> Rules {
    let mut scripts = ScriptSet::clone(&sound(&[("mod.lua", script)]).scripts);
    scripts.files.last_mut().unwrap().origin = Origin::BuiltIn;
    scripts.is_from_archive = is_from_archive;
    Content::of_scripts(scripts).rulebook.rules("ece").unwrap()
}

#[test]
fn the_deadline_stops_a_built_in_script_too() {
    let mut table = TestGame::new("ece", "SSFS");
    table.rules = rules_with_impostor(LOOPS, false);
    table.game = Game::as_drawn(table.game.level(), &table.rules, 1).unwrap();
    let _deadline = Deadline::within(Duration::ZERO);
    let Err(TurnError::Failed(failure)) = table.attempt("1,4:1,3") else { panic!("it was not stopped") };
    assert_eq!(failure.problem.to_string(), "mod.lua:1: stopped for keeping the player waiting");
}

#[test]
fn what_an_archive_calls_built_in_is_watched_and_switched_off_like_a_mod() {
    let rules = rules_with_impostor("potager.figure { id = 'pair', line = 2 }", true);
    assert_eq!(rules.modded(Some("mod.lua")).len(), 1);
}
