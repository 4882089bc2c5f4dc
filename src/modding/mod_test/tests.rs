use super::*;
use crate::base::Source;
use crate::content::Content;

const SWAP: &str = "rules = 'farm'\nboard = \"S F P\\nO O F\\nM P O\"\nturns = ['3,3:2,3']\n[expect]\n";

fn failures(text: &str, content: &Content) -> Vec<String> {
    let test = ModTest::read(&Source::new("t", text), None, &content.rulebook);
    match test.and_then(|test| run_test(&test, &content.rulebook)) {
        Ok(findings) => {
            findings.iter().map(|found| format!("{}\n{}", found.problem, found.note.as_deref().unwrap_or(""))).collect()
        }
        Err(problem) => vec![problem.to_string()],
    }
}

#[test]
fn each_expectation_passes_when_right_and_fails_at_its_line_when_wrong() {
    let script = "potager.after_turn { id = 'count', effect = function(board) board:add 'turns' end }";
    let content = Content::with_mods(&[("a.lua", script)]);
    for (right, wrong, message) in [
        ("fired = ['line3']", "fired = []", "`fired` is [\"line3\"], not []"),
        ("score = 3", "score = 4", "`score` is 3, not 4"),
        ("waves = 1", "waves = 2", "`waves` is 1, not 2"),
        ("credit = { o = 3, S = 0 }", "credit.S = 3", "`credit.S` is 0, not 3"),
        ("counters.turns = 1", "counters.turns = 0", "`counters.turns` is 1, not 0"),
        ("outcome = 'unfinished'", "outcome = 'won'", "`outcome` is Unfinished, not Won"),
        ("board = \"...\\n?F?\\nMPF\"", "board = '...'", "the board differs in 9"),
        ("score = 3", "refused = true", "`refused` is false, not true"),
        ("score = 3", "scor = 3", "did you mean `score`?"),
    ] {
        assert_eq!(failures(&format!("{SWAP}{right}"), &content), [""; 0]);
        let said = failures(&format!("{SWAP}{wrong}"), &content).concat();
        assert!(said.starts_with("t:5:") && said.contains(message), "{said}");
    }
    assert!(failures(SWAP, &content)[0].contains("expects nothing"));
    let far = SWAP.replace("3,3:2,3", "3,3:1,1");
    assert!(failures(&format!("{far}score = 0"), &content)[0].starts_with("t:3:9: `3,3:1,1` is refused"));
    assert_eq!(failures(&format!("{far}refused = true"), &content), [""; 0]);
}

#[test]
fn a_wrong_board_is_drawn_beside_the_right_one() {
    insta::assert_snapshot!(failures(&format!("{SWAP}board = \"...\\nS?M\\nMPF\""), &Content::built_in()).concat(), @r"
    t:5:9: the board differs in 1 of its cells
    before    expected    got      differs
    S F P     . . .       . . .    · · ·
    O O F     S ? M       S F P    · · X
    M P O     M P F       M P F    · · ·
    wave 1  Line of three: 3
    ");
}

#[test]
fn every_built_in_figure_and_bonus_has_a_test_that_passes() {
    let content = Content::built_in();
    let mut tested = Vec::new();
    for file in &content.tests {
        let test = ModTest::read(file.source.as_ref().unwrap(), file.package.as_deref(), &content.rulebook).unwrap();
        let failures: Vec<_> =
            run_test(&test, &content.rulebook).unwrap().into_iter().map(|found| found.problem).collect();
        assert_eq!(failures, []);
        tested.extend(test.keys.expect.fired.iter().flatten().map(|id| test.definitions.full_id(id)));
    }
    let definitions = content.rulebook.definitions();
    let all = definitions.all().map(|(_, rule)| rule).filter(|rule| rule.figure().is_some() || rule.bonus().is_some());
    let untested: Vec<_> = all.map(|rule| rule.id.to_string()).filter(|id| !tested.contains(id)).collect();
    assert_eq!(untested, [""; 0]);
}

#[test]
fn a_test_with_no_turn_runs_the_listeners_of_a_fall_whether_or_not_anything_falls() {
    let script = "potager.on { id = 'gather', event = 'fall', effect = function(board)
        local landed = board:of_kind('M') & board:row(board.rows)
        board:clear(landed)
        board:add('gathered', #landed)
      end }";
    let content = Content::with_mods(&[("a.lua", script)]);
    for board in ["SMP\\nOOO", "SFP\\nOMO"] {
        let test = format!("rules = 'farm'\nboard = \"{board}\"\n[expect]\ncounters.gathered = 1");
        assert_eq!(failures(&test, &content), [""; 0]);
    }
}
