//! Libraries as Lua programmers write them: what they share with the file that requires them, and what they lack.

use super::*;

/// The errors of a mod whose `init.lua` requires `lib/it.lua` as `it`, and then runs that code.
fn errors_of(library: &str, code: &str) -> Vec<String> {
    let init = format!("local it = require 'it' {code}");
    messages(&Content::with_mods(&[("m/init.lua", &init), ("m/lib/it.lua", library)]))
}

#[track_caller]
fn assert_runs(library: &str, code: &str) {
    assert_eq!(errors_of(library, code), [""; 0]);
}

#[test]
fn a_file_and_its_modules_share_their_libraries_and_the_methods_of_strings() {
    assert_runs(
        "function string.trim(s) return s:match '^%s*(.-)%s*$' end
        function table.first(t) return t[1] end
        return function(s) return s:shout() end",
        "assert((' a '):trim() == 'a' and table.first { 7 } == 7)
        getmetatable('').__index.shout = string.upper
        string.len = utf8.len
        assert(it('a') == 'A' and ('é'):len() == 1 and require 'table' == table)",
    );
}

#[test]
fn each_script_has_its_own_methods_of_strings_in_play() {
    let script = |id: &str| {
        format!(
            "function string.owner() return '{id}' end
            potager.counter {{ id = '{id}', cells = function() assert((''):owner() == '{id}') end }}
            potager.after_turn {{ id = '{id}_step', effect = function(board)
              board:wanted()
              board:add((''):owner())
            end }}"
        )
    };
    let plain = "potager.after_turn { id = 'c_step', effect = function(board)
        if not ('').owner then board:add('c') end end }";
    let rules =
        sound(&[("a.lua", &script("a")), ("b.lua", &script("b")), ("c.lua", plain)]).rulebook.rules("ece").unwrap();
    let mut level =
        Level::sandbox(Layout::read(&Source::new("board", "SF"), &rules).unwrap(), Level::default_kinds(), &rules);
    level.contract.counters = vec![("a".into(), 9), ("b".into(), 9)];
    let mut table = TestGame { game: Game::as_drawn(&Arc::new(level), &rules, 1).unwrap(), rules };
    table.play("1,1:1,2");
    assert_eq!(["a", "b", "c"].map(|id| table.counter(id)), [1, 1, 1]);
}

#[test]
fn an_effect_that_calls_its_files_own_method_of_strings_is_run_each_time() {
    let script = "local calls = 0
        function string.column() calls = calls + 1 return calls end
        potager.figure { id = 'pair', shape = 'Xx', fixed = true, kinds = 'S', effect = function(board)
          board:clear(board:cell(2, (''):column()))
        end }";
    let table = TestGame::modded(script, "ece", "SS FP");
    let taken = || table.taken(&table.game.preview(None, &table.rules).unwrap().unwrap());
    assert_eq!([taken(), taken()], ["xx x.", "xx .x"]);
}

#[test]
fn a_library_may_note_what_it_will_never_use() {
    for library in [
        "local separator = _G.package.config:sub(1, 1) assert(separator == '/')",
        "local stdout, time = io.stdout, os.time",
        "local type, io =\n_G.type, _G.io\nlocal stdout = io.stdout",
        "local debug = require 'debug' assert(debug.traceback('why') == 'why')",
        "assert(getmetatable(io.stdout) ~= getmetatable {})",
    ] {
        assert_runs(library, "");
    }
}

#[test]
fn a_library_that_asks_is_told_what_is_missing() {
    for library in [
        "local load = load assert(load == nil and not setfenv)",
        "if io then io.write('a') end",
        "local io = io if io then io.write('a') end",
        "local has_clock = os local seed = has_clock and os.time()",
        "assert(type(debug) == 'nil' or debug.traceback())",
        "assert(not pcall(require, 'debug'))",
    ] {
        assert_runs(library, "");
    }
}

#[test]
fn using_what_is_missing_names_it_and_says_what_to_do() {
    const LOAD: &str = "; `load` is not available: scripts cannot load code; make it a module, and `require` that";
    for (library, expected) in [
        ("return function() load('') end", LOAD),
        ("return function() (loadstring or load)('') end", LOAD),
        ("local compile = loadstring or load\nreturn function() compile('') end", LOAD),
        ("local M = { load = load }\nreturn function() M.load('') end", LOAD),
        ("return function() return os.time() end", "; `os` is not available"),
        ("local now = os.clock\nreturn function() return now() end", "; `os` is not available"),
        ("return function() io.stderr:write('a') end", ": `io` is not available"),
        ("return function() io.open('a') end", "; `io` is not available"),
        ("local debug = require 'debug'\nreturn function() debug.gethook() end", "; `debug` is not available"),
        ("return function() coroutine.wrap(print) end", "; `coroutine` is not available"),
        ("return function() collectgarbage() end", "; `collectgarbage` is not available"),
        ("return function() string.dump(print) end", "; `string.dump` is not available"),
        ("return function() unpack {} end", "in Lua 5.4 it is `table.unpack`"),
        ("dofile('a')", "; `dofile` is not available"),
    ] {
        let said = &errors_of(library, "it()")[0];
        assert!(said.starts_with("m/lib/it.lua:") && said.matches(expected).count() == 1, "{library}: {said}");
    }
}

#[test]
fn a_nil_of_the_scripts_own_is_not_blamed_on_the_guard() {
    for library in [
        "local game = {} return function() game.load() end",
        "local unpack = unpack or table.unpack\nreturn function() shwo(unpack {}) end",
    ] {
        let said = &errors_of(library, "it()")[0];
        assert!(said.contains("attempt to call a nil value") && said.ends_with("')"), "{said}");
    }
}

#[test]
fn a_library_in_lib_finds_its_parts_by_its_own_name_as_often_as_it_likes() {
    sound(&[
        ("m/init.lua", "local make = require 'kit.make' for _ = 1, 10000 do assert(make() == 7) end"),
        ("m/lib/kit/make.lua", "return function() return require 'kit.seven' end"),
        ("m/lib/kit/seven.lua", "return 7"),
    ]);
}
