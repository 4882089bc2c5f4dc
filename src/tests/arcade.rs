//! Taps, slides and chains.

use super::*;

fn game(ruleset: &str, board: &str) -> TestGame {
    TestGame::in_package("arcade", &format!("rules = '{ruleset}'\ncontract.M = 99"), board)
}

#[test]
fn a_tap_takes_a_group_and_a_large_one_leaves_a_special() {
    let mut table = game("tapping", "SSSSP SSSFO .[crate]PPOO");
    assert!(table.attempt("arcade:tap@2,4").is_err());
    let waves = table.play("arcade:tap@2,2");
    assert_eq!((&*table.taken(&waves[0]), &*table.placed(&waves[0])), ("xxxx. xxx.. .....", "S% at 2,2"));
    assert!(!table.board().contains("crate"));
}

#[test]
fn a_slide_wraps_round_and_passes_holes_but_a_crate_pins_its_line() {
    let mut table = game("sliding", "PO#SF SMOMP SPMOF");
    assert!(table.attempt("arcade:slide@1,4=1,5").is_err());
    let waves = table.play("arcade:slide@1,4=1,1");
    assert_eq!(table.taken(&waves[1]), "x.... x.... x....");
    // A hand that strays by a row still slides its own.
    assert!(game("sliding", "PO#SF SMOMP SPMOF").attempt("arcade:slide@1,4=2,1").is_ok());
    assert!(game("sliding", "PO.[crate]SF SMOMP SPMOF").attempt("arcade:slide@1,4=1,1").is_err());
}

#[test]
fn a_chain_takes_its_cells_and_a_loop_takes_the_whole_kind() {
    let taken = |turn: &str| {
        let mut table = game("chaining", "SSFS SSPO");
        let wave = table.attempt(turn).ok()?.waves().next()?.0.clone();
        Some(table.taken(&wave))
    };
    assert_eq!([taken("arcade:chain@1,1=1,2"), taken("arcade:chain@1,1=1,2=1,3")], [None, None]);
    assert_eq!(taken("arcade:chain@1,1=1,2=2,2").unwrap(), "xx.. .x..");
    assert_eq!(taken("arcade:chain@1,1=1,2=2,2=2,1").unwrap(), "xx.x xx..");
}
