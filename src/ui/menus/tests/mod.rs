//! The screens from the menu to the end of a game, driven in process.

mod front_pages;
mod scenery;

use std::cell::RefCell;
use std::time::Duration;

use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::buffer::Buffer;

use super::MainMenu;
use super::scores::ScoresScreen;
use crate::base::Lang;
use crate::base::Timestamp;
use crate::campaign::AttemptResult;
use crate::campaign::tests::{WIN as A_WIN, finish_as};
use crate::content::Content;
use crate::progress::tests::garbled;
use crate::progress::{Colours, Name, Replay, SaveFile, Speed, all_saves};
use crate::script::Origin;
use crate::ui::input::{Code, Input};
use crate::ui::screen::{SMALLEST, Screen};
use crate::ui::test_app::TestApp;
use crate::ui::{CampaignScreen, Context};

const PLOT: &str = include_str!("../../../../tests/fixtures/plot/levels/plot/campaign.toml");
const SAVE: &str = include_str!("../../../../tests/fixtures/stored/save-1.json");
/// The name of its file is part of a save's format.
const FILE: &str = "zoe-ff0e796c7a8c9822.json";
const WIN: &str = "<Enter><S-Up><S-Left> d<Wait>";
const LOSE: &str = "<Enter><S-Up><S-Left> s<S-Up> s<Wait>";

/// The menu, with three campaigns and no other: `plot` of two levels, `field` of nine, and the maze `vault`.
/// Its endless game is `loop`.
fn menu(lang: Lang, prepare: impl FnOnce(&mut Context)) -> TestApp {
    let field = "name = { en = 'Field', fr = 'Champ' }\nrules = 'farm'\nrows = 6\ncols = 6\nmoves = 3\ncontract.F = 9";
    let levels: Vec<_> = (1..=9).map(|number| format!("levels/field/{number}.toml")).collect();
    let mut files = vec![("levels/plot/campaign.toml", PLOT), ("levels/plot/1.toml", "name = 'Semis'")];
    files.extend([("levels/plot/2.toml", "name = 'Moisson'"), ("levels/field/campaign.toml", field)]);
    files.extend([("levels/vault/campaign.toml", "name = 'Crypte'\ngame = 'maze'"), ("levels/vault/1.toml", "")]);
    files.extend(levels.iter().map(|level| (level.as_str(), "name = 'Sillon'")));
    files.extend([("levels/loop/campaign.toml", "name = 'Boucle'\nmode = 'endless'"), ("levels/loop/1.toml", field)]);
    let mut content = Content::with_mods(&files);
    content.campaigns.retain(|campaign| campaign.origin != Origin::BuiltIn);
    TestApp::with_content(lang, content, |cx| {
        cx.settings.speed = Speed::Off;
        prepare(cx);
        MainMenu::new(cx)
    })
}

/// Gives a player wins in a campaign, on a day in 2020.
fn win(player: &str, campaign: &str, scores: &[u64], cx: &Context) {
    let list = cx.campaigns().into_iter().find(|list| list.id == campaign).unwrap();
    let (mut file, _) = SaveFile::open(&cx.home.saves, Name::new(player).unwrap()).unwrap();
    let mut playthrough = file.save.playthrough(list, None, &cx.content);
    for &score in scores {
        finish_as(AttemptResult { score, stars: 1 + (score % 3) as u8, ..A_WIN }, &mut playthrough, &cx.content);
    }
    playthrough.progress.played = Timestamp(1_600_000_000_000 + scores.len() as u64);
    file.save.update(&playthrough);
    file.write().unwrap();
}

fn players(cx: &mut Context) {
    win("Zoé", "field", &[120, 431, 88, 1201, 77, 902, 64], cx);
    win("Zoé", "plot", &[3], cx);
    win("Max", "field", &[310, 95], cx);
}

/// From the title screen, where the three campaigns have the first three digits.
const PLOT_PAGE: &str = "1";
const FIELD_PAGE: &str = "2";
const MORE_GAMES: &str = "4";
const SETTINGS: &str = "51";
const CHANGE_PLAYER: &str = "52";
const SCORES: &str = "53";
const REPLAYS: &str = "54";
const QUIT: &str = "6";
const NEW_PLOT: &str = "12";
const NEW_FIELD: &str = "22";
const PLOT_MAP: &str = "13";
const FIELD_MAP: &str = "23";

/// What a way from the title screen and some keys lead to, in English and then in French.
fn in_both(prepare: fn(&mut Context), way: &str, keys: &str) -> String {
    let screens = [Lang::En, Lang::Fr].map(|lang| menu(lang, prepare).press(way).press(keys).text()).concat();
    assert!(!screens.contains('…'), "something is cut off:\n{screens}");
    screens
}

/// Only the box of a dialog: what lies under it is the level screen's to test.
fn dialogs(screens: &str, titles: [&str; 2]) -> String {
    let boxed = |title: &str| {
        let rows = screens.lines().skip_while(|row| !row.contains(&format!("─ {title} ─")));
        let rows: Vec<String> = rows.map(|row| row.chars().skip(12).take(56).chain(['\n']).collect()).collect();
        rows[..=rows.iter().position(|row| row.starts_with('╰')).expect(screens)].concat()
    };
    titles.map(boxed).concat()
}

fn nobody(_: &mut Context) {}

fn replays(cx: &mut Context) {
    for name in ["farm", "ece", "extended", "thesaurus"] {
        let file = format!("{}/tests/fixtures/replays/{name}.json", env!("CARGO_MANIFEST_DIR"));
        Replay::load(file.as_ref()).unwrap().keep(&cx.home.replays).unwrap();
    }
}

fn damaged(cx: &mut Context) {
    win("Zoé", "plot", &[3], cx);
    win("Zoé", "field", &[3], cx);
    let mut files = cx.home.saves.read_dir().unwrap().map(|entry| entry.unwrap().path());
    std::fs::write(files.find(|file| file.extension().unwrap() == "json").unwrap(), "{").unwrap();
}

#[test]
fn the_menus_fit_in_both_languages() {
    assert_snapshot!("main", in_both(nobody, SETTINGS, "<Esc><Esc><Home>"));
    assert_snapshot!("front_page", in_both(players, FIELD_PAGE, ""));
    assert_snapshot!("more_games", in_both(nobody, MORE_GAMES, ""));
    assert_snapshot!("tools", in_both(nobody, SETTINGS, "<Esc>"));
    assert_snapshot!("name", in_both(players, NEW_FIELD, ""));
    assert_snapshot!("damaged", in_both(damaged, PLOT_PAGE, "1"));
    assert_snapshot!("replace", in_both(players, NEW_PLOT, "<Enter>"));
    assert_snapshot!("map", in_both(players, FIELD_MAP, "<Up>"));
    assert_snapshot!("scores", in_both(players, SCORES, ""));
    assert_snapshot!("replays", in_both(replays, REPLAYS, ""));
}

#[test]
fn the_ends_of_levels_and_of_games_fit_in_both_languages() {
    let after = |keys: &[&str]| in_both(nobody, NEW_PLOT, &format!("Zoé<Enter>{}", keys.join("<Enter>")));
    assert_snapshot!("won", dialogs(&after(&[WIN]), ["Level won", "Niveau réussi"]));
    assert_snapshot!("lost", dialogs(&after(&[LOSE]), ["Out of moves", "Plus de coups"]));
    assert_snapshot!("victory", after(&[WIN, WIN]));
    assert_snapshot!("defeat", after(&[LOSE, LOSE, LOSE]));
}

#[test]
fn no_line_of_help_is_cut_in_the_smallest_terminal() {
    for lang in [Lang::En, Lang::Fr] {
        for (way, step) in [("", "<Right>"), ("1", "<Down>"), ("4", "<Down>"), ("7", "<Down>"), ("71", "<Down>")] {
            let mut app = TestApp::new(lang, |cx| MainMenu::new(cx));
            app.resize(60, 20).press(way);
            for _ in 0..12 {
                let screen = app.press(step).text();
                let ends_a_sentence = |row: &str| row.trim_end_matches([' ', '│']).ends_with(['.', ')']);
                assert!(screen.lines().any(ends_a_sentence) && !screen.contains('…'), "{screen}");
            }
        }
    }
}

#[test]
fn a_newcomer_is_on_the_board_of_the_first_campaign_after_two_keys() {
    let mut app = TestApp::new(Lang::En, |cx| {
        cx.options.login = Name::new("lou").ok();
        cx.settings.speed = Speed::Off;
        MainMenu::new(cx)
    });
    app.shows("> Play FarmHeroes").press("<Enter>").shows("First harvest").shows("> Start");
    app.click_on("Save and quit").shows("> Continue: FarmHeroes, level 1").shows("Hello, lou.");
}

#[test]
fn enter_goes_on_with_the_last_game_of_the_last_player() {
    let mut app = menu(Lang::En, players);
    app.shows("> Continue: Field, level 8").shows("Hello, Zoé.").press("<Enter>").shows("Field 8/9").press("<Esc>");
    app.press(CHANGE_PLAYER).press("max<Enter><Esc>").shows("> Continue: Field, level 3").shows("Hello, Max.");
    app.press(MORE_GAMES).press("11").shows("Boucle").press("<Esc><Esc><Esc>").shows("> Continue: Boucle");
    app.press(CHANGE_PLAYER).press("Léa<Enter><Esc>").shows("> Play Plot");
}

#[test]
fn after_a_victory_enter_starts_a_campaign_that_is_not_won() {
    menu(Lang::En, |cx| win("Zoé", "plot", &[3, 3], cx)).shows("> Play Field");
}

#[test]
fn every_picture_is_drawn_at_any_size_and_in_any_colours() {
    for colours in [Colours::Full, Colours::Basic, Colours::None] {
        let won = format!("{NEW_PLOT}x<Enter>{WIN}");
        let lost = format!("{won}<Enter>{LOSE}");
        let victory = format!("{won}<Enter>{WIN}");
        for keys in ["", PLOT_PAGE, "3", MORE_GAMES, FIELD_MAP, SCORES, &won, &lost, &victory] {
            let mut app = menu(Lang::En, |cx| {
                cx.settings.colours = colours;
                cx.options.theme = Some("fruit".into());
                cx.save_settings();
                players(cx);
            });
            app.press(keys);
            for (width, height) in [(60, 20), (61, 70), (250, 21), (200, 55)] {
                let screen = app.resize(width, height).text();
                assert!(colours != Colours::Full || screen.contains('▀'), "{screen}");
            }
        }
    }
}

#[test]
fn the_map_plays_a_level_that_was_won_and_none_that_is_locked() {
    let mut app = menu(Lang::En, players);
    app.press(CHANGE_PLAYER)
        .press("max<Enter><Esc>")
        .press(FIELD_MAP)
        .press("<Right><Right><Enter>")
        .shows("Win the earlier levels");
    app.click_on(" 2 ").shows("Field 2/9");
}

#[test]
fn a_level_won_again_with_more_points_is_a_new_best() {
    let mut app = menu(Lang::En, |cx| win("Zoé", "plot", &[1], cx));
    app.press(PLOT_MAP).press("<Left><Enter>").press(WIN).shows("Score 3: a new best!");
    app.press("<Enter>").shows("stars 3/6   score 3");
}

#[test]
fn the_daily_level_and_an_endless_game_are_resumed_like_any_other() {
    let mut app = TestApp::new(Lang::En, |cx| {
        cx.settings.speed = Speed::Off;
        MainMenu::new(cx)
    });
    app.click_on("More games").click_on("Daily level").press("1Zoé<Enter><Enter><Esc>").click_on("Save and quit");
    app.shows("Continue: Daily level, 2026-12-21").press("<Esc>").click_on("Endless");
    app.press("1<Enter>").shows("The long harvest").press("<Esc>").click_on("Save and quit");
    app.shows("Continue: Endless").press("<Esc>").shows("under way");
}

#[test]
fn the_clock_stands_while_the_terminal_is_too_small_and_the_menus_sleep() {
    let mut app = menu(Lang::En, nobody);
    assert_eq!(app.app.wake_in(), None);
    app.press("32Zoé<Enter><Enter>").shows("60 s").resize(30, 9).shows("30x9");
    assert_eq!(app.app.wake_in(), None);
    app.wait(Duration::from_secs(100)).press("<Enter>").resize(80, 24).shows("Pause").shows("60 s");
}

#[test]
fn a_result_waits_for_whoever_keeps_pressing_a_key() {
    for key in [" ", "<Enter>", "<Esc>"] {
        let mut app = menu(Lang::En, nobody);
        app.press(NEW_PLOT).press("Zoé<Enter>").press(LOSE.trim_end_matches("<Wait>"));
        for _ in 0..20 {
            app.press("<Down>").press(key).wait(Duration::from_millis(200)).shows("2 lives left");
        }
        app.wait(Duration::from_millis(200)).shows("> Try again").press("<Enter>").shows("Start");
    }
}

/// Wins a level and leaves it, while a file stands where the saves' folder should be.
fn with_unsaved_win() -> TestApp {
    let mut app = menu(Lang::En, |cx| std::fs::write(&cx.home.saves, "").unwrap());
    app.press(NEW_PLOT).press("Zoé<Enter>").press(WIN).click_on("Save and quit").shows("Nothing is lost");
    app
}

#[test]
fn a_game_that_the_disk_refuses_can_be_tried_again_and_resumed() {
    let mut app = with_unsaved_win();
    app.click_on("Try again").shows("Still not saved").click_on("Later");
    std::fs::remove_file(&app.app.cx.home.saves).unwrap();
    app.click_on("Continue: Plot").shows("Plot 2/2");
    assert_eq!((all_saves(&app.app.cx.home.saves)[0].campaigns["plot"].won.len(), &app.app.cx.notice), (1, &None));
}

#[test]
fn quitting_asks_first_while_anything_is_unsaved() {
    let mut app = with_unsaved_win();
    app.press("<Esc><Esc>").press(QUIT).shows("If you quit now").press("<Esc>").press(QUIT);
    std::fs::remove_file(&app.app.cx.home.saves).unwrap();
    assert!(app.click_on("Try again").app.is_over());
    assert_eq!(all_saves(&app.app.cx.home.saves).len(), 1);
    assert!(with_unsaved_win().press("<Esc><Esc>").press(QUIT).click_on("Quit without saving").app.is_over());
}

#[test]
fn random_input_breaks_no_screen() {
    let crowded = |cx: &mut Context| {
        players(cx);
        replays(cx);
        win(&"🍓\u{1b}[2J\u{301}".repeat(9), "field", &[u64::MAX; 9], cx);
    };
    let won = format!("{NEW_PLOT}x<Enter>{WIN}<Enter>{WIN}");
    let lost = format!("{NEW_PLOT}x<Enter>{LOSE}");
    for keys in ["", PLOT_PAGE, NEW_PLOT, &won, &lost, FIELD_MAP, MORE_GAMES, SCORES, REPLAYS] {
        TestApp::monkey(2000, || {
            let mut app = menu(Lang::Fr, crowded);
            app.press(keys).app.isolate();
            app
        });
    }
}

fn with_save() -> TestApp {
    menu(Lang::En, |cx| {
        std::fs::create_dir(&cx.home.saves).unwrap();
        std::fs::write(cx.home.saves.join(FILE), SAVE).unwrap();
    })
}

#[test]
fn a_save_of_version_1_opens_in_mid_level_in_both_games() {
    let mut app = with_save();
    app.press("3").click_on("Continue: Crypte").shows("Pause").press("<End><Enter><Esc>");
    app.press(PLOT_PAGE).click_on("Continue: Plot").shows("Plot 2/2");
    app.press("<S-Up><S-Left> s").shows("Out of moves").shows("1 life left");
}

#[test]
fn a_garbled_save_breaks_no_screen() {
    let app = RefCell::new(with_save());
    proptest!(crate::base::seeded_cases(400), |(text in garbled(SAVE), game in "plot|vault")| {
        let cx = &mut app.borrow_mut().app.cx;
        std::fs::write(cx.home.saves.join(FILE), text).unwrap();
        let scores = ScoresScreen::new(cx);
        let Ok((save_file, _)) = SaveFile::open(&cx.home.saves, Name::new("Zoé").unwrap()) else { return Ok(()) };
        let list = cx.campaigns().into_iter().find(|list| list.id == game).unwrap();
        let map = CampaignScreen::map(list, save_file, cx);
        for mut screen in [Box::new(scores) as Box<dyn Screen>, Box::new(map)] {
            let mut frame = Buffer::empty(SMALLEST.into());
            screen.draw(frame.area, &mut frame, &cx.view);
            // From the map: open the level, go on with it, and make a move.
            for typed in "   d".chars() {
                let _ = screen.input(Input::Key(Code::Char(typed).into()), cx);
                let _ = screen.tick(Duration::from_millis(30), cx);
            }
            screen.save(cx);
        }
        prop_assert!(SaveFile::open(&cx.home.saves, Name::new("Zoé").unwrap()).unwrap().1.is_none());
    });
}

#[test]
fn a_seed_over_a_game_in_hand_asks_first() {
    let stored_seed = |app: &TestApp| all_saves(&app.app.cx.home.saves)[0].campaigns["field"].run.clone().unwrap().seed;
    let mut app = menu(Lang::En, players);
    app.press("<Enter>").shows("Field 8/9").press("<Esc>");
    let before = stored_seed(&app);
    for (answer, level, seed) in [("Continue that game", "Field 8/9", before), ("start from seed 7", "Field 1/9", 7)] {
        let list = app.app.cx.campaigns().into_iter().find(|list| list.id == "field").unwrap();
        let request = crate::campaign::RunRequest { seed: Some(7), ..Default::default() };
        let screen = crate::ui::Entrance { player: None, request }.to(list, &app.app.cx);
        app.app.open(screen);
        app.shows("A game is under way").click_on(answer).shows(level).press("<Esc>");
        assert_eq!(stored_seed(&app), seed);
    }
}

#[test]
fn a_game_that_has_lost_a_relic_and_its_level_says_so_and_can_be_left_as_it_is() {
    let mut app = menu(Lang::En, |cx| {
        win("Zoé", "field", &[5], cx);
        let (mut file, _) = SaveFile::open(&cx.home.saves, Name::new("Zoé").unwrap()).unwrap();
        let run = file.save.campaigns.get_mut("field").unwrap().run.as_mut().unwrap();
        run.level = "gone".into();
        run.inventory.relics.push("shed:fork".into());
        file.write().unwrap();
    });
    let before = all_saves(&app.app.cx.home.saves).remove(0).campaigns;
    app.press("<Enter>").shows("gone, is gone").shows("shed:fork").click_on("Leave the game as it is");
    assert_eq!(all_saves(&app.app.cx.home.saves)[0].campaigns, before);
    app.press("<Enter>").click_on("Play on without it").shows("Field 2/9");
}
