//! Random sequences of API calls, with likely and unlikely arguments, end in a game or an error and never in a panic.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::content::Content;

const NUMBERS: &[&str] = &[
    "1",
    "2",
    "3",
    "5",
    "9",
    "10",
    "0",
    "-1",
    "64",
    "65",
    "1 << 15",
    "1 << 62",
    "math.mininteger",
    "2.5",
    "0/0",
    "1/0",
];
const WORDS: &[&str] =
    &["'S'", "'f'", "'Z'", "''", "'star'", "'bomb'", "'moss'", "'rock'", "'rising'", "'diagonal'", "'\\255'", "nil"];
const SETS: &[&str] =
    &["set", "board:all()", "board:none()", "event.cells", "~set", "set | board:row(1)", "board:all() - set"];
const ODDITIES: &[&str] =
    &["board", "event", "{}", "{ set }", "print", "true", "event.kind", "event.row", "event.choice", "#set"];

/// What suits a parameter of that name or, now and then, anything at all.
fn argument(parameter: &str) -> BoxedStrategy<&'static str> {
    let likely = match parameter {
        "taken" | "among" => SETS,
        "kind" => &WORDS[..3],
        "special" => &["'star'", "nil"],
        "tile" => &["'moss'", "'rock'"],
        "id" | "name" | "direction" | "bonus" | "kind_or_tile" => WORDS,
        _ => NUMBERS,
    };
    prop_oneof![8 => select(likely), 1 => select([NUMBERS, WORDS, SETS, ODDITIES].concat())].boxed()
}

/// A call of any method in the stubs. Its error is caught, so that the next is made too; a set that it gives is kept.
fn call() -> impl Strategy<Value = String> {
    let stubs = crate::content::built_in_text("scripts/.potager/api.lua").lines();
    let methods = stubs.filter_map(|line| line.strip_prefix("function ")?.strip_suffix(") end")?.split_once('('));
    select(methods.filter(|(name, _)| name.contains(':')).collect::<Vec<_>>()).prop_flat_map(|(name, parameters)| {
        parameters.split(", ").map(argument).collect::<Vec<_>>().prop_map(move |arguments| {
            let call = format!("{}({})", name.replace("cells:", "set:"), arguments.join(", "));
            format!("pcall(function() local got = {call}; set = type(got) == 'userdata' and got or set end)")
        })
    })
}

const DEFINITIONS: &[&str] = &[
    "figure { id = 'it', line = 3, effect = act }",
    "figure { id = 'it', shape = 'x y X', when = function(b, e) return #act(b, e) > 70 end }",
    "figure { id = 'it', find = function(b) return { b.turn == 0 and b:none() or act(b, {}) } end }",
    "special { id = 'it', effect = act, points = function(e, b) return #act(b, e) end }",
    "bonus { id = 'it', asks = 'cell', effect = act }",
    "combo { id = 'it', pair = { 'star', 'item' }, effect = act }",
    "tile { id = 'it', layers = 2, effect = act }",
    "tile { id = 'it', blocks = true, effect = act }",
    "after_turn { id = 'it', effect = act }",
];

fn try_out(script: &str) -> Content {
    let content = Content::with_mods(&[("fuzz.lua", script)]);
    let rules = content.rulebook.rules("ece").unwrap();
    let mut check = Checker::new(&content.rulebook);
    check.try_definitions(rules.clone(), &crate::match3::Level::default_kinds(), |id| !rules[id].is_built_in);
    content
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(80))]

    #[test]
    fn calls_in_a_callback(definition in select(DEFINITIONS), calls in prop::collection::vec(call(), 1..12)) {
        let script = format!(
            "local function act(board, event) local set = board:cell(2, 2)\n{}\nreturn set end
            potager.tile {{ id = 'moss' }} potager.tile {{ id = 'rock', blocks = true }} potager.{definition}",
            calls.join("\n"),
        );
        prop_assert_eq!(&try_out(&script).problems, &[]);
    }

    #[test]
    fn definitions_with_any_fields(statements in prop::collection::vec(statement(), 1..4)) {
        let content = try_out(&statements.join("\n"));
        for error in content.errors() {
            prop_assert!(error.to_string().starts_with("fuzz.lua:"), "{}", error);
        }
    }
}

/// A sound definition, then a change to one of its fields that may or may not be.
fn statement() -> impl Strategy<Value = String> {
    /// With `DEFINITIONS`, one of each type, so that every field meets a definition that takes it.
    const OTHER_DEFINITIONS: &[&str] = &[
        "adjust { id = 'it', points = function(points) return points end }",
        "counter { id = 'it', cells = act }",
        "on { id = 'it', event = 'fired', effect = act }",
        "spawn { id = 'it', item = function() return 'S' end }",
        "move { id = 'it', effect = act }",
        "relic { id = 'it' }",
    ];
    const MORE: &[&str] = &[
        "act",
        "'x x'",
        "'X'",
        "('x'):rep(64)",
        "{ 'it', 'item' }",
        "'ece'",
        "'it'",
        "'#00ff00'",
        "'🍒'",
        "'!'",
        "'blast'",
        "'run'",
        "'path'",
        "'fall'",
        "'random'",
        "true",
        "false",
    ];
    let values = [NUMBERS, WORDS, MORE, &ODDITIES[2..3]].concat();
    let targets = select(&["it", "ece", "line3", "star", "S"][..]);
    let definitions = [DEFINITIONS, OTHER_DEFINITIONS].concat();
    let fields = [crate::script::field_names(), vec!["id"]].concat();
    (select(definitions), targets, select(fields), select(values), 0..3).prop_map(
        |(definition, target, field, value, number)| {
            let statement = format!("potager.{definition} potager.change('{target}', {{ {field} = {value} }})");
            format!(
                "function act(board) return board:none() end {}",
                statement.replace("'it'", &format!("'it{number}'"))
            )
        },
    )
}
