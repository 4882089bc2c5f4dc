//! `potager serve`, as an outside bot meets it.

use serde_json::{Value, json};

use crate::support::Sandbox;

const LEVEL: &str = "rules = 'garden'
moves = 5
refill = false
contract.F = 3
walls = [['1,1', '1,2']]
board = '''
S P F M[fog]
F F O S
'''";

const FOG: &str = "potager.tile { id = 'fog', layer = 'over', hides = true, hit_by = {} }";

/// The exit status, and each line that it printed.
fn serve(script: &str, input: impl Into<Vec<u8>>) -> (Option<i32>, Vec<Value>) {
    let home = Sandbox::new();
    home.write("1.toml", LEVEL);
    home.write("mods/a.lua", format!("{FOG}\n{script}"));
    let ran = home.run_with(&["serve", "1.toml"], input);
    (ran.status, ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn it_shows_what_a_player_sees_and_ends_with_the_level() {
    let (status, lines) = serve("", "1,3:2,3\n1,1:2,1\n");
    assert_eq!((status, lines.len()), (Some(0), 2));
    let opening = json!({
        "board": ["SPF?[fog]", "FFOS"],
        "walls": [[[1, 1], [1, 2]]],
        "score": 0,
        "moves_left": 5,
        "needed": { "F": 3 },
        "counters": {},
        "outcome": null,
        "turns": ["1,3:2,3"],
    });
    assert_eq!(lines[0], opening);
    assert_eq!(
        [&lines[1]["outcome"], &lines[1]["moves_left"], &lines[1]["turns"]],
        [&json!("won"), &json!(4), &json!([])]
    );
}

#[test]
fn a_line_that_cannot_be_played_is_answered_and_changes_nothing() {
    let mut input = b"1,1:1,2\n\nswap it\n\xff\nbom@1,1\n".to_vec();
    input.extend("9".repeat(100_000).bytes());
    input.extend(b"\n 1,3 : 2,3 \r\n");
    let (status, lines) = serve("", input);
    let causes = ["a wall", "none of R,C:R,C", "`swap it`", "none of", "no such bonus", "64 KiB"];
    for (line, cause) in lines[1..].iter().zip(causes) {
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert_eq!((status, lines.len()), (Some(0), 8));
    assert_eq!(lines[7]["moves_left"], 4);
}

#[test]
fn a_script_that_fails_is_reported_with_its_line() {
    let (status, lines) = serve("potager.after_turn { id = 'broken', effect = function() error('oh') end }", "1,3:2,3");
    assert_eq!(status, Some(1));
    assert!(lines[1]["error"].as_str().unwrap().contains("a.lua:2: "), "{}", lines[1]);
}

#[test]
fn a_seed_gives_one_game_and_only_match_3_is_served() {
    let home = Sandbox::new();
    let board = |seed: u32| home.run_line(&format!("serve garden --level 3 --seed {seed}"), "").json()["board"].clone();
    assert!(board(5) == board(5) && board(5) != board(6));
    home.run_line("serve garden --level 41", "").assert_fails(2, "from 1 to 40");
    home.run_line("serve thesaurus", "").assert_fails(1, "is a maze");
}
