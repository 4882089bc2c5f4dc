//! `resolve` and `paths`, and what all commands share.

use std::process::Stdio;

use serde_json::json;

use crate::support::Sandbox;

const ONIONS: &str = "OOMPP\nOOOFF\nFFMSF\n";

#[test]
fn json_has_every_documented_field() {
    let report = Sandbox::new().run_line("resolve - --rules farm --json --seed 5", ONIONS).json();
    let board = &report["board"];
    assert_eq!((&board[1], &board[2]), (&json!("OOMFF"), &json!("FFMSF")));
    let wave = json!({
        "figures": [{ "id": "line3", "kind": "O", "cells": [[2, 1], [2, 2], [2, 3]], "points": 3 }],
        "specials": [], "cleared": [[2, 1], [2, 2], [2, 3]], "placed": [], "credit": { "O": 3 }, "score": 3,
        "bonus": null, "calm": false, "board": board,
        "ledger": [{ "id": "line3", "base": 3, "steps": [], "points": 3, "text": "Line of three: 3" }],
    });
    let expected = json!({ "waves": [wave], "board": board, "credit": { "O": 3 }, "score": 3, "settled": true, "shuffled": false,
        "outcome": null, "reason": null, "moves_left": null, "counters": {}, "said": [] });
    assert_eq!(report, expected);
}

#[test]
fn json_gives_each_step_of_a_line_with_its_source() {
    let home = Sandbox::new();
    let script = "potager.adjust { id = 'more', add = 2 } potager.adjust { id = 'half', times = 0.5 }
        potager.adjust { id = 'square', points = function(points) return points * points end }";
    home.write("mods/a.lua", script);
    let report = home.run_line("resolve - --rules farm --json --waves 1", "FFF").json();
    let steps =
        json!([{ "id": "more", "add": 2.0 }, { "id": "square", "becomes": 25 }, { "id": "half", "times": 0.5 }]);
    assert_eq!(report["waves"][0]["ledger"][0]["steps"], steps);
    assert_eq!(report["score"], 12);
}

#[test]
fn json_tells_of_combos_tiles_and_held_blasts() {
    let report =
        Sandbox::new().run_line("resolve - --rules garden --json --swap 1,1:1,2 --waves 2", "S%F%.[crate:2]").json();
    assert_eq!(report["waves"][0]["combo"], json!({ "id": "great_pod", "at": [1, 2], "points": 2 }));
    assert_eq!(report["waves"][0]["tiles"], json!([{ "id": "crate", "at": [1, 3], "points": 5, "layers": 1 }]));
    assert_eq!(report["waves"][1]["held"][0]["id"], "great_pod");
}

#[test]
fn a_wave_limit_says_when_a_figure_is_left() {
    assert_eq!(
        Sandbox::new().run_line("resolve - --rules ece --json --waves 1", "F..\nS..\nS..\nSFF").json()["settled"],
        false
    );
}

#[test]
fn each_wave_is_drawn_for_a_person() {
    insta::assert_snapshot!(
        Sandbox::new().run_line("resolve - --rules extended --swap 3,3:2,3", "SFPM\nO*OFS\nPMOF\n").out
    );
}

#[test]
fn a_board_reads_alike_however_it_is_saved() {
    let home = Sandbox::new();
    let clean = home.run_line("resolve - --rules farm", ONIONS).out;
    let utf16: Vec<u8> = format!("\u{feff}{ONIONS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = "-- récolte\r\no\u{a0}o\u{a0}m\tp p\r\n\r\nO,O,O,F,F\r\nF;F;M;S;F".into();
    for bytes in [utf16, windows] {
        let path = home.write("mes récoltes/un plateau.txt", bytes);
        assert_eq!(home.run_with(&["resolve", path.to_str().unwrap(), "--rules", "FARM"], "").out, clean);
    }
}

#[test]
fn bad_content_exits_1_and_bad_usage_2() {
    let home = Sandbox::new();
    let slips = [
        ("resolve - --rules farm", "SFP\nSF\n", 1, "(standard input):2:1"),
        ("resolve - --rules farm", "SF\x1b[2J", 1, "unknown character `\u{fffd}`"),
        ("resolve - --rules farm", "", 1, "there is no row"),
        ("resolve - --rules farm", &"S".repeat(65), 1, "at most 64 rows and 64 columns"),
        ("resolve - --rules farm", &" ".repeat(2 << 20), 1, "over the limit of 1 MiB"),
        ("resolve - --rules frm", "SF", 1, "did you mean `farm`?"),
        ("resolve nowhere.txt --rules farm", "", 1, "nowhere.txt: cannot be read"),
        ("resolve - --rules farm --mods nowhere", "SF", 1, "nowhere: there is no such file"),
        ("resolve - --rules farm --content .", "SF", 1, "no content folder"),
        ("resolve - --rules extended --use bom@1,1", "SF", 1, "did you mean `bomb`?"),
        ("resolve - --rules extended --use joker@1,1", "SF", 1, "write joker@1,1=KIND"),
        ("resolve - --rules farm --swap 1,1", "SF", 2, "--swap"),
        ("resolve - --rules farm --swap 1,1:1,2 --use bomb@1,1", "SF", 2, "cannot be used with"),
        ("resolve - --rules farm --kinds SX", "SF", 2, "`X` is no kind"),
        ("resolve -", "SF", 2, "--rules"),
        ("--lang 123 paths", "", 2, "--lang"),
    ];
    for (line, input, status, message) in slips {
        home.run_line(line, input).assert_fails(status, message);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = home.command(&["paths"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn paths_names_every_place() {
    let home = Sandbox::new();
    let out = home.run_line("paths", "").out;
    let names: Vec<&str> = out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["content", "mods", "saves", "replays", "settings", "log"]);
    assert!(out.contains(home.path("mods").to_str().unwrap()));
}

#[test]
fn use_needs_no_stock_in_a_level_either() {
    let home = Sandbox::new();
    home.write("level.toml", "rules = 'extended'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 99");
    let report = home.run_line("resolve level.toml --use bomb@3,3 --json", "").json();
    assert!(report["waves"].as_array().unwrap().iter().any(|wave| wave["bonus"]["id"] == "bomb"), "{report}");
}

#[test]
fn a_text_board_starts_as_a_level_does() {
    let ran =
        Sandbox::new().run_line("resolve - --rules endless:endless --swap 1,4:1,3 --waves 1 --json", "OOSO\nFPMF");
    assert_eq!(ran.json()["score"], 30);
}
