use super::*;
use crate::campaign::MarkedScore;
use crate::ui::colour::Depth;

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
        let mut small = open(lang, PUZZLE, "");
        let mut large = open(lang, FIELD, "");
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
    app.app.cx.view.theme = app.app.cx.themes.for_terminal("letters", Depth::None, false);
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
    app.press("h").says("← 25 off screen").press(" ").wait(SECOND / 5).says("← 25 off screen");
}

#[test]
fn a_monkey_cannot_break_any_theme() {
    for (theme, depth) in [("emoji", Depth::Full), ("emoji", Depth::Basic), ("monochrome", Depth::None)] {
        TestApp::monkey(500, || {
            let mut app = start(&ODD_LEVEL.replace("moves = 5", "moves = 999"), ODD_SCRIPT);
            app.app.cx.view.theme = app.app.cx.themes.for_terminal(theme, depth, true);
            app
        });
    }
}

#[test]
fn every_built_in_level_is_told_in_full_in_both_languages() {
    for lang in [Lang::En, Lang::Fr] {
        let mut app = open(lang, PUZZLE, "");
        let content = Rc::clone(&app.app.cx.content);
        app.app.cx.settings.speed = crate::progress::Speed::Off;
        app.app.cx.save_settings();
        for file in content.campaigns.iter().flat_map(|campaign| &campaign.levels) {
            let AnyLevel::Match3(level) = &file.level else { continue };
            let screen = deal(level, Setup { best: vec![MarkedScore::unmarked(1234)], ..setup() }, &app.app.cx);
            app.app.open(Box::new(screen));
            app.app.isolate();
            // The best score is the contract's last line.
            let views = app.resize(80, 23).shows("1234").text() + &app.press("<Enter>").text();
            assert!(!views.contains('…'), "{views}");
        }
    }
}

/// A 9×9 level of `garden`, in the default theme.
fn start_with_fruit(level: &str, script: &str) -> TestApp {
    let mut app = start(&format!("rules = 'garden'\nmoves = 9\n{level}"), script);
    app.app.cx.view.theme = app.app.cx.themes.for_terminal("fruit", Depth::Full, false);
    app
}

/// Nine rows of nine cells, which begin with these.
fn board_with(first: &str) -> String {
    let cells: Vec<_> = first.split(' ').chain(std::iter::repeat("?")).take(81).collect();
    format!("board = \"\"\"\n{}\n\"\"\"", cells.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

#[test]
fn the_contract_shows_emoji_when_the_board_does() {
    let contract = "contract = { F = 9, O = 9, P = 9, S = 9 }";
    start_with_fruit(&format!("{contract}\nrows = 9\ncols = 9"), "").shows("🍓 Strawberry");
    start_with_fruit(&format!("{contract}\nrows = 25\ncols = 45"), "").resize(120, 40).shows("F Strawberry");
}

#[test]
fn among_emoji_a_boss_is_one_picture_and_a_lone_special_has_no_marks() {
    let script = "potager.tile { id = 'ogre', blocks = true, hit_by = {}, emoji = '👹', sprite = 'x\\n\\n3' }
        potager.special { id = 'orb', mark = '$', emoji = '🔮' }";
    let level = format!("contract.F = 9\n{}", board_with(".[ogre:1] .[ogre:2] _$"));
    let text = start_with_fruit(&level, script).shows("🔮").text();
    assert!(!text.contains(['👹', '$']), "{text}");
}

#[test]
fn a_gauge_is_set_apart_from_the_contract() {
    let script = "potager.counter { id = 'anger', name = 'Anger', goal = function() return 3 end }";
    let text = start(PUZZLE, script).text();
    let places = ["Contract", "Onion", "Gauges", "Anger"].map(|word| text.find(word).expect(&text));
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn in_half_blocks_a_belt_shows_its_way() {
    let script = "potager.tile { id = 'rail', mark = '$', hit_by = {}, sprite = 'x' }";
    start_with_fruit(&format!("contract.F = 9\n{}", board_with("?[rail]")), script).resize(120, 40).shows("$$");
}

#[test]
fn a_level_with_no_limit_but_time_has_a_large_clock() {
    start("rules = 'garden'\nmoves = false\nseconds = 60\nrows = 8\ncols = 8\ncontract.F = 9", "")
        .shows(" █   ▄  █ █  █ █");
}

#[test]
fn a_winning_swap_does_not_show_the_moves_that_its_finale_leaves() {
    let level = "rules = 'ece'\nwith = 'finale:spare_moves'\nmoves = 9\ncontract.F = 3\nboard = \"SPO\\nOFM\\nFSF\"";
    let text = start(level, "").press(" <Down>").text();
    assert_eq!(text.matches("█▀█").count(), 2, "no large 8 in\n{text}");
}

#[test]
fn a_wave_with_nothing_to_name_has_no_line() {
    let app = start(PUZZLE, "");
    let wave = crate::match3::EventKind::Wave(Box::default(), Default::default());
    let cx = &app.app.cx;
    assert_eq!(crate::ui::level::words::step(&wave, &cx.content.rulebook.definitions(), &cx.view), None);
}
