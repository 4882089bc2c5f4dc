use super::*;

const SECOND: u32 = TICKS_A_SECOND;

fn game_with(score: u64) -> MazeGame {
    game_in(&avenue(&[(1, 15, 'T')]), score)
}

/// A few cells up the avenue, facing its eastern wall.
fn facing_a_wall(score: u64) -> MazeGame {
    let mut game = game_with(score);
    hold(&mut game, FORWARD, 57);
    hold(&mut game, WAIT, 4);
    hold(&mut game, RIGHT, 24);
    hold(&mut game, WAIT, 2);
    assert_eq!(game.body().cell(), MazeCell { row: 10, col: 15 });
    game
}

#[test]
fn the_player_starts_in_the_middle_of_the_pen_facing_north() {
    let game = game_with(300);
    assert_eq!((game.body().position(), game.body().heading()), ([15.5, 15.5], 0.0));
}

#[test]
fn a_second_walks_three_and_a_half_cells_or_turns_150_degrees() {
    let mut game = game_with(300);
    for input in [FORWARD, WAIT, RIGHT, WAIT] {
        hold(&mut game, input, SECOND);
    }
    assert!((game.body().position()[1] - 12.0).abs() < 0.01);
    assert!((game.body().heading().to_degrees() - 150.0).abs() < 0.01);
}

#[test]
fn a_slanting_walk_slides_along_the_wall() {
    let mut game = game_with(300);
    hold(&mut game, FORWARD, SECOND);
    hold(&mut game, RIGHT, 12);
    hold(&mut game, FORWARD, 2 * SECOND);
    let [east, south] = game.body().position();
    assert!((east - 15.75).abs() < 0.001 && south < 7.5, "{east} {south}");
}

#[test]
fn the_pen_closes_once_the_player_is_clear_and_no_opener_sinks_it() {
    let mut game = game_with(300);
    while game.tick(FORWARD) != [MazeEvent::PenClosed] {
        assert!(game.body().position()[1] > 12.75);
    }
    hold(&mut game, MazeInput { walk: -1, ..WAIT }, 2 * SECOND);
    assert_eq!(game.body().position()[1], 12.75);
    hold(&mut game, RIGHT, 48);
    assert_eq!(game.tick(Action::OpenWall.into()), [MazeEvent::Refused(MazeRefusal::WallIsFixed)]);
}

#[test]
fn the_treasure_pays_ten_for_each_whole_second_left() {
    let mut walk = game_with(300);
    steer_to_the_end(&mut walk);
    for (ticks_left, score) in [(50 * SECOND, 800), (50 * SECOND - 1, 790), (SECOND, 310), (0, 300)] {
        let mut game = game_with(300);
        hold(&mut game, WAIT, walk.ticks_left() - ticks_left);
        steer_to_the_end(&mut game);
        assert_eq!((game.outcome(), game.score()), (Some(MazeOutcome::Found), score));
    }
}

#[test]
fn after_sixty_seconds_200_buys_a_retry_and_199_is_game_over() {
    for (score, outcome, left) in
        [(300, MazeOutcome::TimeUp, 100), (200, MazeOutcome::TimeUp, 0), (199, MazeOutcome::GameOver, 199)]
    {
        let mut game = game_with(score);
        assert_eq!(hold(&mut game, WAIT, 60 * SECOND - 1), []);
        assert_eq!(hold(&mut game, WAIT, 5), [MazeEvent::Ended(outcome)]);
        assert_eq!(game.score(), left);

        let mut game = game_with(score);
        assert_eq!(game.tick(Action::GiveUp.into()), [MazeEvent::Ended(outcome)]);
        assert_eq!(game.score(), left);
    }
}

#[test]
fn a_retry_restores_walls_pen_openers_and_time_and_keeps_the_objects() {
    let level = campaign().remove(3);
    let mut game = MazeGame::new(level.clone(), 5, 500);
    hold(&mut game, FORWARD, SECOND);
    while game.tick(MazeInput { turn: 1, ..Action::OpenWall.into() }) != [MazeEvent::WallOpened] {}
    hold(&mut game, WAIT, 60 * SECOND);
    assert_ne!(game.layout(), game.retry().layout());
    assert_eq!(game.retry(), MazeGame::new(level, 5, 250));
}

#[test]
fn a_wall_opens_for_50_but_not_for_49() {
    let mut game = facing_a_wall(50);
    assert_eq!(game.tick(Action::OpenWall.into()), [MazeEvent::WallOpened]);
    assert_eq!((game.score(), game.openers()), (0, 1));

    let mut game = facing_a_wall(49);
    assert_eq!(game.tick(Action::OpenWall.into()), [MazeEvent::Refused(MazeRefusal::TooPoorToOpen)]);
    assert_eq!((game.score(), game.openers()), (49, 2));
}

#[test]
fn a_sinking_wall_is_paid_for_once_and_solid_until_it_is_down() {
    let mut game = facing_a_wall(300);
    hold(&mut game, MazeInput { walk: 1, ..Action::OpenWall.into() }, SECOND / 2);
    assert_eq!((game.score(), game.body().cell().col), (250, 15));
    hold(&mut game, FORWARD, SECOND);
    assert_eq!(game.body().cell(), MazeCell { row: 10, col: 16 });
}

#[test]
fn openers_run_out() {
    let mut game = facing_a_wall(300);
    let events = hold(&mut game, MazeInput { walk: 1, ..Action::OpenWall.into() }, 5 * SECOND);
    assert_eq!(events.last(), Some(&MazeEvent::Refused(MazeRefusal::NoOpener)));
    assert_eq!((game.score(), game.body().cell().col), (200, 17));
}

#[test]
fn nothing_is_spent_on_thin_air_the_pen_or_the_border() {
    let mut game = game_in(&avenue(&[(5, 14, '.'), (5, 13, 'T')]), 300);
    assert_eq!(game.tick(Action::OpenWall.into()), [MazeEvent::Refused(MazeRefusal::NoWallAhead)]);
    let mut in_the_pen = game.clone();
    hold(&mut in_the_pen, RIGHT, 24);
    for mut game in [game, in_the_pen] {
        hold(&mut game, FORWARD, 6 * SECOND);
        assert_eq!(game.tick(Action::OpenWall.into()), [MazeEvent::Refused(MazeRefusal::WallIsFixed)]);
        assert_eq!((game.score(), game.openers()), (300, 2));
    }
}

#[test]
fn the_aerial_view_opens_for_10_but_not_for_9() {
    let mut game = game_with(9);
    assert_eq!(game.tick(Action::AerialOn.into()), [MazeEvent::Refused(MazeRefusal::TooPoorToFly)]);
    assert_eq!(game.view(), View::Ground);

    let mut game = game_with(10);
    hold(&mut game, Action::AerialOn.into(), SECOND);
    assert_eq!((game.view(), game.score()), (View::Aerial, 0));
    game.tick(WAIT);
    assert_eq!((game.view(), game.score()), (View::Ground, 0));
}

#[test]
fn each_aerial_second_is_paid_for_as_it_begins() {
    let mut game = game_with(300);
    for (ticks, score) in [(1, 290), (1, 280), (SECOND, 270), (SECOND + 1, 250)] {
        hold(&mut game, Action::AerialOn.into(), ticks);
        game.tick(Action::AerialOff.into());
        assert_eq!(game.score(), score);
    }
}

#[test]
fn the_game_remembers_the_cells_walked_and_the_objects_in_plain_sight() {
    let mut game = game_in(&avenue(&[(8, 15, 'A'), (3, 14, '.'), (3, 13, 'T')]), 300);
    hold(&mut game, FORWARD, SECOND);
    let explored = game.explored();
    let cell = |row, col| MazeCell { row, col };
    assert!(explored.visited[cell(13, 15)] && !explored.visited[cell(11, 15)]);
    assert!(explored.seen[cell(8, 15)] && !explored.seen[cell(3, 13)]);
}

#[test]
fn in_the_aerial_view_the_clock_runs_and_the_player_can_do_nothing() {
    let mut game = facing_a_wall(300);
    let before = game.clone();
    game.tick(Action::AerialOn.into());
    hold(&mut game, MazeInput { turn: 1, action: Some(Action::OpenWall), ..FORWARD }, 9);
    assert_eq!((game.body(), game.openers()), (before.body(), 2));
    assert_eq!(game.ticks_left(), before.ticks_left() - 10);
}

#[test]
fn the_cheat_works_in_the_aerial_view_alone() {
    let mut game = game_with(300);
    assert_eq!(game.tick(Action::Cheat.into()), [MazeEvent::Refused(MazeRefusal::CheatOnTheGround)]);
    let actions = [Action::Cheat, Action::AerialOn, Action::Cheat, Action::Cheat, Action::Cheat, Action::AerialOff];
    let views = actions.map(|action| {
        game.tick(action.into());
        game.view()
    });
    assert_eq!(views, [View::Ground, View::Aerial, View::Cheat, View::Aerial, View::Cheat, View::Ground]);
}

#[test]
fn a_teleporter_sends_the_player_to_any_receiver_facing_the_same_way() {
    let level = game_in(&avenue(&[(1, 15, 'X'), (3, 14, 'R'), (7, 16, 'R'), (9, 14, 'T')]), 0).level().clone();
    let arrivals = (0..20).map(|seed| {
        let mut game = MazeGame::new(level.clone(), seed, 300);
        hold(&mut game, FORWARD, 2 * SECOND);
        hold(&mut game, RIGHT, 3);
        hold(&mut game, WAIT, 2);
        let heading = game.body().heading();
        assert!((0..400).any(|_| game.tick(FORWARD) == [MazeEvent::Teleported]));
        assert_eq!(game.body().heading(), heading);
        game.body().cell()
    });
    let receivers = [MazeCell { row: 3, col: 14 }, MazeCell { row: 7, col: 16 }];
    assert_eq!(std::collections::BTreeSet::from_iter(arrivals), receivers.into());
}

#[test]
fn a_pilot_steers_through_all_ten_levels() {
    for seed in 0..3 {
        let mut score = 300;
        for level in campaign() {
            let mut game = MazeGame::new(level, seed, score);
            steer_to_the_end(&mut game);
            assert_eq!((game.outcome(), game.score()), (Some(MazeOutcome::Found), score + game.reward()));
            score = game.score();
        }
    }
}
