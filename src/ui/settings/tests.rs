use insta::assert_snapshot;

use super::ROWS;
use super::SettingsScreen;
use crate::base::Lang;
use crate::progress::SettingsFile;
use crate::ui::capabilities::Capabilities;
use crate::ui::pixels::Protocol;
use crate::ui::test_app::TestApp;

fn settings(lang: Lang) -> TestApp {
    TestApp::new(lang, SettingsScreen::new)
}

fn keys(lang: Lang) -> TestApp {
    let mut app = settings(lang);
    app.press("<End><Enter>");
    app
}

#[test]
fn both_screens_fit_in_both_languages() {
    assert_snapshot!("settings", [Lang::En, Lang::Fr].map(|lang| settings(lang).text()).concat());
    assert_snapshot!("keys", [Lang::En, Lang::Fr].map(|lang| keys(lang).text()).concat());
    for lang in [Lang::En, Lang::Fr] {
        let mut app = keys(lang);
        for _ in 0..4 {
            let screen = app.resize(60, 20).press("<PageDown>").text();
            assert!(!screen.contains('…'), "{screen}");
        }
    }
}

#[test]
fn every_setting_changes_both_ways_and_is_stored() {
    let mut app = settings(Lang::En);
    app.app.cx.settings.theme = app.app.cx.view.theme.id.clone();
    app.app.cx.save_settings();
    let before = app.app.cx.settings.clone();
    for _ in ROWS {
        let changed = app.press("<Right>").app.cx.settings.clone();
        assert_ne!(changed, before);
        assert_eq!(SettingsFile::open(&app.app.cx.home.settings).0.stored, changed);
        assert_eq!(app.press("<Left><Down>").app.cx.settings, before);
    }
}

#[test]
fn the_preview_shows_the_chosen_blocks_beside_real_pictures_and_in_a_theme_of_letters() {
    let mut app = settings(Lang::En);
    let kitty =
        Capabilities { pictures: Some(Protocol::Kitty), protocols: vec![Protocol::Kitty], ..Default::default() };
    app.app.cx.set_capabilities(kitty);
    app.press("<Down><Down><Down>");
    for (name, expected) in [("Octants", [true, false]), ("Sextants", [false, true]), ("Half blocks", [false, false])] {
        let screen = app.press("<Right>").shows(name).text();
        assert!(screen.contains(['▀', '▄', '▌', '▐']), "{screen}");
        let runs = ['\u{1cd00}'..='\u{1cde5}', '\u{1fb00}'..='\u{1fb3b}'];
        assert_eq!(runs.map(|run| screen.chars().any(|symbol| run.contains(&symbol))), expected, "{screen}");
    }
}

#[test]
fn pictures_that_cannot_arrive_are_not_drawn_and_the_screen_says_so() {
    let mut app = settings(Lang::En);
    app.app.cx.set_capabilities(Capabilities { protocols: vec![Protocol::Sixel], ..Default::default() });
    app.press("<Down><Down><Left>").shows("Kitty (not here)").shows("cannot reach");
    assert_eq!(app.app.cx.view.surface.protocol, None);
    app.press("<Left>").shows("‹ Sixel ›");
    assert_eq!(app.app.cx.view.surface.protocol, Some(Protocol::Sixel));
}

#[test]
fn a_key_that_is_bound_works_at_once_is_shown_in_hints_and_is_stored() {
    let mut app = keys(Lang::En);
    app.click_on("Back or pause").shows("Press a key").press("X").shows("x back");
    assert!(std::fs::read_to_string(&app.app.cx.home.settings).unwrap().contains("[bindings]\nback = [\"x\"]\n"));
    app.press("<Esc>").shows("Back or pause").press("<Right><Esc>").shows("x / Esc");
    app.press("<Left>").shows("Esc back").press("<Esc>").shows("Language");
}

#[test]
fn a_key_is_taken_from_another_action_unless_it_is_that_one_s_last() {
    let mut app = keys(Lang::En);
    app.click_on("Hint").press("w").shows("w is no longer assigned to “Up”").shows("↑ / z / 8");
    app.click_on("Hint").press("?").shows("? is the only key for “Rules”");
    app.press("<End><Enter><Home>").shows("↑ / w / z / 8");
}

#[test]
fn the_mute_key_switches_sound_except_while_it_is_being_bound() {
    let mut app = keys(Lang::En);
    assert!(!app.press("0").shows("Sound is off").app.cx.settings.sound);
    assert!(!app.click_on("Hint").press("0").shows("0 is no longer assigned to").app.cx.settings.sound);
}

#[test]
fn random_input_breaks_neither_screen() {
    TestApp::monkey(1000, || settings(Lang::Fr));
    TestApp::monkey(1000, || keys(Lang::Fr));
}
