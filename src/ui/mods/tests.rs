use std::fs;

use tempfile::TempDir;

use super::*;
use crate::base::Lang;
use crate::content::ContentPaths;
use crate::progress::SettingsFile;
use crate::ui::test_app::TestApp;

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("orchard/levels/trees")).unwrap();
    for (name, text) in [
        ("orchard/init.lua", "potager.figure { id = 'line4', line = 4 } potager.special { id = 'pip' }"),
        ("orchard/rules.lua", "potager.change('ece', { lives = 5 })"),
        ("orchard/levels/trees/1.toml", "rules = 'ece'\nrows = 5\ncols = 5\nmoves = 9\ncontract = { P = 9 }"),
        ("slip.lua", "potager.figure { id = 'slip', lin = 3 }"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn open(lang: Lang, folder: &TempDir) -> TestApp {
    let paths = ContentPaths { mods_folder: Some(folder.path().into()), ..ContentPaths::default() };
    TestApp::with_content(lang, Content::load(&paths), ModsScreen::new)
}

#[test]
fn it_says_what_loaded_and_what_broke_in_both_languages() {
    for (lang, code) in [(Lang::En, "en"), (Lang::Fr, "fr")] {
        let folder = folder();
        let mut app = open(lang, &folder);
        let pictures = [app.text(), app.press("<Up>").text()].join("\n");
        // The folder's name, and so the padding after it, differ from one machine to the next.
        let place = folder.path().to_str().unwrap();
        let steady = |line: &str| line.split_once(place).map_or(line.into(), |(before, _)| format!("{before}MODS"));
        insta::assert_snapshot!(code, pictures.lines().map(steady).collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn it_lists_no_campaign_that_only_old_saves_can_play() {
    let folder = TempDir::new().unwrap();
    let mut app = open(Lang::En, &folder);
    assert!(!app.shows("Campaigns: ").shows("Thesaurus").text().contains("older"));
}

#[test]
fn a_name_with_a_comma_does_not_read_as_two() {
    let folder = TempDir::new().unwrap();
    open(Lang::En, &folder).shows("ECE Heroes, extended;");
}

#[test]
fn a_switch_counts_at_once_and_is_kept() {
    let folder = folder();
    let mut app = open(Lang::En, &folder);
    app.press("<Up> ").shows("[ ] orchard");
    let cx = &app.app.cx;
    assert!(cx.content.campaign("trees").is_err());
    assert_eq!(SettingsFile::open(&cx.home.settings).0.stored.disabled_mods, ["orchard".to_owned()].into());
    app.click_on("orchard").shows("[x] orchard").shows("Campaigns: trees");
}

#[test]
fn a_packages_settings_reach_its_scripts_and_are_kept() {
    let folder = TempDir::new().unwrap();
    let manifest = "id = 'tools'\nversion = '1.2.0'\nname = 'Tools'\n[settings]
        hoes = { default = 2, min = 0, max = 3, name = 'Hoes' }
        rain = { default = false }
        soil = { default = 'clay', choices = ['clay', 'sand'] }";
    let script = "local s = potager.setting
        potager.special { id = 'pip', name = s 'hoes' .. tostring(s 'rain') .. s 'soil' }";
    fs::create_dir(folder.path().join("tools")).unwrap();
    fs::write(folder.path().join("tools/mod.toml"), manifest).unwrap();
    fs::write(folder.path().join("tools/init.lua"), script).unwrap();
    let mut app = open(Lang::En, &folder);
    app.shows("[x] Tools 1.2.0").press("<Down><Right><Right>").shows("‹ 3 ›").press("<Down><Enter><Down><Left>");
    let cx = &app.app.cx;
    assert!(cx.content.rulebook.definitions().all().any(|(_, rule)| rule.name.get(Lang::En) == "3truesand"));
    assert_eq!(SettingsFile::open(&cx.home.settings).0.stored.mod_settings, cx.content.paths.settings);
}

#[test]
fn a_mod_translates_the_screens_and_the_games_names() {
    let words = "[mods]\nloaded = 'geladen\u{202e}'\n[texts]\n'FarmHeroes' = 'Bauernhof'";
    let content = Content::with_mods(&[("deutsch/lang/de.toml", words)]);
    assert_eq!(content.rulebook.rules("farm").unwrap().ruleset.name.get("de".parse().unwrap()), "Bauernhof");
    let app = TestApp::with_content("de-AT".parse().unwrap(), content, |cx| crate::ui::MainMenu::new(cx));
    assert_eq!([t!(app.app.cx, "mods.loaded"), t!(app.app.cx, "mods.off")], ["geladen\u{fffd}", "off"]);
}

#[test]
fn a_mod_that_is_mended_shows_as_loaded() {
    let folder = folder();
    let mut app = open(Lang::En, &folder);
    fs::write(folder.path().join("slip.lua"), "potager.figure { id = 'slip', line = 9 }").unwrap();
    app.shows("1 error").wait(Duration::from_secs(1)).shows("Adds: slip");
}

#[test]
fn random_input_causes_no_panic() {
    let folder = folder();
    TestApp::monkey(2000, || open(Lang::Fr, &folder));
}
