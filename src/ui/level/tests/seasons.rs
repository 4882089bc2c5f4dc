//! A run of Seasons on screen, from its first card to its history.

use insta::assert_snapshot;

use super::*;
use crate::campaign::tests::{LOSS, WIN, finish_as};
use crate::campaign::{AttemptResult, Collection, LevelList, RunRequest};
use crate::progress::{Name, SaveFile, Speed};
use crate::ui::CampaignScreen;
use crate::ui::runs::{CollectionScreen, HistoryScreen};

/// The cursor starts on the middle `F`, and moving it down makes a line.
fn round(relics: &[&str], moves: u32) -> TestApp {
    let relics: Vec<_> = relics.iter().map(|id| format!("seasons:{id}")).collect();
    let keys = format!("rules = 'seasons:run'\nmoves = {moves}\nrefill = false\ncontract.score = 9999");
    let board = "SPOMS\nPOMSP\nOMFPS\nPFSFO\nSPOMP";
    open(Lang::En, &format!("{keys}\nrelics = {relics:?}\nboard = {board:?}"), "")
}

#[test]
fn a_rounds_card_gives_the_moves_that_the_relics_leave() {
    round(&["scythe"], 17).says("in 13 moves");
}

#[test]
fn a_turn_counts_up_and_leaves_each_relic_its_total() {
    let mut app = round(&["trowel", "jam_pot", "rooster"], 17);
    app.press("<Enter>").says("Next move ×3").says("Jam pot: Strawberries score ×3.").press(" <Down>");
    let mut frames = Vec::new();
    for _ in 0..100 {
        frames.push(app.wait(SECOND / 50).text());
    }
    let first_with = |text: &str| frames.iter().position(|frame| frame.contains(text)).expect(text);
    let steps = [" 30 × 1 ", " 90 × 1 ", " 90 × 3 ", " 90 × 9 "].map(first_with);
    assert!(steps.is_sorted(), "{steps:?}");
    app.says("810/9999").says("540 540 540").says("Spade Jam pot Rooster");
    app.press("*").says("Line of three: (30 + 60 Spade) × 3 Jam pot × 3 Rooster = 810");
}

#[test]
fn the_rules_give_what_the_next_move_would_earn() {
    let points = |relics: &[&str], moves: u32, expected: &str| {
        let mut app = round(relics, moves);
        app.press("<Enter>?").resize(100, 200);
        for _ in 0..20 {
            if app.text().contains(expected) {
                return;
            }
            app.press("<PageDown>");
        }
        panic!("no {expected:?} with {relics:?}");
    };
    points(&[], 17, "Line of three  30 points");
    points(&["trowel", "scythe"], 17, "Line of three  180 points");
    points(&["jam_pot"], 17, "Line of three  30 to 90 points");
    points(&["harvest_moon"], 5, "Line of three  30 points");
    points(&["harvest_moon"], 4, "Line of three  90 points");
    points(&["harvest_moon"], 1, "Line of three  90 points");
}

/// A player's save after those rounds of a run with seed 7.
fn after(results: &[AttemptResult], cx: &mut Context) -> (LevelList, SaveFile) {
    cx.settings.speed = Speed::Off;
    let list = LevelList::of(cx.content.campaign("seasons").unwrap(), &cx.content);
    let (mut file, _) = SaveFile::open(&cx.home.saves, Name::new("Zoé").unwrap()).unwrap();
    let mut playthrough = file.save.playthrough(list.clone(), None, &cx.content);
    let request = RunRequest { seed: Some(7), kit: Some("jam_maker".into()), ..RunRequest::default() };
    playthrough.start_run(&request, &cx.content).unwrap();
    for &result in results {
        finish_as(result, &mut playthrough, &cx.content);
    }
    file.save.update(&playthrough);
    (list, file)
}

fn playing(lang: Lang, script: &str, results: &[AttemptResult]) -> TestApp {
    TestApp::with_content(lang, Content::with_mods(&[("mod.lua", script)]), |cx| {
        let (list, file) = after(results, cx);
        CampaignScreen::play(list, file, RunRequest::default(), cx)
    })
}

const ONE_KEY_WINS: &str = "potager.bonus { id = 'boon', key = 'N', asks = 'nothing', effect = function(board)
    board:add_score(500000, 'exact')
end }";

fn in_the_shop(lang: Lang) -> TestApp {
    let mut app = playing(lang, ONE_KEY_WINS, &[WIN]);
    app.press("<Enter>n ").wait(4 * SECOND);
    app
}

#[test]
fn one_screen_stands_between_two_rounds() {
    for (lang, name) in [(Lang::En, "shop_en"), (Lang::Fr, "shop_fr")] {
        assert_snapshot!(name, in_the_shop(lang).text());
    }
    let mut app = in_the_shop(Lang::En);
    app.says("Next: May: the slug").says("A boss!").says("Seed 7").says("Jam pot Graft");
    app.click_on("Go on").wait(SECOND).says("Seasons 3/12").says("Unlocked: Jam maker kit");
    app.press(" ").says("swap that way");
}

#[test]
fn a_new_draw_leaves_the_selection_on_its_button() {
    let script =
        format!("{ONE_KEY_WINS} potager.change('seasons:jam_maker', {{ counters = {{ ['seasons:coins'] = 50 }} }})");
    let mut app = playing(Lang::En, &script, &[WIN]);
    // After a purchase, the new draw has one card more than the last.
    app.press("<Enter>n ").wait(4 * SECOND).press("<Enter><Down><Right><Enter>");
    let first_draw = app.text();
    assert_ne!(app.press("<Enter>").wait(SECOND).says("Draw again").text(), first_draw);
}

#[test]
fn a_win_opens_a_stake_and_can_be_copied_or_played_on() {
    let won = || {
        let mut app = playing(Lang::En, ONE_KEY_WINS, &[WIN; 11]);
        app.press("<Enter>n ").wait(9 * SECOND).says("Victory").says("Unlocked: Stake 2");
        app
    };
    let mut app = won();
    app.click_on("Copy the result");
    let copied = app.app.cx.clipboard.clone().unwrap();
    assert!(copied.ends_with("\npotager play seasons --seed 7 --kit jam_maker --locked 111111"), "{copied}");
    app.click_on("New run").says("Stake 2: Hungry village").click_on("Gardener").says("Gardener · Stake 2");
    won().press("<Enter>").says("Seasons 13").says("Jam pot, Graft");
}

fn collection(lang: Lang) -> TestApp {
    TestApp::new(lang, |cx| {
        let (list, file) = after(&[WIN; 12], cx);
        let history = file.save.progress_in(&list).unwrap().history;
        CollectionScreen::new(Collection::of(&list, &cx.content).unwrap(), history, &cx.view)
    })
}

fn history(lang: Lang) -> TestApp {
    TestApp::new(lang, |cx| {
        let (list, file) = after(&[WIN, WIN, LOSS, LOSS], cx);
        let history = file.save.progress_in(&list).unwrap().history;
        HistoryScreen::new(&list, &Collection::of(&list, &cx.content).unwrap(), &history, &cx.view)
    })
}

#[test]
fn the_collection_and_the_history_say_what_was_done_and_what_is_left() {
    collection(Lang::En).says("Stakes 2/5").says("Medals bought in a run: 0 of");
    collection(Lang::Fr).says("Médailles achetées en une partie");
    history(Lang::En).says("0 won of 1").says("Round 3, May: the slug").says("Seed 7").says("Jam pot Graft");
}

#[test]
fn no_input_breaks_a_screen_of_a_run() {
    TestApp::monkey(3000, || in_the_shop(Lang::Fr));
    TestApp::monkey(1500, || playing(Lang::En, "", &[WIN; 12]));
    TestApp::monkey(600, || collection(Lang::En));
    TestApp::monkey(300, || history(Lang::En));
}

#[test]
fn an_endless_game_shows_the_best_score_and_ends_on_again() {
    let level = "rules = 'ece'\nmoves = 1\nrefill = false\ncontract = false\nboard = \"SPO\\nOFM\\nFSF\"";
    let content =
        Content::with_mods(&[("levels/loop/campaign.toml", "mode = 'endless'"), ("levels/loop/1.toml", level)]);
    let mut app = TestApp::with_content(Lang::En, content, |cx| {
        let list = LevelList::of(cx.content.campaign("loop").unwrap(), &cx.content);
        let (file, _) = SaveFile::open(&cx.home.saves, Name::new("Zoé").unwrap()).unwrap();
        CampaignScreen::play(list, file, RunRequest::default(), cx)
    });
    app.press("<Enter> <Down>").wait(9 * SECOND).says("Best turn: 3 points").says("> Again");
    app.press("<Enter>").wait(SECOND).press("<Enter>").says("Best 3");
}
