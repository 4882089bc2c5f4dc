//! Zips, `potager mods`, and the files that are skipped.

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Sandbox;

const SCRIPT: &str = "potager.scoring('ece', { line3 = require 'lib.price' })";

/// An entry whose text starts with `->` is a link.
fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for &(name, text) in entries {
        match text.strip_prefix("->") {
            Some(target) => writer.add_symlink(name, target, options).unwrap(),
            None => {
                writer.start_file(name, options).unwrap();
                writer.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    writer.finish().unwrap().into_inner()
}

/// The package `orchard`, in which a line of three scores `price`.
fn orchard(version: &str, price: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let manifest = format!("id = 'orchard'\nversion = '{version}'");
    let price = format!("return {price}");
    zip(&[&[("mod.toml", &*manifest), ("init.lua", SCRIPT), ("lib/price.lua", &price)], more].concat())
}

fn price(home: &Sandbox) -> u64 {
    home.run_line("resolve - --rules ece --waves 1 --json", "OOO").json()["score"].as_u64().unwrap()
}

fn installed(home: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(home.path("mods")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_zip_loads_where_it_is_dropped_however_it_was_made() {
    let manifest = "id = 'orchard'\nversion = '1.0.0'";
    for entries in [
        [("mod.toml", manifest), ("init.lua", SCRIPT), ("lib/price.lua", "return 41"), ("README", "")],
        [
            ("o/mod.toml", manifest),
            ("o/init.lua", SCRIPT),
            ("o/lib/price.lua", "return 41"),
            ("__MACOSX/o/a.lua", "\0"),
        ],
        [("o\\mod.toml", manifest), ("o\\init.lua", SCRIPT), ("o\\lib\\price.lua", "return 41"), ("README", "")],
        [("o/a/init.lua", SCRIPT), ("o/lib/price.lua", "return 41"), ("o/README", ""), (".DS_Store", "")],
    ] {
        let home = Sandbox::new();
        home.write("mods/Download (1).ZIP", zip(&entries));
        assert_eq!(price(&home), 41, "{entries:?}");
    }
}

#[test]
fn a_mod_is_installed_upgraded_switched_and_removed_and_its_saves_stay() {
    let home = Sandbox::new();
    let save = home.write("saves/kept.json", "{}");
    home.write("mods/by_hand/mod.toml", "id = 'orchard'\nversion = '0.1.0'");
    for (version, points) in [("1.0.0", 41), ("1.1.0", 42)] {
        home.write("new.zip", orchard(version, &points.to_string(), &[]));
        assert_eq!(home.run(&["mods", "install", "new.zip"]).0, 0);
        assert_eq!((price(&home), installed(&home)), (points, vec!["orchard.zip".into()]));
    }
    assert!(home.path("removed-mods/1-by_hand/mod.toml").exists());

    assert_eq!((home.run(&["mods", "disable", "Orchard"]).0, price(&home)), (0, 3));
    let listed = &home.run_line("mods list --json", "").json()[0];
    assert_eq!(
        [&listed["id"], &listed["version"], &listed["enabled"]].map(ToString::to_string),
        ["\"orchard\"", "\"1.1.0\"", "false"]
    );
    assert_eq!((home.run(&["mods", "enable", "orchard"]).0, price(&home)), (0, 42));
    home.run_line("mods remove orchid", "").assert_fails(1, "did you mean `orchard`?");
    assert_eq!((home.run(&["mods", "remove", "orchard"]).0, price(&home), installed(&home)), (0, 3, vec![]));
    assert!(save.exists());
}

/// The id and the version of each mod that loads.
fn loaded(home: &Sandbox) -> Vec<String> {
    let listed = home.run_line("mods list --json", "").json();
    let loaded = listed.as_array().unwrap().iter().filter(|found| found["loaded"] == true);
    let words = |found: &serde_json::Value| {
        format!("{} {}", found["id"].as_str().unwrap(), found["version"].as_str().unwrap_or("-"))
    };
    loaded.map(words).collect()
}

fn manifest(id: &str, version: u32) -> String {
    format!("id = '{id}'\nversion = '{version}'")
}

#[test]
fn a_mod_leaves_a_zip_without_the_others_in_it() {
    let bundle = zip(&[
        ("veg/leek/mod.toml", &manifest("leek", 1)),
        ("veg\\leek\\init.lua", ""),
        ("veg/leeks/mod.toml", &manifest("kale", 1)),
        ("veg/loose.lua", ""),
    ]);
    for (command, left) in [
        ("mods remove leek", &["veg.zip -", "kale 1.0.0"][..]),
        ("mods remove veg.zip", &["leek 1.0.0", "kale 1.0.0"]),
        ("mods install new.zip", &["leek 2.0.0", "veg.zip -", "kale 1.0.0"]),
    ] {
        let home = Sandbox::new();
        home.write("mods/veg.zip", &bundle);
        home.write("new.zip", zip(&[("mod.toml", &manifest("leek", 2))]));
        assert_eq!(home.run_line(command, "").status, Some(0));
        assert_eq!(loaded(&home), left, "{command}");
        assert_eq!(fs::read(home.path("removed-mods/1-veg.zip")).unwrap(), bundle);
    }
}

#[test]
fn a_folder_goes_without_the_mods_inside_it() {
    let home = Sandbox::new();
    home.write("mods/veg/loose.lua", "");
    home.write("mods/veg/more/notes.txt", "");
    home.write("mods/veg/more/leek/mod.toml", manifest("leek", 1));
    home.write("mods/veg/kale.zip", zip(&[("mod.toml", &manifest("kale", 1))]));
    assert_eq!(home.run(&["mods", "remove", "veg"]).0, 0);
    assert_eq!(loaded(&home), ["leek 1.0.0", "kale 1.0.0"]);
    assert!(["loose.lua", "more/notes.txt"].iter().all(|file| home.path("removed-mods/1-veg").join(file).exists()));
}

#[test]
fn an_error_in_one_mod_of_a_zip_is_not_laid_on_another() {
    let home = Sandbox::new();
    let kale = manifest("kale", 1);
    home.write("mods/veg.zip", zip(&[("a/mod.toml", &kale), ("b/mod.toml", "id = ")]));
    let listed = home.run_line("mods list --json", "").json();
    assert_eq!([0, 1].map(|nth| listed[nth]["errors"].as_array().unwrap().len()), [0, 1]);
}

#[test]
fn every_zip_that_is_replaced_or_removed_is_kept() {
    let home = Sandbox::new();
    let zips = ["a.lua", "b.lua", "c.lua"].map(|script| zip(&[(script, "")]));
    for bytes in &zips {
        home.write("mods.zip", bytes);
        assert_eq!(home.run(&["mods", "install", "mods.zip"]).0, 0);
    }
    assert_eq!(home.run(&["mods", "remove", "mods.zip"]).0, 0);
    assert_eq!([1, 2, 3].map(|number| fs::read(home.path(&format!("removed-mods/{number}-mods.zip"))).unwrap()), zips);

    home.write("work/mod.toml", manifest("leek", 1));
    home.write("leek-1.0.0.zip", "somebody else's");
    assert!(home.run_line("mods pack work", "").err.contains("What it replaces is kept in"));
    assert_eq!(fs::read(home.path("removed-mods/1-leek-1.0.0.zip")).unwrap(), b"somebody else's");
}

#[test]
fn nothing_is_replaced_that_cannot_be_kept() {
    let home = Sandbox::new();
    home.write("removed-mods", "a file, where the folder should be");
    home.write("mods/orchard.zip", orchard("1.0.0", "41", &[]));
    home.write("new.zip", orchard("2.0.0", "42", &[]));
    for command in ["mods install new.zip", "mods remove orchard"] {
        home.run_line(command, "").assert_fails(1, "cannot be moved to");
        assert_eq!((price(&home), installed(&home)), (41, vec!["orchard.zip".into()]));
    }
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_start_that_finds_no_room_leaves_nothing_and_can_be_tried_again() {
    for (what, blocks) in [("figure", 0), ("mod", 1)] {
        let home = Sandbox::new();
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" new {what} leek");
        let ran = home.program("sh".as_ref(), &["-c", &script, env!("CARGO_BIN_EXE_potager")]).output().unwrap();
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot be written"), "{ran:?}");
        assert_eq!(installed(&home), [""; 0]);
        assert_eq!(home.run(&["new", what, "leek"]).0, 0);
    }
}

#[test]
fn an_archive_that_cannot_be_read_is_left_out_and_says_why() {
    // The method is in an entry's own header, and again in the list at the end.
    let with_field = |offset: usize, value: u8| {
        let mut bytes = zip(&[("a.lua", "")]);
        let list = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[offset] = value;
        bytes[list + offset + 2] = value;
        bytes
    };
    for (name, bytes, cause) in [
        ("m.zip", zip(&[("inner.zip", "")]), "m.zip/inner.zip: this file is skipped: it is a zip inside a zip"),
        ("m.zip", zip(&[("inner.7z", "")]), "m.zip/inner.7z: this file is skipped: unpack it"),
        ("m.7z", Vec::new(), "unpack it, or make it a `.zip`"),
        ("m.tar.xz", Vec::new(), "unpack it, or make it a `.zip`"),
        ("m.zip", b"Rar!".into(), "or another sort of file"),
        ("m.zip", with_field(8, 14), "compressed with Lzma; unpack it, or zip it again"),
        ("m.zip", with_field(8, 12), "compressed with Bzip2"),
        ("m.zip", with_field(6, 1), "it has a password"),
    ] {
        let home = Sandbox::new();
        home.write(name, &bytes);
        home.run_with(&["mods", "install", name], "").assert_fails(1, cause);
        home.write(&format!("mods/{name}"), bytes);
        let listed = home.run_line("mods list", "");
        assert!(listed.out.contains("left out") && listed.err.contains(cause), "{}{}", listed.out, listed.err);
    }
}

#[test]
fn the_zip_that_passes_the_limit_on_all_zips_is_refused() {
    let home = Sandbox::new();
    let padding = " ".repeat(22 << 20);
    let [a, b, c] = ["a", "b", "c"].map(|id| zip(&[("mod.toml", &manifest(id, 1)), ("padding", &padding)]));
    home.write("mods/a.zip", a);
    home.write("mods/b.zip", &b);
    home.write("b.zip", b);
    assert_eq!(home.run(&["mods", "install", "b.zip"]).0, 0, "what is replaced does not count");
    home.write("c.zip", &c);
    home.run_line("mods install c.zip", "").assert_fails(1, "over 64 MiB in all");
    home.write("mods/c.zip", c);
    assert_eq!(loaded(&home), ["a 1.0.0", "b 1.0.0"]);
}

#[test]
fn an_upgrade_that_fails_leaves_the_old_version_whole() {
    let home = Sandbox::new();
    home.write("mods/orchard.zip", orchard("1.0.0", "41", &[]));
    let whole = orchard("2.0.0", "42", &[]);
    for (bytes, cause) in [
        (orchard("2.0.0", "42", &[("../escaped.lua", "")]), "`../escaped.lua` points outside it"),
        (orchard("2.0.0", "42", &[("a\\..\\..\\escaped.lua", "")]), "points outside it"),
        (orchard("2.0.0", "42", &[("/escaped.lua", "")]), "points outside it"),
        (orchard("2.0.0", "42", &[("C:/escaped.lua", "")]), "points outside it"),
        (orchard("2.0.0", "42", &[("link.lua", "->init.lua")]), "`link.lua` is a link"),
        (orchard("2.0.0", "42", &[("Init.lua", "")]), "is in it twice"),
        (orchard("2.0.0", "42", &[("padding", &" ".repeat(33 << 20))]), "may hold 32 MiB"),
        (orchard("2.0.0", "= 42", &[]), "new.zip/lib/price.lua:1: unexpected symbol"),
        (orchard("two", "42", &[]), "new.zip/mod.toml:2:11: a version is three numbers"),
        (whole[..whole.len() / 2].to_vec(), "this zip cannot be read"),
        (zip(&[("holiday.jpg", "")]), "no script, level or theme"),
    ] {
        home.write("new.zip", bytes);
        home.run_line("mods install new.zip", "").assert_fails(1, cause);
        assert_eq!(installed(&home), ["orchard.zip"]);
    }
    assert_eq!(price(&home), 41);
}

#[test]
fn packing_checks_first_and_always_gives_the_same_bytes() {
    let home = Sandbox::new();
    home.write("work/mod.toml", "id = 'orchard'\nversion = '1.2'");
    home.write("work/init.lua", SCRIPT);
    home.run_line("mods pack work", "").assert_fails(1, "tried lib/price.lua, lib/price/init.lua");
    assert!(!home.path("orchard-1.2.0.zip").exists());

    home.write("work/lib/price.lua", "return 41");
    let pack = || fs::read(home.run_line("mods pack work", "").out.trim_end()).unwrap();
    let first = pack();
    home.write("work/.git/HEAD", "");
    home.write("work/orchard-1.1.0.zip", orchard("1.1.0", "7", &[]));
    assert_eq!(pack(), first);
    assert_eq!((home.run(&["mods", "install", "orchard-1.2.0.zip"]).0, price(&home)), (0, 41));
}

#[test]
fn check_tells_a_package_what_it_replaces_and_a_game_does_not() {
    let home = Sandbox::new();
    home.write("mods/o/mod.toml", "id = 'orchard'\nversion = '1'");
    let script =
        "potager.special { id = 'pip' }\npotager.special { id = 'star' }\npotager.sound { id = 'swap', notes = 'C4' }";
    home.write("mods/o/init.lua", script);
    home.write("mods/o/levels/school/1.toml", "rules = 'ece'\nrows = 5\ncols = 5\nmoves = 5\ncontract.S = 50");
    let (status, said) = home.run(&["check", "mods/o"]);
    assert_eq!((status, said.matches("this replaces").count()), (0, 3), "{said}");
    for words in [
        "init.lua:2: this replaces the built-in `star`",
        "init.lua:3: this replaces the built-in sound `swap`",
        "school: this replaces the built-in campaign `school`",
    ] {
        assert!(said.contains(words), "no {words} in {said}");
    }
    assert_eq!(home.run_line("resolve - --rules ece", "OOO").err, "");
}

#[test]
fn a_file_that_was_meant_to_load_and_does_not_is_named() {
    let home = Sandbox::new();
    let skipped = [
        ("a.lua.txt", "named `a.lua`"),
        ("m/levels/mine/1.toml.txt", "named `1.toml`"),
        ("levels/1.toml", "as in `levels/NAME/1.toml`"),
        ("b.rar", "make it a `.zip`"),
        ("mod.toml", "put it in a folder"),
    ];
    for (name, _) in skipped {
        home.write(&format!("mods/{name}"), "");
    }
    home.write("mods/m/README.txt", "");
    let (status, said) = home.run(&["mods", "list"]);
    assert_eq!((status, said.matches("is skipped").count()), (0, skipped.len()), "{said}");
    assert!(skipped.iter().all(|(_, advice)| said.contains(advice)), "{said}");
}

#[test]
fn what_is_missing_because_of_a_mistake_names_the_mistake() {
    let home = Sandbox::new();
    home.write("mods/themes/t.toml", "[dark]\ntext = 'pink'");
    home.run_line("play farm --theme t", "").assert_fails(1, "t.toml:2:8: a colour is written");
    home.write("mods/m/rules.lua", "potager.ruleset { id = 'mine' }\nx = = 1");
    home.write("mods/m/levels/trial/1.toml", "rules = 'mine'\nrows = 5\ncols = 5\nmoves = 5\ncontract.S = 5");
    home.run_line("play trial", "").assert_fails(1, "rules.lua:2: unexpected symbol");
    home.run_line("workshop --rules mine", "").assert_fails(1, "rules.lua:2: unexpected symbol");
}

#[test]
fn a_campaign_past_the_file_limit_is_left_out_whole_and_alone() {
    let home = Sandbox::new();
    let level = "rules = 'ece'\nrows = 5\ncols = 5\nmoves = 5\ncontract.S = 5";
    let first = home.write("mods/levels/huge/0.toml", level);
    for number in 1..=10_000 {
        fs::hard_link(&first, first.with_file_name(format!("{number}.txt"))).unwrap();
    }
    home.write("mods/later.lua", "");
    home.run_line("play huge", "").assert_fails(1, "over 10000 files");
    assert_eq!(home.run_line("mods list --json", "").json()[0]["loaded"], true);
}

#[test]
fn a_new_package_passes_its_test_whatever_else_the_player_has_until_it_is_changed() {
    let home = Sandbox::new();
    for name in ["orchard", "Forêt"] {
        assert_eq!(home.run(&["new", "mod", name]).0, 0);
    }
    home.write("mods/greedy.lua", "potager.figure { id = 'greedy', shape = 'x.x', priority = 99 }");
    home.write("settings.toml", "[mod_settings.orchard]\nreach = 3");
    let blast = "rules = 'farm'\nboard = 'F& F F S P M'\nexpect.fired = ['line3', 'flower']\n";
    home.write("mods/orchard/tests/near.toml", format!("{blast}expect.board = '. . . S P M'"));
    home.write("mods/orchard/tests/far.toml", format!("{blast}expect.board = '. . . . P M'\nsettings.reach = 3"));
    let (status, said) = home.run(&["test", "mods/orchard", "mods/foret"]);
    assert!(status == 0 && said.contains("4 passed, 0 failed."), "{said}");

    let script = fs::read_to_string(home.path("mods/orchard/init.lua")).unwrap();
    home.write("mods/orchard/init.lua", script.replace("points = 25", "points = 30"));
    for command in ["test mods/orchard/tests/posy.toml", "mods pack mods/orchard"] {
        let ran = home.run_line(command, "");
        assert!(ran.status == Some(1) && ran.err.contains("posy.toml:14:9: `score` is 30, not 25"), "{}", ran.err);
    }
    home.run_line("test mods/greedy.lua", "").assert_fails(1, "there is no test here");
}

#[test]
fn a_setting_that_cannot_be_used_is_reported_with_its_line() {
    let home = Sandbox::new();
    home.write(
        "mods/o/mod.toml",
        "id = 'orchard'\nversion = '1'\nsettings.price = { default = 41, min = 0, max = 50 }",
    );
    home.write("mods/o/init.lua", "potager.scoring('ece', { line3 = potager.setting 'price' })");
    for (line, score, warning) in [
        (
            "price = '7'",
            41,
            "settings.toml:2:9: the setting `price` of `orchard` cannot be \"7\": it is a whole number",
        ),
        ("price = 7.0", 41, "cannot be 7.0"),
        ("price = 99", 41, "from 0 to 50, without quotes; it stays at 41"),
        ("price = [7]", 41, "settings.toml:2:9: expected a number"),
        ("prise = 7", 41, "did you mean `price`?"),
        ("PRICE = 7\nof_an_old_version = 1", 7, ""),
    ] {
        home.write("settings.toml", format!("[mod_settings.Orchard]\n{line}"));
        assert_eq!(price(&home), score, "{line}");
        for command in ["resolve - --rules ece", "mods list"] {
            let said = home.run_line(command, "OOO").err;
            assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{line}: {said}");
        }
    }
}

#[test]
fn no_command_prints_what_a_terminal_would_obey() {
    const STEERING: &str = "\u{85}\u{9b}\u{202e}";
    let home = Sandbox::new();
    let name = format!("a{STEERING}");
    let script = format!(
        "potager.figure {{ id = 'pair', line = 2, name = '{name}', priority = 99,
           effect = function(board) print('{name}') board:say('{name}') end }}"
    );
    home.write(&format!("mods/{name}.lua"), script);
    let level = format!("name = '{name}'\nrules = 'ece'\nrows = 5\ncols = 5\nmoves = 1\ncontract.S = 5");
    home.write(&format!("mods/levels/{name}/{name}.toml"), level);
    for command in [
        "mods list",
        "mods list --json",
        "resolve - --rules ece --waves 1",
        "resolve - --rules ece --waves 1 --json",
        &format!("sim {name} --games 1"),
        &format!("sim {name} --games 1 --json"),
        &format!("mods list {name}"),
    ] {
        let ran = home.run_line(command, "OOS");
        assert!(ran.status == Some(0) || command == format!("mods list {name}"), "{command}: {}", ran.err);
        let said = ran.out + &ran.err;
        assert!(!said.contains(|letter| STEERING.contains(letter)), "{command}: {said:?}");
    }
    assert_eq!(home.run_line("mods list --json", "").json()[0]["id"], format!("{name}.lua"));
}

#[test]
fn a_new_language_is_sound_with_every_line_taken_up() {
    let home = Sandbox::new();
    home.run_line("--lang de play farm", "").assert_fails(1, "no mod brings the language `de`");
    let path = home.run_line("new language DE", "").out;
    let text = fs::read_to_string(path.trim_end()).unwrap();
    let (heading, phrases) = text.split_once("\n[").unwrap();
    let phrases = phrases.replace("\n# ", "\n").replace("\nloaded =", "\nloded =");
    home.write("mods/lang/de.toml", format!("{heading}\n[{phrases}"));
    let (_, said) = home.run(&["check", "mods/lang"]);
    assert!(said.contains("no errors, 1 warning") && said.contains("did you mean `mods.loaded`?"), "{said}");
}

#[test]
fn each_schema_is_wired_up_and_has_the_keys_of_its_file() {
    let home = Sandbox::new();
    home.run(&["new", "figure", "a"]);
    let rules = fs::read_to_string(home.path("mods/.taplo.toml")).unwrap();
    for (name, key) in
        [("mod", "needs"), ("level", "portals"), ("campaign", "openers"), ("theme", "kinds"), ("test", "fired")]
    {
        let file = format!(".potager/{name}.schema.json");
        let schema: serde_json::Value =
            serde_json::from_slice(&fs::read(home.path("mods").join(&file)).unwrap()).unwrap();
        let required = match name {
            "mod" => serde_json::json!(["id", "version"]),
            "test" => serde_json::json!(["expect"]),
            _ => serde_json::Value::Null,
        };
        assert_eq!(schema["required"], required);
        assert!(rules.contains(&file) && schema.to_string().contains(&format!("\"{key}\":{{")), "{name}");
    }
}
