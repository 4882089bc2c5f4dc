use std::fs;

use tempfile::TempDir;

use super::*;
use crate::base::Lang;
use crate::content::ContentPaths;
use crate::ui::test_app::TestApp;

/// A game of one figure, whose one level asks for more than that can earn.
fn open(lang: Lang, folder: &TempDir) -> TestApp {
    open_with("line = 3, points = 0", lang, folder)
}

fn open_with(figure: &str, lang: Lang, folder: &TempDir) -> TestApp {
    let script = "for id in ('SFPOM'):gmatch('.') do potager.kind { id = id } end
        potager.ruleset { id = 'plain', contract = 'points' }
        potager.figure { id = 'three', FIELDS }"
        .replace("FIELDS", figure);
    let level = "rules = 'plain'\nmoves = 1\nrefill = false\nboard = \"SSFS\\nPOMP\"\ncontract = { S = 2 }";
    fs::create_dir_all(folder.path().join("scripts/levels/plain")).unwrap();
    fs::write(folder.path().join("scripts/plain.lua"), script).unwrap();
    fs::write(folder.path().join("scripts/levels/plain/1.toml"), level).unwrap();
    let mods = folder.path().join("mods");
    let paths =
        ContentPaths { content: Some(folder.path().into()), mods_folder: Some(mods.clone()), ..Default::default() };
    TestApp::with_content(lang, Content::load(&paths), |cx| {
        cx.home.mods = mods;
        ScoringScreen::new(cx).unwrap()
    })
}

fn once_the_bot_is_done(app: &mut TestApp) -> &mut TestApp {
    while app.wait(Duration::from_millis(100)).text().contains('…') {
        std::thread::sleep(Duration::from_millis(5));
    }
    app
}

#[test]
fn changed_points_move_the_bots_win_rate_and_are_saved_as_a_mod() {
    let folder = TempDir::new().unwrap();
    let mut app = open(Lang::En, &folder);
    once_the_bot_is_done(app.press("<Right><Right>"))
        .shows("0 → ‹ 2 ›")
        .shows("A bot wins 0% → 100%, and scores 0 → 2");
    app.press("<Esc>").shows("Not saved yet").press("<Enter>");
    let rules = app.app.cx.content.rulebook.rules("plain").unwrap();
    assert_eq!(rules[rules.find("three").unwrap()].points[0], Points::Fixed(2));
    open(Lang::Fr, &folder).shows("0 → ‹ 2 ›").press("<Enter>").shows("‹ 0 ›");
}

#[test]
fn a_formula_is_shown_and_scaled() {
    let folder = TempDir::new().unwrap();
    let mut app = open_with("line = 3, points = function(match) return match.size * 4 end", Lang::En, &folder);
    app.shows("‹ size × 4 ›");
    once_the_bot_is_done(app.press("<Right><Right>")).shows("× 1.5").shows("scores 12 → 18");
    app.press("<Up><Enter>");
    assert!(fs::read_to_string(folder.path().join("mods/scoring_plain.lua")).unwrap().contains("{ times = 1.5 }"));
}

#[test]
fn a_file_that_was_edited_by_hand_is_left_alone() {
    let folder = TempDir::new().unwrap();
    open(Lang::En, &folder).press("<Right><Up><Enter>").shows("Saved as scoring_plain.lua");
    let file = folder.path().join("mods/scoring_plain.lua");
    let edited = fs::read_to_string(&file).unwrap().replace("= 1,", "= 7, -- lucky");
    fs::write(&file, &edited).unwrap();
    open(Lang::En, &folder).press("<Right><Up><Enter>").shows("7 → ‹ 8 ›").shows("Saved as scoring_plain_2.lua");
    assert_eq!(fs::read_to_string(file).unwrap(), edited);
}

#[test]
fn so_is_one_that_is_edited_while_the_screen_is_open() {
    let folder = TempDir::new().unwrap();
    let mut app = open(Lang::En, &folder);
    let file = folder.path().join("mods/scoring_plain.lua");
    fs::create_dir_all(folder.path().join("mods")).unwrap();
    fs::write(&file, "-- mine").unwrap();
    app.press("<Right><Up><Enter>").shows("Saved as scoring_plain_2.lua");
    assert_eq!(fs::read_to_string(file).unwrap(), "-- mine");
}

#[test]
fn random_input_causes_no_panic() {
    let folder = TempDir::new().unwrap();
    TestApp::monkey(300, || open(Lang::Fr, &folder));
}
