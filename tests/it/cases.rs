//! Boards with their right results, and scripts that must be refused or stopped.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::Sandbox;

fn fixture(path: &str) -> PathBuf {
    // Under wine it lacks its drive.
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join("tests/fixtures").join(path)
}

fn check_cases(file: &str, count: usize, check: fn(&Value)) {
    let cases: Value = toml::from_str(&fs::read_to_string(fixture(file)).unwrap()).unwrap();
    let cases = cases["case"].as_array().unwrap();
    assert_eq!(cases.len(), count);
    for case in cases {
        check(case);
    }
}

fn check_board(case: &Value) {
    let text = |key: &str| case[key].as_str();
    let script = text("mod").map(|name| fixture("mods").join(name).display().to_string());
    let flags =
        [("--rules", text("rules")), ("--swap", text("swap")), ("--use", text("use")), ("--mods", script.as_deref())];
    let mut args = vec!["resolve", "-", "--json", "--waves", "1"];
    args.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag, value?])).flatten());
    let ran = Sandbox::new().run_with(&args, text("board").unwrap());
    if case["refused"] == true {
        return ran.assert_fails(1, "is refused");
    }
    let wave = &ran.json()["waves"][0];
    let list = |key: &str| wave[key].as_array().into_iter().flatten();
    let placed =
        |placed: &Value| format!("{}@{},{}", placed["item"].as_str().unwrap(), placed["at"][0], placed["at"][1]);
    let seen = json!({
        "figures": list("figures").map(|figure| &figure["id"]).collect::<Vec<_>>(),
        "specials": list("specials").map(|special| &special["id"]).collect::<Vec<_>>(),
        "placed": list("placed").map(placed).collect::<Vec<_>>(),
        "cleared": list("cleared").count(),
        "credit": wave.get("credit").unwrap_or(&json!({})),
        "score": wave["score"].as_u64().unwrap_or(0),
    });
    for (key, value) in seen.as_object().unwrap() {
        assert_eq!(value, case.get(key).unwrap_or(&json!([])), "{}: {key}", case["name"]);
    }
}

fn check_level(case: &Value) {
    let home = Sandbox::new();
    let text = |key: &str| case[key].as_str().unwrap_or_default();
    let mut level: toml::Table = "rules = 'ece'\nmoves = 9\nrefill = false\ncontract.score = 9999".parse().unwrap();
    level.insert("board".into(), text("board").replace(' ', "\n").into());
    level.extend(text("level").parse::<toml::Table>().unwrap());
    home.write("1.toml", level.to_string());
    home.write("case.lua", text("lua"));
    let turns = case["turns"].as_array().unwrap().iter().flat_map(|turn| ["--turn", turn.as_str().unwrap()]);
    let args: Vec<_> = ["resolve", "1.toml", "--json", "--mods", "case.lua"].into_iter().chain(turns).collect();
    let ran = home.run_with(&args, "");
    match case["refused"].as_str() {
        Some(cause) => ran.assert_fails(1, cause),
        None => {
            for (key, value) in case["expect"].as_object().unwrap() {
                assert_eq!(&ran.json()[key], value, "{}: {key}", case["name"]);
            }
        }
    }
}

/// Each script must exit 1, and say every word of its `-- says:` line, or else its own name.
fn check_scripts(folder: &str, count: usize) {
    let paths: Vec<PathBuf> = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), count);
    for path in paths {
        let script = fs::read_to_string(&path).unwrap();
        let says = script.lines().next().unwrap().strip_prefix("-- says: ");
        let args = ["resolve", "-", "--rules", "ece", "--mods", path.to_str().unwrap()];
        let ran = Sandbox::new().run_with(&args, "SFPM\nOOOF\nPMSP\n");
        for word in says.unwrap_or(path.file_name().unwrap().to_str().unwrap()).split(", ") {
            ran.assert_fails(1, word);
        }
    }
}

#[test]
fn the_built_in_rules_give_the_worked_results() {
    check_cases("cases/rules.toml", 46, check_board);
}

#[test]
fn mods_give_the_worked_results() {
    check_cases("cases/mods.toml", 18, check_board);
}

#[test]
fn goals_listeners_flow_and_moves_give_the_worked_results() {
    check_cases("cases/engine.toml", 22, check_level);
}

#[test]
fn cells_swaps_and_prices_give_the_worked_results() {
    check_cases("cases/engine3.toml", 11, check_level);
}

#[test]
fn broken_scripts_are_explained() {
    check_scripts("cases/broken", 13);
}

#[test]
fn runaway_scripts_are_stopped() {
    check_scripts("cases/runaway", 22);
}
