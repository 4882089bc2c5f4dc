use proptest::prelude::*;

use super::*;

fn layout(level: &MazeLevel, seed: u64) -> MazeLayout {
    MazeGame::new(level.clone(), seed, 0).layout().clone()
}

#[test]
fn each_level_has_the_numbers_of_its_row_in_the_table() {
    let table = [
        (4, 18, 0, 0),
        (4, 16, 1, 1),
        (3, 14, 1, 2),
        (3, 12, 2, 3),
        (2, 10, 2, 4),
        (2, 8, 3, 5),
        (1, 6, 3, 6),
        (1, 4, 4, 7),
        (0, 2, 4, 8),
        (0, 0, 5, 9),
    ];
    for (level, row) in campaign().into_iter().zip(table) {
        assert_eq!(level.score, Scoring { start: 300, treasure: 10, retry: 200, wall: 50, aerial: 10 });
        let game = MazeGame::new(level, 7, 0);
        let count = |object| game.layout().all(object).count();
        assert_eq!((game.openers(), count(Object::Arrow), count(Object::Teleporter), count(Object::Receiver)), row);
        assert_eq!((count(Object::Treasure), game.ticks_left()), (1, 60 * TICKS_A_SECOND));
    }
}

/// Floods the maze slowly and plainly, so as to owe nothing to the search that lays it out.
fn steps_on_foot(layout: &MazeLayout) -> std::collections::BTreeMap<MazeCell, u32> {
    let mut steps = std::collections::BTreeMap::new();
    let mut wave = vec![MazeCell::START];
    for step in 0..(SIDE * SIDE) as u32 {
        wave.retain(|&cell| {
            !layout.plan[cell].is_solid() && !steps.contains_key(&cell) && steps.insert(cell, step).is_none()
        });
        wave.retain(|cell| layout.objects.get(cell) != Some(&Object::Teleporter));
        wave = wave.into_iter().flat_map(MazeCell::neighbours).collect();
    }
    steps
}

#[test]
fn every_corridor_is_reachable_and_the_treasure_in_range() {
    for (number, level) in (0..).zip(campaign()) {
        for seed in number * 50..(number + 1) * 50 {
            let layout = layout(&level, seed);
            let steps = steps_on_foot(&layout);
            assert!(layout.plan.corridors().all(|cell| steps.contains_key(&cell)), "{layout}");
            assert!((level.treasure[0]..=level.treasure[1]).contains(&steps[&layout.treasure().unwrap()]), "{layout}");
            assert!(layout.objects.keys().all(|&cell| layout.plan[cell] == MazeTile::Corridor), "{layout}");
            assert_eq!(Drawing::parse(&layout.to_string()).unwrap().layout(), &layout);
        }
    }
}

#[test]
fn a_seed_gives_one_maze_and_a_level_may_fix_it() {
    let level = &campaign()[4];
    assert_eq!(layout(level, 1), layout(level, 1));
    assert_ne!(layout(level, 1).plan, layout(level, 2).plan);
    let fixed = Design { seed: Some(1), ..level.clone().into() }.try_into().unwrap();
    assert_eq!(layout(&fixed, 2), layout(level, 1));
}

#[test]
fn loops_add_corridors() {
    let corridors =
        |loops| layout(&Design { loops, ..Design::default() }.try_into().unwrap(), 3).plan.corridors().count();
    assert_eq!(corridors(30), corridors(0) + 30);
}

#[test]
fn a_cramped_drawing_has_room_for_its_objects_with_every_seed() {
    let maze = Drawing::parse(&avenue(&[])).ok();
    let level =
        Design { maze, treasure: [11, 14], teleporters: 1, receivers: 1, ..Design::default() }.try_into().unwrap();
    for seed in 0..40 {
        assert_eq!(Vec::from_iter(layout(&level, seed).all(Object::Teleporter)), [MazeCell { row: 1, col: 15 }]);
    }
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(32))]

    #[test]
    fn no_walk_enters_a_wall_or_the_closed_pen(
        seed: u64,
        walk in prop_oneof![Just(350u32), Just(800)],
        moves in prop::collection::vec((prop_oneof![4 => Just(1i8), 1 => -1..=0i8], -1..=1i8, any::<bool>(), 1..30u32), 150),
    ) {
        let design = Design { walk, openers: 99, teleporters: 5, receivers: 9, ..Design::default() };
        let mut game = MazeGame::new(design.try_into().unwrap(), seed, 9000);
        hold(&mut game, FORWARD, if seed % 4 == 0 { 0 } else { 40 });
        for (walk, turn, opens, ticks) in moves {
            for _ in 0..ticks {
                game.tick(MazeInput { walk, turn, action: opens.then_some(Action::OpenWall), ..WAIT });
                let plan = &game.layout().plan;
                let [east, south] = game.body().position();
                for eighth in 0..8 {
                    let (sine, cosine) = (eighth as f32 * TAU / 8.0).sin_cos();
                    let rim = MazeCell { row: (south + 0.24 * sine) as usize, col: (east + 0.24 * cosine) as usize };
                    prop_assert!(!plan[rim].is_solid());
                    prop_assert!(plan[rim] != MazeTile::Pen || plan[MazeCell::GATE] == MazeTile::Gate);
                }
            }
        }
    }
}
