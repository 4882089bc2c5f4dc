use std::rc::Rc;

use super::*;
use crate::base::Lang;
use crate::content::Content;
use crate::ui::test_app::TestApp;

fn open(lang: Lang, script: &str) -> TestApp {
    TestApp::new(lang, |cx| {
        cx.content = Rc::new(Content::with_mods(&[("mod.lua", script)]));
        assert_eq!(cx.content.problems, []);
        RulesScreen::all(cx)
    })
}

/// A ruleset's whole page, with nothing scrolled out of sight.
fn whole(id: &str, app: &TestApp) -> String {
    let cx = &app.app.cx;
    let rules = cx.content.rulebook.rules(id).unwrap();
    let level = Level::sandbox(match3::Layout::random(1, 1), Level::default_kinds(), &rules);
    RulesPage::write(&Arc::new(level), None, cx)
        .lay_out(74)
        .lines
        .iter()
        .map(|line| format!("{}\n", line.to_string().trim_end()))
        .collect()
}

#[test]
fn the_pages_read_well_in_both_languages() {
    for (lang, name) in [(Lang::En, "en"), (Lang::Fr, "fr")] {
        let app = open(lang, "");
        let pages = whole("farm", &app) + &whole("extended", &app);
        assert!(!pages.contains('…'), "{pages}");
        insta::assert_snapshot!(name, pages);
    }
}

#[test]
fn a_mods_figure_is_pictured_with_what_it_clears_and_todays_points() {
    let script = r#"
potager.figure { id = "hook", name = "Hook", shape = "x y\nX .", effect = function(board, match)
  board:clear(board:cell(match.row, match.col + 2))
end }
potager.scoring("farm", { line4 = 10, hook = function(match) return 7 * match.size end })"#;
    let page = whole("farm", &open(Lang::En, script));
    for line in ["S F ·               Hook  21 points in this example", "S · ×", "10 points"] {
        assert!(page.contains(line), "no {line:?} in\n{page}");
    }
}

#[test]
fn a_script_that_fails_is_still_listed() {
    let page =
        whole("farm", &open(Lang::En, "potager.figure { id = 'bad', line = 2, points = function() error() end }"));
    assert!(page.contains("bad  points vary"), "{page}");
}

#[test]
fn the_maze_has_the_last_page() {
    open(Lang::En, "").shows("Figures").press("<Left>").shows("Thesaurus: rules");
}

#[test]
fn a_monkey_cannot_break_the_rules() {
    TestApp::monkey(600, || open(Lang::Fr, ""));
}

#[test]
fn a_special_is_shown_as_the_board_shows_it() {
    let mut app = open(Lang::En, "");
    let cx = &mut app.app.cx;
    cx.view.theme = cx.themes.for_terminal("fruit", cx.view.theme.depth, false);
    app.resize(80, 30).click_on("Garden");
    let text = (0..60).map(|_| app.press("<Down>").text()).collect::<String>();
    assert!(text.lines().any(|line| line.contains("Furrow") && line.contains(['▀', '▄'])), "{text}");
}
