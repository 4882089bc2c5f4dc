//! Whole games, played on a pseudo-terminal.

use crate::support::{DOWN, ENTER, ESC, Pty, Sandbox};

#[test]
fn a_new_game_is_played_from_the_menu_to_victory() {
    let home = Sandbox::with_plot();
    let mut pty = home.play(&[]);
    pty.click_on("More games")
        .wait_for("Choose a game")
        .click_on("Plot")
        .click_on("New game")
        .wait_for("Type your name")
        .send("Zoé")
        .send(ENTER);
    pty.begin().make_the_line().wait_for_result("Level won").send(ENTER);
    pty.wait_for("Reaping").begin().make_the_line().wait_for_result("Victory! You have finished Plot.").send(ENTER);
    pty.click_on("Quit").wait_for("Choose a game").send(ESC).click_on("Settings and tools").click_on("Best scores");
    pty.wait_for("The record for each level").wait_for("Zoé").send(ESC).wait_for("Workshop").send(ESC);
    assert_eq!(pty.wait_for("More games").send("8").wait_for_exit(), 0);
    assert!(pty.is_restored());

    let replays = home.files("replays", ".json");
    assert_eq!(replays.len(), 2);
    for replay in replays {
        assert_eq!(home.verify(&replay).0, 0);
    }
}

#[test]
fn running_out_of_moves_costs_a_life_and_running_out_of_lives_the_game() {
    let home = Sandbox::with_plot();
    let mut pty = home.start_plot();
    pty.make_the_line().wait_for_result("Level won").send(ENTER);
    for left in ["2 lives left", "1 life left"] {
        pty.begin().waste_a_move().waste_a_move().wait_for_result("Out of moves").wait_for(left).send(ENTER);
    }
    pty.begin().waste_a_move().waste_a_move().wait_for_result("Defeat").click_on("Play again").wait_for("Sowing");
}

#[test]
fn running_out_of_time_costs_a_life() {
    let home = Sandbox::with_plot();
    // A wide board keeps the panel clear of the dialog.
    home.write("mods/plot/levels/plot/1.toml", format!("seconds = 1\nboard = 'FFSF{}'", ".".repeat(22)));
    let mut pty = Pty::start(&home.command(&["play", "plot", "--player", "Zoé", "--theme", "letters"]), 160, 24);
    pty.wait_for("Start").send(ENTER).wait_for("Out of time").wait_for("2 lives left");
    let words = pty.text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(["Time 0:00", "Lives 2", "Score 0"].iter().all(|stat| words.contains(stat)), "{words}");
    assert_eq!(home.saved_plot()["run"]["lives"], 2);
    let (_, said) = home.verify(&home.files("replays", ".json")[0]);
    assert!(said.contains("out of time"), "{said}");
}

#[test]
fn restarting_costs_a_life() {
    let home = Sandbox::with_plot();
    home.start_plot().send(ESC).click_on("Restart").wait_for("Start");
    assert_eq!(home.saved_plot()["run"]["lives"], 2);
}

#[test]
fn a_level_left_half_way_is_resumed_by_name() {
    let home = Sandbox::with_plot();
    let campaign = std::fs::read_to_string(home.path("mods/plot/levels/plot/campaign.toml")).unwrap();
    home.write("mods/plot/levels/plot/campaign.toml", campaign + "[front_page]\nmenu = ['new_game', 'resume']");
    assert_eq!(home.start_plot().waste_a_move().send(ESC).click_on("Save and quit").wait_for_exit(), 0);

    let mut pty = home.play(&["play", "plot"]);
    pty.click_on("Resume a game").wait_for("Type your name").send("ZOÉ").send(ENTER).wait_for("Sowing");
    // One move of the two was spent before quitting, and no life.
    pty.waste_a_move().wait_for_result("Out of moves").wait_for("2 lives left");
}

#[test]
fn whoever_comes_back_goes_on_with_one_key_or_with_no_name() {
    let home = Sandbox::with_plot();
    home.start_plot().make_the_line().wait_for_result("Level won").click_on("Save and quit").wait_for_exit();
    home.play(&[]).wait_for("Continue: Plot, level 2").send(ENTER).wait_for("Reaping").send("\x03").wait_for_exit();
    home.play(&["play", "plot"]).wait_for("Reaping");
}

#[test]
fn a_new_game_asks_before_it_replaces_one() {
    let home = Sandbox::with_plot();
    home.start_plot().make_the_line().wait_for_result("Level won").click_on("Save and quit").wait_for_exit();
    let mut pty = home.play(&[]);
    pty.click_on("More games")
        .wait_for("Choose a game")
        .click_on("Plot")
        .click_on("New game")
        .wait_for("Type your name")
        .send(ENTER);
    pty.wait_for("Zoé is at level 2 of Plot");
    assert_eq!(home.saved_plot()["run"]["level"], "2");
    pty.send(DOWN).send(ENTER).wait_for("Sowing");
    assert_eq!(home.saved_plot()["run"]["level"], "1");
    assert!(home.saved_plot()["won"]["1"].is_object());
}

#[test]
fn practice_asks_no_name_and_saves_nothing() {
    let home = Sandbox::with_plot();
    let mut pty = home.play(&["play", "plot", "--level", "2"]);
    pty.wait_for("Reaping").begin().make_the_line().wait_for_result("Level won").click_on("Leave").wait_for_exit();
    assert!(!home.path("saves").exists());
}

#[test]
fn a_setting_outlasts_the_run() {
    let home = Sandbox::new();
    let mut pty = home.play(&[]);
    pty.click_on("Settings and tools").wait_for("Workshop").send(ENTER).wait_for("Theme");
    pty.send("dd").wait_for("Réglages").send("\x03").wait_for_exit();
    home.play(&[]).wait_for("Autres jeux");
    home.play(&["--lang", "en"]).wait_for("More games");
}

#[test]
fn the_date_can_be_given_and_a_wrong_one_is_refused() {
    let home = Sandbox::new();
    let daily_on = |date| {
        let output = home.command(&["daily"]).env("POTAGER_TODAY", date).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(daily_on("2026-01-05").starts_with("2026-01-05: you have not played Market day"));
    assert!(daily_on("5/1/2026").contains("POTAGER_TODAY is `5/1/2026`; write a date"));
}

#[test]
fn the_daily_level_goes_by_the_players_own_date() {
    let home = Sandbox::new();
    let date_in = |zone| {
        let output = home.command(&["daily"]).env_remove("POTAGER_TODAY").env("TZ", zone).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().starts_with("Next level in "));
        output.stdout[..10].to_vec()
    };
    // These two are always on different dates.
    assert!(date_in("WEST12") < date_in("EAST-14"));
}

#[test]
fn a_streak_that_was_counted_in_utc_goes_on_in_the_east() {
    let home = Sandbox::new();
    let best = serde_json::json!({ "score": 1, "stars": 1 });
    let won = serde_json::json!({ "2026-12-18": best, "2026-12-19": best });
    let daily = serde_json::json!({ "played": 1, "run": null, "best_run": 0, "won": won, "paused": {} });
    let save = serde_json::json!({ "version": 2, "name": "Zoé", "campaigns": { "/daily": daily } });
    home.write("saves/zoe-ff0e796c7a8c9822.json", save.to_string());
    for (zone, greeting) in [("JST-9", "keep your 2-day streak"), ("UTC0", "Hello, Zoé")] {
        Pty::start(home.command(&[]).env("TZ", zone), 80, 24).wait_for(greeting);
    }
}

#[test]
fn a_mod_that_takes_the_place_of_a_game_by_accident_is_named_at_the_start() {
    let home = Sandbox::new();
    home.write("mods/mine/levels/garden/41.toml", "rules = 'garden'\nrows = 8\ncols = 8\nmoves = 20\ncontract.F = 20");
    home.play(&[]).wait_for("The mod mine replaces every level of Garden");
}
