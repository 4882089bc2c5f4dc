//! A board for each of garden's figures, specials, combos and tiles.

use super::*;
use crate::match3::{Redeal, Target};

/// What fired in the first wave, and what it took.
fn first_wave(board: &str, turn: &str) -> (String, String) {
    let mut table = TestGame::new("garden", board);
    let waves = table.play(turn);
    (table.fired(&waves[0]), table.taken(&waves[0]))
}

fn is(fired: &str, taken: &str) -> (String, String) {
    (fired.into(), taken.into())
}

#[test]
fn large_figures_leave_specials() {
    let figures = [
        ("SSFS ..S.", "2,3:1,3", "S| at 1,3"),
        ("S. S. FS S.", "3,2:3,1", "S= at 3,1"),
        ("SSFSS ..S..", "2,3:1,3", "_@ at 1,3"),
        ("S.. S.. SSS", "", "S% at 3,1"),
        ("SSS .S. .S.", "", "S% at 1,2"),
        (".S. SSS .S.", "", "S% at 2,2"),
        ("SS. SFS", "2,3:2,2", "S^ at 2,2"),
    ];
    for (board, turn, placed) in figures {
        let mut table = TestGame::new("garden", board);
        let waves = table.play(turn);
        assert_eq!(table.placed(&waves[0]), placed);
    }
}

#[test]
fn a_furrow_clears_its_row_and_a_trellis_its_column() {
    assert_eq!(first_wave(".S. .S=. .S.", ""), is("line3 furrow", ".x. xxx .x."));
    assert_eq!(first_wave("... S|SS ...", ""), is("line3 trellis", "x.. xxx x.."));
}

#[test]
fn a_pod_bursts_twice() {
    let mut table = TestGame::new("garden", "PM.. .... SSS%. ....");
    let waves = table.play("");
    assert_eq!((table.fired(&waves[0]), table.taken(&waves[0])), is("line3 pod", ".... .xxx xxxx .xxx"));
    assert_eq!((table.fired(&waves[1]), table.taken(&waves[1])), is("pod", ".... .xxx .xxx .xxx"));
    assert_eq!((waves.len(), waves[1].credit().collect::<Vec<_>>()), (2, vec![(kind('M'), 1)]));
}

#[test]
fn a_rainbow_caught_in_a_blast_takes_the_commonest_kind() {
    assert_eq!(first_wave("S=SS_@ PFPF .P.P", ""), is("line3 furrow rainbow", "xxxx x.x. .x.x"));
}

#[test]
fn a_bee_flies_to_a_needed_tile_else_a_needed_item() {
    for (tiles, taken) in [(vec![("frost".to_owned(), 1)], "xxx. ...x"), (vec![], "xxx. .x..")] {
        let mut table = TestGame::with("", "garden", "S^SSF FPMO[frost]", |level| {
            level.contract.kinds = vec![(kind('P'), 5)];
            level.contract.tiles = tiles;
        });
        let waves = table.play("");
        assert_eq!(table.taken(&waves[0]), taken);
    }
}

fn combo(a: &str, b: &str) -> (String, String) {
    first_wave(&format!("..... ..... .{a}{b}.. ..... ....."), "3,2:3,3")
}

#[test]
fn two_stripes_clear_a_row_and_a_column_even_when_identical() {
    for (a, b) in [("S=", "F|"), ("S=", "S="), ("S|", "F|")] {
        assert_eq!(combo(a, b), is("crossed_furrows", "..x.. ..x.. xxxxx ..x.. ..x.."));
    }
}

#[test]
fn a_stripe_and_a_pod_clear_three_rows_and_three_columns() {
    for (a, b) in [("S=", "F%"), ("S%", "F|")] {
        assert_eq!(combo(a, b), is("plough", ".xxx. xxxxx xxxxx xxxxx .xxx."));
    }
}

#[test]
fn two_pods_burst_twice_over_five_by_five() {
    let mut table = TestGame::new("garden", "S%F%....");
    let waves = table.play("1,1:1,2");
    assert_eq!(waves.iter().map(|wave| table.taken(wave)).collect::<Vec<_>>(), ["xxxx..", "xxxx.."]);
}

#[test]
fn a_rainbow_harvests_the_kind_that_it_is_swapped_with() {
    for turn in ["1,1:1,2", "1,2:1,1"] {
        assert_eq!(first_wave("_@SF FPS", turn), is("harvest", "xx. ..x"));
    }
    assert_eq!(first_wave("_@_@F FPS", "1,1:1,2"), is("double_rainbow", "xxx xxx"));
}

#[test]
fn a_rainbow_sows_any_other_special_and_sets_them_all_off() {
    for (mark, ids) in
        [("%", &["pod"][..]), ("^", &["bee"]), ("=", &["furrow", "trellis"]), ("|", &["furrow", "trellis"])]
    {
        let mut table = TestGame::new("garden", &format!("_@S{mark}F.. FPM.S"));
        let waves = table.play("1,1:1,2");
        assert_eq!((table.fired(&waves[0]), waves[0].placed.len()), ("sowing".into(), 3));
        assert_eq!(table.fired(&waves[1]).split(' ').filter(|id| ids.contains(id)).count(), 3);
    }
}

#[test]
fn two_bees_make_a_swarm_of_five() {
    let (fired, taken) = combo("S^", "F^");
    assert_eq!((&*fired, taken.matches('x').count()), ("swarm", 7));
}

#[test]
fn a_bee_carries_a_special_to_its_target() {
    for (mark, taken) in [("=", "xx.. .... xxxx"), ("|", "xx.x ...x ...x"), ("%", "xx.. ..xx ..xx")] {
        let board = format!("S^F{mark}.. .... ...P");
        let mut table = TestGame::with("", "garden", &board, |level| level.contract.kinds = vec![(kind('P'), 5)]);
        let waves = table.play("1,1:1,2");
        assert_eq!((table.fired(&waves[0]), table.taken(&waves[0])), is("carrier_bee", taken));
    }
}

#[test]
fn every_pair_of_specials_has_a_combo_of_its_own() {
    let specials = ["S=", "F|", "P%", "O^", "_@"];
    for (a, b) in specials.into_iter().flat_map(|a| specials.map(|b| (a, b))) {
        let (fired, _) = combo(a, b);
        assert!(!fired.is_empty() && fired != "harvest", "{a} and {b}");
    }
}

#[test]
fn frost_loses_a_layer_under_a_match_and_counts_when_it_is_gone() {
    let board = "S[frost]S[frost:2]S F[frost]..";
    let mut table = TestGame::with("", "garden", board, |level| level.contract.tiles = vec![("frost".into(), 3)]);
    table.play("");
    assert_eq!(table.board(), "..[frost]. F[frost]..");
    assert_eq!(table.game.status().needed(Target::Tile(table.rules.find("frost").unwrap())), 2);
}

#[test]
fn a_crate_breaks_beside_a_match_or_in_a_blast_and_items_fall_past_it() {
    let mut table = TestGame::new("garden", "FP.. .[crate:2].[crate]..[crate] SSS.");
    table.play("");
    assert_eq!(table.board(), ".... .[crate]...[crate] FP..");
    let mut table = TestGame::new("garden", "S=SS..[crate:3]");
    table.play("");
    assert_eq!(table.board(), ".....[crate:2]");
}

#[test]
fn bindweed_spreads_only_on_a_turn_that_cuts_none() {
    let mut table = TestGame::new("garden", "SSFS#P.[bindweed]");
    table.play("1,4:1,3");
    assert_eq!(table.board(), "...F#.[bindweed].[bindweed]");
    let mut table = TestGame::new("garden", ".[bindweed]SSFS#P.[bindweed]");
    table.play("1,5:1,4");
    assert_eq!(table.board(), "....F#P.[bindweed]");
}

#[test]
fn a_dead_board_is_dealt_again_but_a_combo_counts_as_a_move() {
    for (board, redeals) in [("SFPO MSFP OMSF", vec![Redeal::NoMove]), ("S=F|PO MSFP OMSF", vec![])] {
        let mut table = TestGame::new("garden", board);
        let mut log = EventLog::default();
        table.game.resolve(None, &table.rules, &mut log).unwrap();
        assert_eq!(log.redeals().collect::<Vec<_>>(), redeals);
        assert!(table.game.legal_turns(&table.rules).sure().next().is_some());
    }
}
