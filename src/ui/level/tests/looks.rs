use ratatui::layout::Position;

use super::*;
use crate::campaign::MarkedScore;
use crate::ui::colour::Depth;
use crate::ui::input::{Button, Input, Mouse};
use crate::ui::pixels::{Blocks, Protocol};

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
fn one_window_gives_one_style_whatever_the_board() {
    let has_emoji = |blocks, (width, height), (rows, cols)| {
        let mut app = start_with_fruit(&format!("contract.F = 9\nrows = {rows}\ncols = {cols}"), "");
        app.app.cx.view.surface.blocks = blocks;
        app.resize(width, height).text().contains('🍏')
    };
    for board in [(5, 5), (9, 9), (8, 13), (25, 45)] {
        assert!(has_emoji(Blocks::Halves, (80, 24), board), "{board:?}");
        assert!(!has_emoji(Blocks::Halves, (120, 30), board), "{board:?}");
        assert!(!has_emoji(Blocks::Sextants, (80, 24), board), "{board:?}");
    }
}

#[test]
fn a_large_board_scrolls_to_each_corner_and_tells_what_is_out_of_sight() {
    let mut app = start(&FIELD.replace("25", "64").replace("45", "64"), "");
    for (keys, row) in [("<S-Up><S-Left>", 0), ("<S-Down><S-Right>", 21)] {
        assert!(app.press(&keys.repeat(13)).text().lines().nth(row).unwrap()[..54].contains(']'));
    }
    app.press("h").says("← 37 off screen").press(" ").wait(SECOND / 5).says("← 37 off screen");
}

#[test]
fn the_zoom_key_shows_the_whole_of_a_large_board_and_then_its_fruit_again() {
    let mut app = start_with_fruit("contract.F = 9\nrows = 25\ncols = 45", "");
    let emoji = |app: &mut TestApp| app.text().matches(['🍓', '🍏', '🌞', '🍊', '🧅']).count();
    assert!(emoji(app.resize(120, 30).shows("+ zoom")) <= 1);
    assert!(emoji(app.press("+")) >= 25 * 45);
    assert!(emoji(app.press("=")) <= 1);
    assert!(!start(PUZZLE, "").text().contains("zoom"));
}

#[test]
fn a_click_on_the_small_map_goes_to_that_part_of_the_board() {
    let corner = format!("{}{}S*", format!("{}\n", "? ".repeat(45)).repeat(24), "? ".repeat(44));
    let mut app = start(&format!("rules = 'extended'\nmoves = 9\ncontract.F = 9\nboard = '''\n{corner}'''"), "");
    let screen = app.text();
    let is_in_the_map = |line: &str| line.chars().skip(55).any(|symbol| "▀▄".contains(symbol));
    let (y, line) = screen.lines().enumerate().filter(|(_, line)| is_in_the_map(line)).last().unwrap();
    let at = Position::new(line.chars().count() as u16 - 1, y as u16);
    assert!(!screen.contains("S*"), "{screen}");
    app.input(Input::Mouse(Mouse::Down(Button::Left), at)).shows("S*");
}

#[test]
fn empty_margins_are_cropped_and_the_cursor_keeps_out_of_them() {
    let holes = format!("{}\n", "#".repeat(45)).repeat(11);
    let rows: String = ["SPO", "OFM", "FSF"].map(|row| format!("{0}{row}{0}\n", "#".repeat(21))).concat();
    let level = format!("rules = 'ece'\nmoves = 9\ncontract.F = 9\nboard = '''\n{holes}{rows}{holes}'''");
    start(&level, "").says("O │ F │ M").press("<S-Up><S-Left>").says("│ S │ P O");
}

#[test]
fn a_tile_under_an_item_is_never_written_as_a_letter() {
    let script = "potager.tile { id = 'moss', mark = 'm' } potager.tile { id = 'sand', mark = 'a' }";
    let row = "S[moss] F[moss] S[sand] F[sand] ".repeat(6);
    let screen = start(&format!("rules = 'ece'\nmoves = 9\ncontract.F = 9\nboard = '{row}'"), script).text();
    let line: Vec<char> = screen.lines().find(|line| line.matches('F').count() == 12).expect(&screen).chars().collect();
    assert!(!line[..48].iter().any(|symbol| symbol.is_lowercase()), "{screen}");
    let after: Vec<_> = line.windows(2).filter(|pair| pair[0] == 'F').map(|pair| pair[1]).collect();
    assert!(after[0] != after[1] && !after[..2].contains(&' '), "{screen}");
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
fn a_monkey_cannot_break_a_board_of_sprites() {
    let boards = [ODD_LEVEL.replace("moves = 5", "moves = 999"), FIELD.replace("seconds = 240", "")];
    for (blocks, protocol) in
        [(Blocks::Halves, None), (Blocks::Sextants, None), (Blocks::Halves, Some(Protocol::Kitty))]
    {
        for board in &boards {
            TestApp::monkey(200, || {
                let mut app = start(board, ODD_SCRIPT);
                let view = &mut app.app.cx.view;
                view.theme = app.app.cx.themes.for_terminal("fruit", Depth::Full, false);
                view.surface.blocks = blocks;
                view.surface.protocol = protocol;
                app
            });
        }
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
fn the_card_the_contract_and_the_joker_show_what_the_board_does() {
    let level =
        "rules = 'extended'\nmoves = 9\nrows = 9\ncols = 9\nbonuses.joker = 1\ncontract = { F = 9, fired.square2 = 1 }";
    for (blocks, has_emoji) in [(Blocks::Halves, true), (Blocks::Octants, false)] {
        let mut app = open(Lang::En, level, "");
        app.app.cx.view.theme = app.app.cx.themes.for_terminal("fruit", Depth::Full, false);
        app.app.cx.view.surface.blocks = blocks;
        for screen in
            [app.shows("Strawberry 9").text(), app.press("<Enter>").text(), app.press("j").shows("Joker:").text()]
        {
            assert_eq!(screen.contains("🍓 Strawberry"), has_emoji, "{screen}");
            assert_eq!(screen.contains(['🍏', '■']), has_emoji, "{screen}");
        }
    }
}

#[test]
fn the_card_says_the_tip_and_the_panel_does_not_repeat_it() {
    let level = PUZZLE.replace("refill = false", "with = 'finale:spare_moves'");
    let mut app = open(Lang::En, &level, "");
    let card = app.resize(160, 50).text();
    assert!(card.matches("A line to make.").count() == 1 && !card.contains("Finale"), "{card}");
    assert!(!app.press("<Enter>").text().contains("A line to make."));

    let with_moss = |board: &str| format!("rules = 'ece'\nwith = 'moss'\nmoves = 9\ncontract.F = 9\nboard = '{board}'");
    let script = "potager.tile { id = 'moss', name = 'Moss', rules = {} }";
    open(Lang::En, &with_moss("F S F F"), script).says("here: Moss");
    assert!(!open(Lang::En, &with_moss("F[moss] S F F"), script).text().contains("here: Moss"));
}

#[test]
fn among_emoji_a_lone_special_has_no_marks() {
    let script = "potager.special { id = 'orb', mark = '$', emoji = '🔮' }";
    let text = start_with_fruit(&format!("contract.F = 9\n{}", board_with("_$")), script).shows("🔮").text();
    assert!(!text.contains('$'), "{text}");
}

#[test]
fn a_gauge_is_set_apart_from_the_contract() {
    let script = "potager.counter { id = 'anger', name = 'Anger', goal = function() return 3 end }";
    let text = start(PUZZLE, script).text();
    let places = ["Contract", "Onion", "Gauges", "Anger"].map(|word| text.find(word).expect(&text));
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn a_belt_shows_its_way_over_its_item() {
    let script = "potager.tile { id = 'rail', mark = '↓', hit_by = {}, sprite = 'x' }";
    let mut app = start_with_fruit(&format!("contract.F = 9\n{}", board_with("?[rail]")), script);
    for (width, height) in [(80, 24), (120, 40)] {
        assert!(app.resize(width, height).text().lines().take(10).any(|line| line.contains('↓')));
    }
}

#[test]
fn what_runs_out_is_in_large_digits_among_sprites() {
    for (limit, name) in [("moves = 9", "Moves 9"), ("moves = false\nseconds = 60", "Time 1:00")] {
        let mut app = start(&format!("rules = 'garden'\n{limit}\nrows = 8\ncols = 8\ncontract.F = 9"), "");
        app.resize(120, 40).says(name);
        app.app.cx.view.theme = app.app.cx.themes.for_terminal("fruit", Depth::Full, false);
        let (word, number) = name.split_once(' ').unwrap();
        assert!(!app.shows(word).text().lines().any(|line| line.contains(word) && line.contains(number)));
    }
}

#[test]
fn a_winning_swap_does_not_show_the_moves_that_its_finale_leaves() {
    let level = "rules = 'ece'\nwith = 'finale:spare_moves'\nmoves = 9\ncontract.F = 3\nboard = \"SPO\\nOFM\\nFSF\"";
    start(level, "").press(" <Down>").says("Moves 8");
}

#[test]
fn a_wave_with_nothing_to_name_has_no_line() {
    let app = start(PUZZLE, "");
    let wave = crate::match3::EventKind::Wave(Box::default(), Default::default());
    let cx = &app.app.cx;
    assert_eq!(crate::ui::level::words::step(&wave, &cx.content.rulebook.definitions(), &cx.view), None);
}
