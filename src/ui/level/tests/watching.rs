use super::*;
use crate::session::Session;
use crate::ui::level::{LevelViewer, WatchScreen};

/// A replay of two turns, watched with a script that was not there when it was played.
fn watch(lang: Lang, script: &str) -> TestApp {
    TestApp::new(lang, |cx| {
        let level = load(PUZZLE, "", cx);
        let (mut session, _) = Session::start(&level, 1, &cx.content).unwrap();
        for turn in ["3,3:4,3", "rocket_h@5,1"] {
            session.spend(10 * SECOND);
            session.play(&turn.parse().unwrap()).unwrap();
        }
        load(PUZZLE, script, cx);
        LevelViewer::replay(session.recording().clone(), Default::default(), cx).unwrap()
    })
}

#[test]
fn a_replay_plays_pauses_and_steps_both_ways() {
    let mut app = watch(Lang::En, "");
    app.press(" ").wait(9 * SECOND).says("Turn 0").press("<Right>").wait(9 * SECOND).says("Turn 1").says("Time 1:20");
    app.press("<Left>").says("0/30").press(" ").wait(9 * SECOND).says("watch again").says("1/20");
}

#[test]
fn a_replay_can_be_hurried() {
    watch(Lang::En, "").wait(SECOND).says("Turn 1");
    watch(Lang::En, "").press("+++").says("×8").wait(SECOND).says("watch again");
}

#[test]
fn a_replay_is_shown_under_its_own_scripts() {
    let mut app = watch(Lang::En, "potager.change('rocket_h', { effect = function() return false end })");
    app.wait(9 * SECOND).says("watch again");
    assert_eq!(app.app.cx.notice, None);
}

#[test]
fn a_replay_stops_at_a_turn_that_cannot_be_played() {
    let mut app = TestApp::new(Lang::En, |cx| {
        let (session, _) = Session::start(&load(PUZZLE, "", cx), 1, &cx.content).unwrap();
        let mut recording = session.save()["recording"].take();
        recording["turns"] = serde_json::json!([[0, "3,3:4,3"], [0, "1,1:3,3"]]);
        LevelViewer::replay(serde_json::from_value(recording).unwrap(), Default::default(), cx).unwrap()
    });
    app.wait(9 * SECOND).says("turn 2 (1,1:3,3)");
}

#[test]
fn a_bot_plays_the_level_that_is_picked_to_its_end() {
    let mut app = TestApp::new(Lang::En, |cx| WatchScreen::new(cx));
    app.press("<Right><Enter>").says("Bot: Greedy").press("+++").wait(600 * SECOND).says("watch again");
}

#[test]
fn watching_fits_a_small_terminal_in_both_languages() {
    let views = [Lang::En, Lang::Fr].map(|lang| watch(lang, "").press(" ").text()).concat();
    insta::assert_snapshot!(views);
    for lang in [Lang::En, Lang::Fr] {
        assert!(!TestApp::new(lang, |cx| WatchScreen::new(cx)).text().contains('…'));
    }
}

#[test]
fn a_monkey_cannot_break_a_viewer() {
    TestApp::monkey(1000, || watch(Lang::Fr, ""));
    TestApp::monkey(60, || TestApp::new(Lang::Fr, |cx| WatchScreen::new(cx)));
}
