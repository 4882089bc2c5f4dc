//! What the screen makes a show of, and what it does not.

use super::*;
use crate::match3::Pos;
use crate::progress::Speed;
use crate::ui::theme::ColourRole;

/// Swapping the cursor's item to the right makes two upright lines, and the fall then lines up six apples.
const SIX_IN_A_CASCADE: &str = "rules = 'ece'\nmoves = 9\nrefill = false\ncontract = { F = 9 }\nboard = '''
MFPP..
..OS..
..SO..
PPSOPP
'''";

/// Every screen of the next five seconds.
fn film(app: &mut TestApp) -> Vec<String> {
    (0..50).map(|_| app.wait(SECOND / 10).text()).collect()
}

#[test]
fn each_rare_figure_is_named_across_the_board_in_both_languages() {
    let content = Content::built_in();
    for (stem, level) in levels("school", &content) {
        let rules = content.rulebook.rules_for(&level).unwrap();
        let taught = &rules[rules.find(&level.teaches[0]).unwrap()];
        assert_eq!(taught.is_rare(), ["6-line6", "7-cross9", "8-square4", "11-line7"].contains(&stem.as_str()));
        if !taught.is_rare() {
            continue;
        }
        for lang in [Lang::En, Lang::Fr] {
            let mut app = TestApp::new(lang, |cx| deal(&level, setup(), cx));
            app.press("<Enter>");
            for turn in &level.solution {
                let [from, to] = turn.ends();
                let key = ["<Up>", "<Left>", "<Right>", "<Down>"];
                let way = [Pos::UP, Pos::LEFT, Pos::RIGHT, Pos::DOWN].iter().position(|&step| from + step == to);
                app.press("<S-Up><S-Up><S-Left><S-Left>").press(&"s".repeat(from.row as usize));
                app.press(&"d".repeat(from.col as usize)).press(" ").press(key[way.unwrap()]);
            }
            let name = taught.name.get(lang).to_uppercase();
            assert!(film(&mut app).iter().filter(|screen| screen.contains(&name)).count() >= 7, "{stem}");
        }
    }
}

#[test]
fn a_rare_figure_leads_the_summary_even_with_no_animation() {
    let mut app = TestApp::new(Lang::En, |cx| {
        cx.settings.speed = Speed::Off;
        let level = load(SIX_IN_A_CASCADE, "potager.scoring('ece', { line3 = 500 })", cx);
        deal(&level, setup(), cx)
    });
    app.press("<Enter> d").says("in 2 waves: Line of six +6, Line of three ×2 +1000");
}

#[test]
fn a_swap_that_makes_nothing_is_no_warning() {
    let mut app = start(PUZZLE, "");
    let screen = app.press(" w").wait(SECOND).text();
    let row = screen.lines().position(|row| row.contains("makes no figure")).expect(&screen);
    let frame = app.app.draw();
    let theme = &app.app.cx.view.theme;
    assert_eq!(frame[(40, row as u16)].fg, theme.depth.reduce(theme.colour(ColourRole::Dim)));
}

#[test]
fn an_opening_that_wins_is_shown_after_its_contract() {
    let level = "rules = 'farm'\nopening = 'random'\nrows = 20\ncols = 20\nmoves = 9\ncontract = { F = 1 }";
    let mut app = open(Lang::En, level, "");
    app.wait(9 * SECOND).says("> Start").press("<Enter>").wait(4 * SECOND).says("Contract filled!");
}

/// Garden's level with that number, with its card closed.
fn start_garden(number: usize, setup: Setup, change: impl Fn(&mut Level)) -> TestApp {
    let mut app = TestApp::new(Lang::En, |cx| {
        let mut level = Level::clone(&levels("garden", &cx.content)[number - 1].1);
        change(&mut level);
        deal(&Arc::new(level), setup, cx)
    });
    app.press("<Enter>");
    app
}

/// Plays the swap whose arrow the message shows.
fn follow_the_arrow(app: &mut TestApp) -> &mut TestApp {
    let screen = app.text();
    let message = screen.lines().rev().skip(1).find(|line| !line.is_empty()).unwrap();
    let keys = [('↑', "<Up>"), ('↓', "<Down>"), ('←', "<Left>"), ('→', "<Right>")];
    let (_, key) = keys.into_iter().find(|(arrow, _)| message.contains(*arrow)).expect(&screen);
    app.press(" ").press(key)
}

#[test]
fn a_newcomer_is_shown_the_first_move_and_it_costs_no_hint() {
    let mut app = start_garden(1, setup(), |_| {});
    let moving: std::collections::BTreeSet<_> = film(&mut app).into_iter().collect();
    assert!(moving.len() > 1 && moving.iter().all(|screen| screen.contains("To line up three")));
    follow_the_arrow(app.wait(10 * SECOND)).wait(3 * SECOND).says("Moves 11").press("<Tab>").says("Hint 1/3");

    let veteran = Setup { best: vec![crate::campaign::MarkedScore::unmarked(1)], ..setup() };
    assert!(!start_garden(1, veteran, |_| {}).text().contains("To line up"));
    assert!(!start_garden(2, setup(), |_| {}).text().contains("To line up"));
}

#[test]
fn a_boss_says_what_it_will_do_shows_its_damage_and_goes_down() {
    let mut app = start_garden(8, setup(), |_| {});
    app.says("Hops away in 3");
    let mut screens = Vec::new();
    for _ in 0..18 {
        if app.press("<Tab>").text().contains("Hint") || app.press("<Tab>").text().contains("int") {
            screens.extend(film(follow_the_arrow(&mut app)));
            screens.push(app.press("<Left><Right>").text());
        }
        if screens.iter().any(|screen| screen.contains("Beaten!")) {
            break;
        }
    }
    let is_seen = |words: &str| screens.iter().any(|screen| screen.contains(words));
    assert_eq!(["Rabbit, after your next move: hops away", "Beaten!", "Dust"].map(is_seen), [true, true, false]);
    assert!((1..10).any(|damage| is_seen(&format!(" -{damage} "))));
}
