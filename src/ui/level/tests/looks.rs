use super::*;
use crate::ui::theme::Depth;

const FIELD: &str =
    "name = 'Field'\nrules = 'extended'\nwithout = 'line3'\nrows = 25\ncols = 45\nmoves = 40\nseconds = 240
contract = { F = 300, O = 200, S = 100 }\nbonuses = { bomb = 1, rocket_h = 1, rocket_v = 1, joker = 1 }";

const ODD_SCRIPT: &str = r##"
potager.special { id = "orb", mark = "$", name = "Orb", about = "It glows.", emoji = "🔮" }
potager.tile { id = "moss", mark = "m", layers = 2, colour = "#40a060" }
potager.tile { id = "rock", mark = "r", layers = 3, blocks = true, emoji = "🪨" }
"##;

const ODD_LEVEL: &str = r#"
rules = "ece"
moves = 5
board = """
S*        P[moss:2] .[rock:3]
_$        O         #
F[moss:1] .         M*[moss:2]
"""
contract = { F = 9, score = 100, tiles = { moss = "all" } }
"#;

#[test]
fn every_view_fits_a_small_terminal_in_both_languages() {
    for (lang, name) in [(Lang::En, "en"), (Lang::Fr, "fr")] {
        let (mut small, mut large) = (open(lang, PUZZLE, ""), open(lang, FIELD, ""));
        let views = [
            small.text(),
            small.press("<Enter> ").text(),
            small.press("s").wait(SECOND / 5).text(),
            small.press("xj").text(),
            small.press("<Esc><Esc>").text(),
            small.press("?").text(),
            large.text(),
            large.press("<Enter>").text(),
            large.press("<S-Right><S-Right><S-Right><S-Right><S-Down><S-Down>v").text(),
        ];
        let views = views.join(&format!("{}\n", "=".repeat(80)));
        assert!(!views.contains('…'), "{views}");
        insta::assert_snapshot!(name, views);
    }
}

#[test]
fn specials_and_tiles_are_told_without_colour_at_every_size() {
    let mut app = start(ODD_LEVEL, ODD_SCRIPT);
    app.app.cx.theme = app.app.cx.themes.for_terminal("letters", Depth::None, false);
    let large = app.press("q").says("Orb It glows.").text();
    let wide = ODD_LEVEL
        .replace("]\n_$", &format!("]{0}\n_$", " #".repeat(22)))
        .replace("#\nF", &format!("#{}\nF", " #".repeat(22)));
    let mut app = start(&wide.replace("]\n\"\"\"", &format!("]{}\n\"\"\"", " #".repeat(22))), ODD_SCRIPT);
    insta::assert_snapshot!(large + &app.text());
}

#[test]
fn a_preview_marks_a_blocking_tile_that_would_be_hit() {
    let level = "rules = 'ece'\nmoves = 5\ncontract = { F = 9 }\nboard = '.[rock] F F . F'";
    start(level, ODD_SCRIPT).press("dd ").says("← Line of three +3, rock").shows("×");
}

#[test]
fn cells_grow_with_the_terminal() {
    let mut app = start(PUZZLE, "");
    let rows = |app: &mut TestApp| app.text().lines().filter(|line| line.contains('▀')).count();
    assert!(rows(app.resize(160, 50)) > rows(app.resize(80, 24)));
}

#[test]
fn a_large_board_scrolls_to_each_corner_and_tells_what_is_out_of_sight() {
    let mut app = start(&FIELD.replace("25", "64").replace("45", "64"), "");
    for keys in ["<S-Up><S-Left>", "<S-Down><S-Right>"] {
        assert!(app.press(&keys.repeat(13)).text().lines().skip(3).take(19).any(|row| row.contains(']')));
    }
    app.press("h").says("← 25 out of sight").press(" ").wait(SECOND / 5).says("← 25 out of sight");
}

#[test]
fn a_monkey_cannot_break_any_theme() {
    for (theme, depth) in [("emoji", Depth::Full), ("emoji", Depth::Basic), ("monochrome", Depth::None)] {
        TestApp::monkey(500, || {
            let mut app = start(&ODD_LEVEL.replace("moves = 5", "moves = 999"), ODD_SCRIPT);
            app.app.cx.theme = app.app.cx.themes.for_terminal(theme, depth, true);
            app
        });
    }
}

#[test]
fn every_built_in_level_is_told_in_full_in_both_languages() {
    let content = Content::built_in();
    for file in content.campaigns.iter().flat_map(|campaign| &campaign.levels) {
        let AnyLevel::Match3(level) = &file.level else { continue };
        for lang in [Lang::En, Lang::Fr] {
            let mut app = TestApp::new(lang, |cx| {
                cx.settings.speed = crate::progress::Speed::Off;
                LevelScreen::new(level, Setup { best: Some(1234), ..setup() }, cx).unwrap()
            });
            // The best score is the contract's last line.
            let views = app.resize(80, 23).shows("1234").text() + &app.press("<Enter>").text();
            assert!(!views.contains('…'), "{views}");
        }
    }
}
