//! `new`, `check` and `workshop`, and reloading, as a modder meets them.

use std::fs;

use crate::support::{ENTER, Sandbox};

#[track_caller]
pub(crate) fn assert_sound(home: &Sandbox, path: &str) {
    let (status, said) = home.run(&["check", path]);
    assert!(status == 0 && said.contains("no errors, no warnings"), "{said}");
}

/// What a board's first wave scores under the `farm` rules.
fn score(home: &Sandbox, board: &str) -> u64 {
    home.write("board.txt", board);
    let (status, said) = home.run(&["resolve", "board.txt", "--rules", "farm", "--waves", "1", "--json"]);
    assert_eq!(status, 0, "{said}");
    serde_json::from_str::<serde_json::Value>(&said).unwrap()["score"].as_u64().unwrap()
}

#[test]
fn the_built_in_content_is_sound() {
    let (status, said) = Sandbox::new().run(&["check"]);
    assert!(status == 0 && said.contains("no errors, no warnings"), "{said}");
}

#[test]
fn every_start_works_as_written() {
    let home = Sandbox::new();
    let figures = ["spiral", "Râteau \"géant\"", "../../up", "4 {id}\\"].map(|name| ("figure", name));
    for (what, name) in
        figures.into_iter().chain([("bonus", "hoe"), ("scoring", "mine"), ("level", "a"), ("campaign", "b")])
    {
        let output = home.command(&["new", what, name]).output().unwrap();
        let path = String::from_utf8(output.stdout).unwrap();
        assert!(
            fs::canonicalize(path.trim_end()).unwrap().starts_with(home.path("mods").canonicalize().unwrap()),
            "{path}"
        );
    }
    assert_sound(&home, "mods");
    assert!(
        ["rateau_geant.lua", ".luarc.json", ".potager/api.lua"]
            .iter()
            .all(|name| home.path("mods").join(name).is_file())
    );
    assert_eq!(score(&home, "S.S\nSSS"), 25);
    for campaign in ["b", "my_levels"] {
        assert_eq!(home.run(&["sim", campaign, "--games", "2"]).0, 0);
    }
}

#[test]
fn a_new_scoring_holds_todays_points() {
    let home = Sandbox::new();
    let scores = || ["SSS", "SSSS", "SSSSS", "S..\nS..\nSSS"].map(|board| score(&home, board));
    let before = scores();
    home.run(&["new", "scoring", "mine"]);
    let text = fs::read_to_string(home.path("mods/mine.lua")).unwrap().replace("  -- ", "  ");
    home.write("mods/mine.lua", &text);
    assert_eq!(scores(), before);
    home.write("mods/mine.lua", text.replace("line3 = 3", "line3 = 30"));
    assert_eq!(scores()[0], 30);
}

#[test]
fn a_new_scoring_holds_only_the_ruleset_that_is_asked_for() {
    let home = Sandbox::new();
    for (args, file, ruleset) in [("mine --rules garden", "mine", "garden"), ("seasons", "seasons", "seasons:run")] {
        home.run_line(&format!("new scoring {args}"), "");
        let text = fs::read_to_string(home.path(&format!("mods/{file}.lua"))).unwrap();
        assert_eq!(text.matches("potager.scoring(").count(), 1);
        assert!(text.contains(&format!("potager.scoring(\"{ruleset}\"")), "{text}");
    }
    assert!(home.run(&["new", "scoring", "other", "--rules", "gardn"]).1.contains("`garden`"));
}

#[test]
fn a_new_scoring_lists_moves_too() {
    let home = Sandbox::new();
    home.write("mods/a.lua", "potager.move { id = 'prod', points = 7, effect = print }");
    home.run(&["new", "scoring", "mine"]);
    assert!(fs::read_to_string(home.path("mods/mine.lua")).unwrap().contains("  -- prod = 7,"));
}

#[test]
fn new_never_overwrites_or_replaces() {
    let home = Sandbox::new();
    let kept = ["mods/spiral.lua", "mods/.luarc.json"].map(|name| home.write(name, "-- mine"));
    for (what, name, cause) in [
        ("figure", "Spiral", "exists already"),
        ("bonus", "bomb", "in use"),
        ("campaign", "farm", "in use"),
        ("level", "..", "a letter or digit"),
    ] {
        let (status, said) = home.run(&["new", what, name]);
        assert!(status == 1 && said.contains(cause), "{said}");
    }
    assert_eq!(home.run(&["new", "figure", "other"]).0, 0);
    assert_eq!(kept.map(|path| fs::read_to_string(path).unwrap()), ["-- mine"; 2]);
}

#[test]
fn check_reports_every_error_with_its_line() {
    let home = Sandbox::new();
    home.write(
        "mine/a.lua",
        "potager.figure { id = 'a', line = 9, efect = print }\npotager.bonus { id = 'b', stok = 1 }",
    );
    home.write(
        "mine/b.lua",
        "potager.special {\n  id = 'c',\n  effect = function(board) board:clear(board:colum(1)) end,\n}",
    );
    home.write("mine/levels/c/1.toml", "rules = 'frm'\nrows = 5\ncols = 5\nmoves = 1\ncontract = { F = 1 }");
    home.write("mine/themes/d.toml", "emojy = true");
    home.write("mods/other.lua", "this one was not asked about");
    let (status, said) = home.run(&["check", "mine"]);
    assert_eq!(status, 1);
    for words in
        ["`effect`", "`stock`", "b.lua:3", "`column`", "^^^^^", "on this board", "`farm`", "d.toml:1", "5 errors"]
    {
        assert!(said.contains(words), "no {words} in {said}");
    }
    assert!(home.run(&["check", "board.txt"]).1.contains("no such file"));
    home.write("board.txt", "SSS\nSS");
    assert!(home.run(&["check", "board.txt"]).1.contains("board.txt:2"));
}

#[test]
fn scripts_load_as_people_save_and_type_them() {
    let script =
        "-- Râteau\npotager.figure { id = \"rake\", name = \"Râteau\", points = 77, shape = [[\nx x\nx .\n]] }\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{script}").encode_utf16().flat_map(order).collect();
    let spellings: [Vec<u8>; 7] = [
        format!("\u{feff}{}", script.replace('\n', "\r\n")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        script.replace(' ', "\u{a0}").into(),
        script.replace(' ', "\u{202f}").into(),
        script.replace(' ', "\t").into(),
        format!("#!/usr/bin/env lua\n{script}").into(),
    ];
    let home = Sandbox::new();
    for litter in [
        ".DS_Store",
        "._rake.lua",
        ".rake.lua.swp",
        "rake.lua~",
        "#rake.lua#",
        ".#rake.lua",
        "Thumbs.db",
        "__MACOSX/rake.lua",
    ] {
        home.write(&format!("mods/{litter}"), b"\0\x05\x16\x07 no Lua");
    }
    for bytes in spellings {
        home.write("mods/mes idées/Râteau.LUA", bytes);
        assert_eq!(score(&home, "SS\nS."), 77);
    }
    home.write("mods/mes idées/Râteau.LUA", script.replace("\"rake\"", "“rake”"));
    assert!(home.run(&["check", "mods"]).1.contains("Râteau.LUA:2: curly quotes"));
    let latin1: Vec<u8> = script.chars().map(|letter| letter as u8).collect();
    home.write("mods/mes idées/Râteau.LUA", latin1);
    assert!(home.run(&["check", "mods"]).1.contains("Râteau.LUA:1:5: this is not UTF-8 text; save the file as UTF-8"));
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn a_new_figure_fires_and_follows_its_file_with_the_workshop_open() {
    let home = Sandbox::new();
    let mut game = home.play(&["workshop"]);
    game.wait_for("Nothing to clear");
    home.run(&["new", "figure", "spiral"]);
    game.wait_for("Reloaded").send("1").wait_for("spiral").send(ENTER).wait_for("+25");
    let text = fs::read_to_string(home.path("mods/spiral.lua")).unwrap();
    home.write("mods/spiral.lua", text.replace("= 25", "= 400"));
    game.wait_for("+400");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix pseudo-terminal")]
fn practice_follows_its_level_and_its_scripts() {
    let home = Sandbox::new();
    let level = "name = 'Before'\nrules = 'ece'\nmoves = 9\nrefill = false\nboard = 'F S F F P'\ncontract = { F = 3 }";
    home.write("one.toml", level);
    let mut game = home.play(&["play", "one.toml"]);
    game.wait_for("Before");
    home.write("one.toml", level.replace("moves", "move"));
    game.wait_for("Not reloaded: one.toml:3").wait_for("Before");
    home.write("one.toml", level.replace("Before", "After"));
    game.wait_for("After").send(ENTER).wait_until("the notice goes", |game| !game.text().contains("Reloaded"));
    home.write("mods/a.lua", "potager.scoring('ece', { line3 = 777 })");
    game.wait_for("Reloaded").send("qqqq d").wait_for("777");
}

#[test]
fn a_flood_fill_in_find_works_on_the_largest_board() {
    let home = Sandbox::new();
    let script = "potager.figure { id = 'flood', priority = 999, find = function(board)
      local seen, groups = {}, {}
      for top, left in board:all():each() do
        local kind, group, stack = board:kind_at(top, left), board:none(), { { top, left } }
        while #stack > 0 do
          local row, col = table.unpack(table.remove(stack))
          if board:kind_at(row, col) == kind and not seen[row .. ',' .. col] then
            seen[row .. ',' .. col], group = true, group | board:cell(row, col)
            for _, step in ipairs { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } } do
              table.insert(stack, { row + step[1], col + step[2] })
            end
          end
        end
        if #group >= 64 then table.insert(groups, group) end
      end
      return groups
    end }";
    home.write("mods/flood.lua", script);
    assert_eq!(score(&home, &format!("{}\n{}\n", "S".repeat(64), "F".repeat(64)).repeat(32)), 64 * 64);
}

#[test]
fn check_warns_of_a_value_over_the_limit() {
    let home = Sandbox::new();
    home.write(
        "big.lua",
        "potager.bonus { id = 'big', effect = function(board, at)\n board:set_value(at.row, at.col, 10000)\nend }",
    );
    let (status, said) = home.run(&["check", "big.lua"]);
    assert!(status == 0 && said.contains("warning: big.lua:2: this gives an item a value over 9999"), "{said}");
}
