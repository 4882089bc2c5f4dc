//! `potager sim`.

use serde_json::Value;

use crate::support::{ENTER, Sandbox};

fn home() -> Sandbox {
    let home = Sandbox::new();
    home.write("plot.toml", "rules = 'farm'\nrows = 7\ncols = 7\nmoves = 10\n[contract]\nS = 24\n");
    home
}

fn level(home: &Sandbox, options: &str) -> Value {
    let mut level = home.run_line(&format!("sim plot.toml --json {options}"), "").json()["levels"][0].take();
    assert!(level["seconds"].take().as_f64().unwrap() > 0.0);
    level
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let home = home();
    let one = level(&home, "--games 30 --threads 1");
    assert_eq!(level(&home, "--games 30 --threads 3"), one);
    assert_ne!(level(&home, "--games 30 --seed 2"), one);
    assert_eq!(one["win_rate"], one["wins"].as_f64().unwrap() / 30.0);
    assert!(one["moves_to_win"]["p90"].as_u64() <= Some(10) && one["figures"]["line3"].as_u64() > Some(100));
}

#[test]
fn better_bots_win_more() {
    let home = home();
    let wins = ["random", "greedy", "search"]
        .map(|bot| level(&home, &format!("--games 30 --bot {bot}"))["wins"].as_u64().unwrap());
    assert!(wins[0] + 3 < wins[1] && wins[1] + 3 < wins[2], "{wins:?}");
}

#[test]
fn the_suggested_limit_is_the_least_that_wins_so_often() {
    let home = home();
    let limit = level(&home, "--games 40 --suggest 80%")["suggested_moves"].as_u64().unwrap();
    let wins = [limit - 1, limit].map(|moves| {
        home.write("plot.toml", format!("rules = 'farm'\nrows = 7\ncols = 7\nmoves = {moves}\n[contract]\nS = 24\n"));
        level(&home, "--games 40")["wins"].as_u64().unwrap()
    });
    assert!(wins[0] < 32 && wins[1] >= 32, "{wins:?}");
}

#[test]
fn compare_plays_the_same_seeds_without_the_mods() {
    let home = home();
    let plain = level(&home, "--games 20");
    home.write("mods/stingy.lua", "potager.adjust { id = 'stingy', points = function() return 0 end }");
    let compared = level(&home, "--games 20 --compare");
    assert_eq!((&compared["wins"], &compared["moves_to_win"]), (&0.into(), &Value::Null));
    assert_eq!(
        (&compared["without_mods"]["wins"], &compared["without_mods"]["cleared"]),
        (&plain["wins"], &plain["cleared"])
    );
    home.write("mods/stingy.lua", "potager.scoring('farm', { line3 = 4 })");
    insta::assert_snapshot!(home.run_line("sim plot.toml --games 20 --compare --suggest 0.9", "").out);
}

#[test]
fn a_mod_that_grants_moves_without_end_does_not_hang_it() {
    let home = home();
    home.write(
        "mods/more.lua",
        "potager.after_turn { id = 'more', effect = function(b) b:add_moves(1) b:credit('S', -99) end }
        potager.adjust { id = 'stingy', points = function() return 0 end }",
    );
    assert_eq!(level(&home, "--games 1 --bot random")["moves"], 1010);
}

#[test]
fn what_cannot_be_simulated_is_said_plainly() {
    let home = home();
    home.run_line("sim thesaurus", "").assert_fails(1, "`sim` is for match-3");
    home.run_line("sim fram", "").assert_fails(1, "did you mean `farm`?");
    home.run_line("sim farm --level 99", "").assert_fails(2, "--level must be from 1 to");
    home.run_line("sim farm --suggest 80", "").assert_fails(2, "a percentage with %");
    home.write("mods/bad.lua", "\npotager.change('line3', { effect = function() error('boom') end })");
    home.run_line("sim plot.toml", "").assert_fails(1, "bad.lua:2");
}

/// Its one swap makes a line of three, which a relic of the level's own makes dearer.
#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_level_scores_the_same_on_screen_in_resolve_and_in_sim() {
    let home = Sandbox::with_plot();
    let relic = "potager.adjust { id = 'ninefold', points = function(points) return 9 * points end }
        potager.relic { id = 'charm', with = 'ninefold' }";
    home.write("mods/charm.lua", relic);
    home.write("mods/plot/levels/plot/1.toml", "relics = 'charm'");
    let expected = [27, 3];

    let resolved = ["1", "2"].map(|level| {
        let line = format!("resolve mods/plot/levels/plot/{level}.toml --swap 1,1:1,2 --json");
        home.run_line(&line, "").json()["score"].take()
    });
    assert_eq!(resolved, expected);
    for options in ["--json", "--json --run"] {
        let report = home.run_line(&format!("sim plot --bot greedy --games 1 {options}"), "").json();
        assert_eq!([0, 1].map(|level| report["levels"][level]["score"].clone()), expected, "sim {options}");
    }
    let mut pty = home.start_plot();
    pty.make_the_line().wait_for_result("Level won").send(ENTER).begin().make_the_line().wait_for("Level won");
    assert_eq!(["1", "2"].map(|level| home.saved_plot()["won"][level]["score"].take()), expected);
}

#[test]
fn a_stake_or_a_kit_that_the_game_lacks_is_refused() {
    let home = Sandbox::new();
    for (line, cause) in [
        ("sim seasons --run --stake 0", "from 1 to 5"),
        ("play seasons --stake 6", "from 1 to 5"),
        ("sim seasons --run --kit gardner", "`gardener`"),
        ("play seasons --locked 1", "6 digits"),
        ("sim garden --run --stake 2", "played in runs"),
    ] {
        let (status, said) = home.run(&line.split(' ').collect::<Vec<_>>());
        assert!(status == 2 && said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn runs_are_played_at_the_stake_that_is_asked_for() {
    let home = Sandbox::new();
    home.write("mods/a.lua", "potager.stake { id = 'glut', target = 1000 }");
    let first_round_wins = |stake| {
        let line = format!("sim seasons --run --bot random --games 10 --stake {stake} --json");
        home.run_line(&line, "").json()["levels"][0]["wins"].as_u64().unwrap()
    };
    assert!(first_round_wins(5) > 0);
    assert_eq!(first_round_wins(6), 0);
}
