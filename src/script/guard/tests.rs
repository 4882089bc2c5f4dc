use mlua::FromLuaMulti;

use super::*;

/// The scope of `a.lua`.
const A: FileScope = FileScope(0);

fn new_guard() -> Guard {
    Guard::new(EngineVersion::default())
}

fn run_in<R: FromLuaMulti>(guard: &Guard, name: &str, text: &str) -> Result<R, LuaError> {
    let scope = if name == "b.lua" { FileScope(1) } else { A };
    guard.begin();
    guard.call(scope, &guard.compile(&Source::new(name, text), guard.environment(scope, None).unwrap())?, ())
}

fn answer(text: &str) -> String {
    run_in(&new_guard(), "a.lua", text).unwrap()
}

fn failure(text: &str) -> String {
    run_in::<()>(&new_guard(), "a.lua", text).unwrap_err().to_string()
}

#[test]
fn runaways_are_stopped_and_leave_the_state_usable() {
    let guard = new_guard();
    for script in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "local s = 'x' while true do s = s .. s end",
        "local function grow() local s = 'x' while true do s = s .. s end end pcall(grow)",
        "local s = ('x'):rep(1 << 22) while true do local _ = s .. 'y' end",
        "local t = {} while true do table.insert(t, 1, 0) end",
        "while true do print(('x'):rep(1 << 20)) end",
        "pcall(string.rep, 'x', 1 << 30)",
        "(''):rep(1 << 50)",
        "string.rep('', '1e15')",
        "table.move({}, 1, 1 << 50, 1)",
        "local t = {} setmetatable(t, { __call = t }) t()",
        "local t = print for _ = 1, 9000 do t = setmetatable({}, { __call = t }) end t()",
        "local t = {} setmetatable(t, { __call = t, __add = t }) local _ = t + 1",
        "local s, t = (' '):rep(1 << 20) .. 1, {} for i = 1, 99999 do t[i] = s end string.char(table.unpack(t))",
        "local s, t = ('x'):rep(1 << 20), {} for i = 1, 99999 do t[i] = s end math.max(table.unpack(t))",
        "local s, t = (' '):rep(1 << 20) .. 1, {} for i = 1, 99999 do t[i] = s end utf8.char(table.unpack(t))",
        "local s, t = ('x'):rep(1 << 20), {} for i = 1, 99999 do t[i] = s end s.format(('%.1s'):rep(#t), table.unpack(t))",
        "local s, t = ('\\0'):rep(1 << 20), {} for i = 1, 24 do t[s .. i] = i end for _ in pairs(t) do end",
        "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 50)",
        "('a'):rep(60):find(('a*'):rep(20) .. 'b')",
        "('a'):rep(60):gsub(('a?'):rep(60) .. 'b', '')",
        "for _ in ('a'):rep(60):gmatch(('.-'):rep(20) .. 'b') do end",
        "('a'):rep(1 << 21):find(('a'):rep(1 << 20) .. 'b', 1, true)",
        "('a'):rep(1 << 16):gsub('', ('%0'):rep(1 << 20))",
        "local m = {} local t = setmetatable({}, m)
         m.__len = function() return 1 << 50 end
         while true do table.insert(t, 1, 0) end",
        "local m = {} local t = setmetatable({}, m) m.__call = t t()",
        "table.sort(setmetatable({}, { __len = function() return 1 << 50 end }))",
        "local n = 0 local function grows() n = n * (1 << 25) + 1 return n end
         table.remove(setmetatable({}, { __len = grows }), 1)",
    ] {
        let failure = run_in::<()>(&guard, "a.lua", script).unwrap_err();
        assert!(&*failure.file == "a.lua" && failure.message.starts_with("stopped"), "{script}: {failure}");
        assert_eq!(run_in(&guard, "b.lua", "return #('x'):rep(1 << 20)"), Ok(1 << 20));
    }
}

/// Each of these would keep Lua's C code busy for minutes, in what counts as one instruction.
#[test]
fn the_guard_sees_inside_long_library_calls() {
    let deep = "local t = {} for _ = 1, 50 do t = setmetatable({}, { __index = t, __newindex = t }) end";
    for call in ["table.move(t, 1, 999, 2)", "table.unpack(t, 1, 999)", "('x'):rep(999):gsub('.', t)"] {
        let guard = new_guard();
        let script = format!(
            "{deep} return function(left)
            local before = left() local _ = {call} return before - left() end"
        );
        let left = guard.lua().create_function(|lua, ()| Ok(Guard::of(lua).budget().instructions_left())).unwrap();
        let counted: u64 = guard.call(A, &run_in(&guard, "a.lua", &script).unwrap(), left).unwrap();
        assert!(counted > 50 * 999, "{call}: {counted}");
    }
}

#[test]
fn the_limits_are_looked_at_more_often_when_strings_can_be_long() {
    let looks_in_40_instructions = |bytes: usize| {
        let guard = new_guard();
        let left = guard.lua().create_function(|lua, ()| Ok(Guard::of(lua).budget().instructions_left())).unwrap();
        let script = format!("local s = ('x'):rep(1024):rep({bytes} // 1024) for _ = 1, 200 do end return function(left)
            local seen, n = {{}}, 0 for i = 1, 10 do seen[left()] = s end for _ in pairs(seen) do n = n + 1 end return n end");
        guard.call::<u32>(A, &run_in(&guard, "a.lua", &script).unwrap(), left).unwrap()
    };
    assert!(looks_in_40_instructions(1) <= 2 && looks_in_40_instructions(16 << 20) >= 8);
}

#[test]
fn a_file_that_would_take_minutes_to_compile_is_refused() {
    assert!(
        failure(&format!("if {} then end", ["x"; 20_000].join(" or "))).starts_with("a.lua: a file may have 10000")
    );
    assert_eq!(answer(&format!("return #'{}'", " or ".repeat(20_000))), "80000");
}

#[test]
fn memory_that_a_failed_script_keeps_does_not_fail_the_others() {
    let guard = new_guard();
    let script = "local kept, big = {}, ('x'):rep(9999)
        return function() while true do kept = { kept, big .. 'x' } end end";
    let hoarder: Function = run_in(&guard, "a.lua", script).unwrap();
    assert!(guard.call::<()>(A, &hoarder, ()).unwrap_err().message.contains("memory"));
    assert_eq!(run_in(&guard, "b.lua", "return #('x'):rep(1 << 20)"), Ok(1 << 20));
}

#[test]
fn many_calls_share_the_budget_of_a_turn() {
    let guard = new_guard();
    let work = guard.lua().create_function(|lua, ()| Guard::of(lua).budget().charge(4_000_000)).unwrap();
    assert_eq!((0..30).take_while(|_| guard.call::<()>(A, &work, ()).is_ok()).count(), 25);
    guard.begin();
    assert_eq!(guard.call(A, &work, ()), Ok(()));
}

#[test]
fn failures_say_where_and_why() {
    for (script, expected) in [
        ("\nerror('no')", "a.lua:2: no"),
        ("\nerror('no', 0)", "a.lua:2: no"),
        ("local function f() error('no', 2) end\nf()", "a.lua:2: no"),
        ("\nerror(setmetatable({}, { __tostring = function() while true do end end }))", "a.lua:2: `error` was given"),
        ("\nlocal function down() return 1 + down() end down()", "a.lua: stopped at 64 MiB"),
        ("\nwhile true do end", "a.lua:2: stopped after 5 million instructions"),
        ("\nlocal _ = ('x'):rep({})", "a.lua:2: bad argument #2 to 'rep'"),
        ("total = 1\nprint(totl)", "a.lua:2: `totl` was never set; did you mean `total`?"),
        ("unpack {}", "a.lua:1: `unpack` was never set; in Lua 5.4 it is `table.unpack`"),
        ("io.open('a')", "a.lua:1: `io` is not available"),
        ("coroutine.wrap(print)", "a.lua:1: `coroutine` is not available"),
        ("math.random(3)", "a.lua:1: scripts have no chance of their own"),
        ("local _ = ('%p'):format('')", "a.lua:1: `%p` is not available"),
        ("setmetatable({}, { __gc = print })", "a.lua:1: `__gc` is not available"),
        (
            "local m = {} local t = setmetatable({}, m) m.__close = print local _ <close> = t",
            "a.lua:1: variable '_' got a non-closable value; `__close` is not available",
        ),
        ("\nlocal _ = 1 + setmetatable({}, {})", "a.lua:2: attempt to perform arithmetic on a table value"),
        ("\nlocal _ = setmetatable({}, {}) <= 1", "a.lua:2: attempt to compare table with number"),
        ("\nsetmetatable({}, {})()", "a.lua:2: attempt to call a table value"),
        ("local t = {} t.__index = t setmetatable(t, t)\nlocal _ = t.x", "a.lua:2: '__index' chain too long"),
        ("local m = { __index = function() error('no', 2) end }\nlocal _ = setmetatable({}, m).x", "a.lua:2: no"),
        ("\nsetmetatable(setmetatable({}, { __metatable = false }), nil)", "a.lua:2: cannot change a protected"),
        ("getmetatable('').__mod = print", "a.lua:1: the metatable of strings cannot be changed"),
        ("setmetatable(_G, nil)", "a.lua:1: this table belongs to the game"),
        ("for _ in pairs({ [{}] = 1, [{}] = 2 }) do end", "a.lua:1: keys that are tables have no order"),
        ("\x1bLua", "a.lua: attempt to load a binary chunk"),
        ("#!/usr/bin/lua\nx = = 1", "a.lua:2: unexpected symbol"),
        ("\nid = “rake”", "a.lua:2: curly quotes"),
        ("id = \"rake”\n", "a.lua:1: unfinished string near '\"rake”'; a curly quote"),
        ("— a comment", "a.lua:1: this line has a long dash"),
        ("été = 1", "a.lua:1: accents"),
        ("if 1 != 2 then end", "a.lua:1: 'then' expected near '!'; Lua writes `~=`"),
        ("n += 1", "a.lua:1: syntax error near '+'; Lua has no `+=`"),
        ("t = {\na = 1\nb = 2 }", "a.lua:3: '}' expected (to close '{' at line 1) near 'b'; is a comma missing"),
    ] {
        assert!(failure(script).starts_with(expected), "{script}: {}", failure(script));
    }
}

#[test]
fn a_long_name_is_kept_whole() {
    for name in ["é".repeat(50) + "/a.lua", "é".repeat(50) + "/ab.lua"] {
        for script in ["\nerror('no')", "\nx = = 1"] {
            let failure = run_in::<()>(&new_guard(), &name, script).unwrap_err();
            assert_eq!((&*failure.file, failure.line), (&*name, Some(2)));
            assert!(!failure.message.contains(".lua"), "{failure}");
        }
    }
}

#[test]
fn rust_functions_know_their_caller_and_inner_failures_keep_their_place() {
    let guard = new_guard();
    let globals = guard.environment(A, None).unwrap();
    let here = |lua: &Lua, ()| Err::<(), _>(mlua::Error::runtime(Guard::of(lua).caller().unwrap().excerpt.unwrap()));
    let inner = |lua: &Lua, ()| Ok(run_in::<()>(&Guard::of(lua), "inner.lua", "\n\nerror('no')")?);
    globals.set("here", guard.lua().create_function(here).unwrap()).unwrap();
    globals.set("inner", guard.lua().create_function(inner).unwrap()).unwrap();
    for (script, expected) in [("\nhere()", "a.lua:2: here()"), ("inner()", "inner.lua:3: no")] {
        let file = guard.compile(&Source::new("a.lua", script), globals.clone()).unwrap();
        assert_eq!(guard.problem(&guard.call::<()>(A, &file, ()).unwrap_err()).to_string(), expected);
    }
}

#[test]
#[should_panic = "a bug in the game"]
fn a_panic_is_not_blamed_on_the_script() {
    let guard = new_guard();
    let bug = guard.lua().create_function(|_, ()| -> mlua::Result<()> { panic!("a bug in the game") }).unwrap();
    let file = guard.compile(&Source::new("a.lua", "pcall(...)"), guard.environment(A, None).unwrap()).unwrap();
    let _ = guard.call::<()>(A, &file, bug);
}

#[test]
fn a_file_cannot_alter_what_another_sees() {
    let guard = new_guard();
    let vandal = "string.upper, table.concat, math.pi, utf8.char, type, mine = nil, nil, 3, nil, nil, 1
        getmetatable('').__index.lower = nil
        rawset(getmetatable(''), '__index', {})
        assert(('').upper == nil and getmetatable(_G) == nil and type == nil and string.dump == nil)";
    run_in::<()>(&guard, "a.lua", vandal).unwrap();
    let witness = "return table.concat { ('a'):upper(), string.upper('b'), utf8.char(67), type(rawget(_G, 'mine')) }
        .. math.floor(math.pi * 10)";
    assert_eq!(run_in(&guard, "b.lua", witness), Ok("ABCnil31".to_owned()));
}

#[test]
fn nothing_depends_on_the_process() {
    let map = "local t, seen = { b = 1, a = 1, [10] = 1, [2] = 1, [-0.5] = 1, [true] = 1, [false] = 1 }, ''";
    for keys in ["pairs(t)", "next, t"] {
        let script = format!("{map} for k in {keys} do t[k] = nil seen = seen .. tostring(k) .. ' ' end return seen");
        assert_eq!(answer(&script), "-0.5 2 10 a b false true ");
    }
    assert_eq!(answer("return tostring({}) .. (' %s %d%%p'):format(print, 1)"), "table function 1%p");
    assert_eq!(answer("return tostring(0/0) .. tostring(-(0/0)) .. (' %s %g'):format(0/0, 0/0)"), "nannan nan nan");
    let digits = "return ('%.17g %.17g %s'):format(math.sin(1), math.exp(1), math.log(1000, 10))";
    assert_eq!(answer(digits), "0.8414709848078965 2.7182818284590455 3.0");
    let objects = "local t, seen = {}, '' for i = 1, 9 do t[setmetatable({}, {})] = i end
        for _, i in pairs(t) do seen = seen .. i end return seen";
    assert_eq!(answer(objects), "123456789");
    let mixins = "local t, seen = setmetatable({}, { __mode = 'k' }), ''
        for i = 1, 8 do t[i % 2 == 0 and {} or function() return i end] = i end
        t[setmetatable({}, {})] = 0
        for _, i in pairs(t) do seen = seen .. i end return seen";
    assert_eq!(answer(mixins), "012345678");
    let stable = "local t = {} for i = 1, 500 do t[i] = i end
        table.sort(t, function(a, b) return a % 3 < b % 3 end)
        return table.concat(t, ' ', 165, 168)";
    assert_eq!(answer(stable), "495 498 1 4");
}

#[test]
fn ordinary_lua_works() {
    for (script, expected) in [
        ("best = nil return tostring(best)", "nil"),
        ("return\u{a0}'a'\u{202f}..\u{200b} 'é'", "aé"),
        ("return select(2, pcall(error, 'no'))", "no"),
        ("local step = pairs { a = 0 } return select(2, step({ b = 1, c = 2 }, 'b')) .. step { d = 1 }", "2d"),
        ("local step, t = pairs { 7, 8 } return step(t) .. step(t) .. step(t, 1) .. step(t, 1)", "1122"),
        ("local step = pairs { a = 1, b = 2 } return step() .. step()", "ab"),
        ("local t = setmetatable({ {} }, { __mode = 'v' }) for _ = 1, 1e5 do local _ = {} end return #t", "1"),
        ("return setmetatable({}, { __call = setmetatable({}, { __call = function(_, _, n) return n end }) })(4)", "4"),
        ("local t = setmetatable({ 1, 2, 3 }, {}) return table.concat(table.move(t, 1, 2, 2, t))", "112"),
        ("local V = {} local zero = setmetatable({}, V) V.__unm = type setmetatable({}, V) return -zero", "table"),
        ("return math.max(1, 5, 3.5) .. math.min(4, 2) .. math.atan(0)", "520.0"),
        ("return select(2, xpcall(error, string.upper, 'no'))", "NO"),
        ("local C = { n = 'x' } local o = setmetatable({}, C) C.__index = C return o.n .. getmetatable(o).n", "xx"),
        ("local t = { 'b' } table.insert(t, 'c') table.insert(t, 1, 'a') return table.remove(t, 2) .. #t", "b2"),
        ("return ((' a b '):rep(400):match('^%s*(.-)%s*(%S+)%s+(%S+)%s*$')):sub(1, 3)", "a b"),
        (
            "local n = 0 for _ in ('k = 1, v = 2\\n'):rep(5000):gmatch('(%w+)%s*=%s*(%d+)') do n = n + 1 end return n",
            "10000",
        ),
        ("return ('a.b'):find('.', -2, true) .. ('abc'):gsub('%w', { a = 1 })", "21bc"),
    ] {
        assert_eq!(answer(script), expected, "{script}");
    }
}

#[test]
fn a_flood_fill_of_the_largest_board_is_within_the_limits() {
    let script = "local unseen, order = {}, {}
        for row = 1, 64 do for col = 1, 64 do unseen[row .. ',' .. col] = true end end
        while next(unseen) do
          local queue = { (next(unseen)) }
          while #queue > 0 do
            local key = table.remove(queue, 1)
            if unseen[key] then
              unseen[key] = nil
              table.insert(order, key)
              local row, col = key:match('(%d+),(%d+)')
              for _, step in ipairs { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } } do
                table.insert(queue, ('%d,%d'):format(row + step[1], col + step[2]))
              end
            end
          end
        end
        table.sort(order)
        return #order";
    assert_eq!(answer(script), "4096");
}

#[test]
fn the_latest_printed_lines_are_kept_as_plain_text() {
    let guard = new_guard();
    run_in::<()>(&guard, "a.lua", "for i = 1, 1000 do print(i, nil, {}, '\\27[2J') end").unwrap();
    let printed = guard.take_printed();
    assert_eq!((printed.len(), printed[199].as_str()), (200, "a.lua:1: 1000 nil table �[2J"));
    assert!(guard.take_printed().is_empty());
    run_in::<()>(&guard, "a.lua", "warn('@on') warn('too ', 'old')").unwrap();
    assert_eq!(guard.take_printed(), ["a.lua:1: too old"]);
}

#[test]
fn a_metamethod_counts_from_when_it_is_added_until_it_is_removed() {
    for (event, handler, expression, with, without) in [
        ("eq", "function() return 1 end", "a == b", "true", "false"),
        ("len", "function() return 7 end", "#a", "7", "1"),
        ("len", "function() return 0 end", "table.concat(a)", "", "x"),
        ("index", "{ k = 2 }", "a.k", "2", "nil"),
        ("index", "function(_, key) return key end", "a.k", "k", "nil"),
        ("newindex", "{}", "(function() a.k = 1 return a.k end)()", "nil", "1"),
        ("call", "function(_, n) return n end", "a(3)", "3", "error"),
        ("add", "function(l) return l end", "'5' + a", "5", "error"),
        ("shl", "function() return 4 end", "setmetatable({}, {}) << a", "4", "error"),
        ("unm", "function() return 4 end", "-a", "4", "error"),
        ("concat", "function(_, r) return r end", "a .. 'z'", "z", "error"),
        ("lt", "function() return true end", "a < b", "true", "error"),
        ("lt", "function() return true end", "a <= b", "false", "error"),
        ("le", "function() return true end", "a >= b", "true", "error"),
        ("tostring", "function() return 'me' end", "('%s'):format(a)", "me", "table"),
        ("name", "'Point'", "tostring(a)", "Point", "table"),
        ("pairs", "function() return 8 end", "pairs(a) == 8", "true", "false"),
        ("metatable", "'locked'", "getmetatable(a)", "locked", "table"),
    ] {
        let script = format!(
            "local class = {{}}
            local a, b = setmetatable({{ 'x' }}, class), setmetatable({{}}, class)
            local function see()
              local ok, value = pcall(function() return {expression} end)
              return ok and tostring(value) or 'error'
            end
            class.__{event} = {handler}
            local with = see()
            class.__{event} = nil
            return with .. ' ' .. see()"
        );
        assert_eq!(answer(&script), format!("{with} {without}"), "{expression}");
    }
}

#[test]
fn what_would_escape_the_guard_cannot_be_slipped_into_a_metatable() {
    let script = "local class = {} local t = setmetatable({ {} }, class) setmetatable({}, class)
        class.__mode = 'v'
        class.__gc = function() while true do end end
        for _ = 1, 1e5 do local _ = {} end
        return #t";
    assert_eq!(answer(script), "1");
}

#[test]
fn classes_inherit_as_deep_as_in_lua_and_can_change_their_index() {
    let deep = "local root = { k = 1 } local t = root
        for _ = 1, 1900 do t = setmetatable({}, { __index = t, __newindex = t }) end
        t.k = 2
        return t.k .. root.k";
    assert_eq!(answer(deep), "22");
    let changed = "local class = { k = 1 } class.__index = class local t = setmetatable({}, class)
        local before = t.k
        class.__index = { k = 2 }
        return before .. t.k";
    assert_eq!(answer(changed), "12");
}

#[test]
fn every_global_can_be_found_in_the_table_of_globals() {
    assert_eq!(answer("print = nil return type(rawget(_G, 'utf8')) .. type(rawget(_G, 'print'))"), "tablenil");
}
