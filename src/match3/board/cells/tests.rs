//! Holds sets of bits to the standard library's sets.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;

fn positions() -> impl Strategy<Value = BTreeSet<Pos>> {
    let around = |edge: i16| {
        let edgy = || prop_oneof![0..4i16, edge - 4..edge];
        prop::collection::btree_set((edgy(), edgy()).prop_map(|(row, col)| Pos::new(row, col)), 0..20)
    };
    // Sets that just fit in one number, that just do not, and that reach the largest board's edge.
    prop_oneof![around(11), around(12), around(64)]
}

fn all_where(test: impl Fn(Pos) -> bool) -> Cells {
    (0..64).flat_map(|row| (0..64).map(move |col| Pos::new(row, col))).filter(|&pos| test(pos)).collect()
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(96))]

    #[test]
    fn bit_rows_behave_as_sets(a in positions(), b in positions(), by in (-70..70i16, -70..70i16), reach in 0..4i16) {
        let left: Cells = a.iter().copied().collect();
        let right: Cells = b.iter().copied().collect();
        let by = Pos::new(by.0, by.1);
        prop_assert_eq!(left.iter().collect::<Vec<_>>(), a.iter().copied().collect::<Vec<_>>());
        prop_assert_eq!((left.len(), left.nth(3)), (a.len(), a.iter().nth(3).copied()));
        let mut emptied = left.clone();
        prop_assert!(a.iter().all(|&pos| emptied.has(pos) && emptied.pop_first() == Some(pos)));
        prop_assert_eq!(emptied, Cells::EMPTY);
        prop_assert_eq!(&left | &right, all_where(|pos| a.contains(&pos) || b.contains(&pos)));
        prop_assert_eq!(&left & &right, all_where(|pos| a.contains(&pos) && b.contains(&pos)));
        prop_assert_eq!(&left - &right, all_where(|pos| a.contains(&pos) && !b.contains(&pos)));
        prop_assert_eq!(left.shift(by), all_where(|pos| a.contains(&(pos - by))));
        prop_assert_eq!(left.beside(), all_where(|pos| pos.neighbours().iter().any(|near| a.contains(near))));
        let within = |pos: Pos, of: &Pos| (pos.row - of.row).abs().max((pos.col - of.col).abs()) <= reach;
        prop_assert_eq!(left.grow(reach as usize), all_where(|pos| a.iter().any(|of| within(pos, of))));
        let far = by + Pos::new(reach * 30, 70 - reach * 20);
        let inside = |pos: Pos| (by.row..=far.row).contains(&pos.row) && (by.col..=far.col).contains(&pos.col);
        prop_assert_eq!(Cells::rect(by, far), all_where(inside));
    }
}
