//! The title screen and the front pages of the built-in games.

use super::*;
use crate::ui::menus::Entrance;

fn title(lang: Lang) -> TestApp {
    TestApp::new(lang, |cx| {
        cx.settings.speed = Speed::Off;
        MainMenu::new(cx)
    })
}

/// The numbered entries in sight.
fn entries(app: &mut TestApp) -> Vec<String> {
    let screen = app.text();
    let rows = screen.lines().map(|row| row.trim_start_matches([' ', '>']));
    rows.filter(|row| row.starts_with(char::is_numeric)).map(String::from).collect()
}

/// Gives up the level whose contract is in sight.
fn lose_a_life(app: &mut TestApp) {
    app.press("<Enter><Esc><Down><Enter><Wait>");
}

#[test]
fn the_specifications_games_lead_the_title_screen() {
    let mut app = title(Lang::En);
    let screen = app.text();
    let cards = screen.lines().find(|row| row.contains("Thesaurus")).unwrap();
    let words: Vec<_> = cards.split_whitespace().collect();
    assert_eq!(words.join(" "), "1 FarmHeroes 2 ECE Heroes 3 Thesaurus 4 Garden 5 Seasons");
    assert!(!screen.contains("Workshop"));
    app.click_on("More games").shows("> 1  ECE Heroes, extended").shows("FarmHeroes, variations");
}

#[test]
fn ece_heroes_opens_on_its_four_entries_with_or_without_its_extensions() {
    let english = ["1  Read the rules", "2  New game", "3  Resume a game", "4  Quit"];
    let french = ["1  Lire les règles", "2  Nouvelle partie", "3  Reprendre une partie", "4  Quitter"];
    for (lang, four) in [(Lang::En, english), (Lang::Fr, french)] {
        let mut app = title(lang);
        assert_eq!(entries(app.press("2").shows("[ECE Heroes]")), four);
        assert_eq!(entries(app.press("<Right>").shows(" ECE Heroes  [ECE Heroes")), four);
        app.press("4").shows("Thesaurus");
    }
}

#[test]
fn each_game_shows_its_own_rules() {
    let mut app = title(Lang::En);
    app.press("11").shows("FarmHeroes: rules").press("<Esc><Esc>");
    app.press("21").shows("ECE Heroes: rules").press("<Esc><Right>1").shows("ECE Heroes, extended: rules");
    app.press("<Esc><Esc>3?").shows("Thesaurus: rules").press("<Esc><Esc>");
    app.press("<Right>?").shows("Garden: rules");
}

#[test]
fn a_second_player_types_over_the_last_name_and_each_resumes_their_own_game() {
    let mut app = title(Lang::En);
    app.press("22Zoé<Enter>");
    lose_a_life(&mut app);
    let lives = |app: &mut TestApp| {
        let screen = app.resize(160, 50).text();
        screen.lines().find(|line| line.contains("Lives"))?.chars().rfind(char::is_ascii_digit)
    };
    assert_eq!(lives(app.click_on("Save and quit").press("2").shows("Zoé").press("Max<Enter>")), Some('3'));
    app.click_on("Save and quit").press("3Léa<Enter>").shows("No game is saved under the name Léa.");
    assert_eq!(lives(app.press("<C-u>zoé<Enter>")), Some('2'));
    app.click_on("Save and quit");
    app.press("2<Enter>").shows("Zoé is at level 1 of ECE Heroes");
    let mut names: Vec<_> = all_saves(&app.app.cx.home.saves).iter().map(|save| save.name.to_string()).collect();
    names.sort();
    assert_eq!(names, ["Max", "Zoé"]);
}

#[test]
fn a_lost_game_of_ece_heroes_is_not_resumed() {
    let mut app = title(Lang::En);
    app.press("22Zoé<Enter>");
    for _ in 0..3 {
        lose_a_life(&mut app);
    }
    app.shows("Defeat").press("<Esc>3").shows("Nobody has a game to resume.");
    app.press("Zoé<Enter>").shows("Zoé has no game of ECE Heroes to resume.");
}

#[test]
fn a_lost_game_of_farmheroes_is_not_resumed_and_the_next_starts_at_the_level_reached() {
    let mut app = title(Lang::En);
    win("Zoé", "farmheroes", &[1; 7], &app.app.cx);
    app.press("13").shows("level 8 of 8").press("<Enter>");
    for _ in 0..5 {
        lose_a_life(&mut app);
    }
    app.shows("Defeat").press("<Esc>");
    // Looking at the question does not bring the game back.
    app.press("2<Enter>").shows("> Start at level 8").press("<Esc>");
    app.press("3").shows("Nobody has a game to resume.").press("Zoé<Enter>").shows("The last game of Zoé was lost.");
    app.press("<Esc>2<Enter><Enter>").shows("FarmHeroes 8/8").shows("Lives 5").click_on("Save and quit");
    app.press("3").shows("level 8 of 8");
}

#[test]
fn farmheroes_offers_capital_letters_and_gives_the_theme_back() {
    let mut app = title(Lang::En);
    app.app.cx.settings.theme = "colourblind".into();
    app.app.cx.save_settings();
    app.press("14").shows("Look: Capital letters");
    assert!(std::fs::read_to_string(&app.app.cx.home.settings).unwrap().contains("letters"));
    assert_eq!(app.press("4").app.cx.view.theme.id, "colourblind");
}

#[test]
fn the_command_line_takes_no_player_for_granted_in_a_game_that_asks() {
    let open = |campaign: &str, player: Option<&str>| {
        let mut app = title(Lang::En);
        let cx = &mut app.app.cx;
        win("Zoé", campaign, &[1], cx);
        let list = cx.campaigns().into_iter().find(|list| list.id == campaign).unwrap();
        let entrance = Entrance { player: player.map(|name| Name::new(name).unwrap()), request: Default::default() };
        let screen = entrance.to(list, cx);
        app.app.open(screen);
        app
    };
    open("eceheroes_extended", None).shows("[ECE Heroes, extended]").shows("Resume a game");
    open("eceheroes", Some("Zoé")).shows("ECE Heroes 2/6");
    open("garden", None).shows("Garden 2/40");
}

#[test]
fn a_rare_figure_leads_from_the_rules_to_its_lesson_and_back() {
    let lessons = [("Cross of nine", 7), ("Large square", 8), ("Line of six", 6), ("Line of seven", 11)];
    let mut app = title(Lang::En);
    app.press("2<Right>1");
    for (figure, number) in lessons {
        app.press("<Enter>").click_on(figure).shows(&format!("School {number}/16")).press("<Esc>");
    }
    app.press("<PageDown>").click_on("Lesson: School 2").shows("School 2/16");
    app.press("<Esc>").shows("ECE Heroes, extended: rules");
}

#[test]
fn random_input_breaks_no_front_page() {
    for way in ["1", "2", "21"] {
        TestApp::monkey(300, || {
            let mut app = title(Lang::Fr);
            app.press(way);
            app
        });
    }
}
