use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn game_under_way() -> MazeGame {
    let mut game = MazeGame::new(campaign().remove(1), 9, 420);
    hold(&mut game, FORWARD, 40);
    hold(&mut game, MazeInput { turn: -1, ..FORWARD }, 12);
    hold(&mut game, Action::OpenWall.into(), 1);
    hold(&mut game, WAIT, 3);
    game
}

fn stored_with(pointer: &str, value: Value) -> serde_json::Result<MazeGame> {
    let mut stored = serde_json::to_value(game_under_way()).unwrap();
    *stored.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value(stored)
}

#[test]
fn a_stored_game_comes_back_as_it_was() {
    for game in [game_under_way(), game_in(&avenue(&[(1, 15, 'X'), (3, 14, 'R'), (4, 15, 'A')]), 7)] {
        assert_eq!(serde_json::from_str::<MazeGame>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    }
    assert_eq!(serde_json::to_value(game_under_way()).unwrap()["inputs"], "40F 12FL 1O 3");
}

#[test]
fn a_stored_game_is_checked_like_a_level_file() {
    let refusal = |pointer, value| stored_with(pointer, value).unwrap_err().to_string();
    assert!(refusal("/level/walk", json!(90_000)).contains("from 0.5 to 8"));
    assert!(refusal("/level/receivers", json!(0)).contains("needs a receiver"));
    assert!(refusal("/level/maze", json!(avenue(&[(0, 15, '.')]))).contains("the border"));
    assert!(refusal("/inputs", json!("3F 4FB")).contains("`4FB` is not"));
    assert!(refusal("/inputs", json!("1F 18446744073709551615F")).contains("limit of 3600 seconds"));
}

#[test]
fn a_recording_of_the_first_format_pays_for_whole_seconds_across_visits_even_once_saved_again() {
    let mut stored = serde_json::to_value(game_in(&avenue(&[(1, 15, 'T')]), 300)).unwrap();
    stored.as_object_mut().unwrap().remove("aerial_charge").unwrap();
    let mut game: MazeGame = serde_json::from_value(stored).unwrap();
    for score in [300, 290, 290, 280] {
        hold(&mut game, Action::AerialOn.into(), TICKS_A_SECOND / 2);
        hold(&mut game, Action::AerialOff.into(), TICKS_A_SECOND);
        game = serde_json::from_value(serde_json::to_value(game).unwrap()).unwrap();
        assert_eq!(game.score(), score);
    }
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(256))]

    #[test]
    fn no_inputs_cause_a_panic(inputs in r"([0-9]{1,3}[FB]?S?[LR]?[OUDCG]? ){0,20}|([0-9]{0,22}\PC{0,3} ?){0,5}") {
        if let Ok(game) = stored_with("/inputs", json!(inputs)) {
            prop_assert!(game.ticks() <= 60 * TICKS_A_SECOND);
        }
    }

    #[test]
    fn no_stored_number_causes_a_panic(
        pointer in "/(seed|score|level/(seconds|openers|arrows|teleporters|receivers|treasure/[01]|loops|walk|turn|seed|score/(start|treasure|retry|wall|aerial)))",
        number in prop_oneof![0..5u64, 0..900u64, Just(u32::MAX.into()), Just(u64::MAX)],
    ) {
        if let Ok(mut game) = stored_with(&pointer, json!(number)) {
            hold(&mut game, Action::AerialOn.into(), 41);
            game.tick(Action::GiveUp.into());
            prop_assert!(game.outcome().is_some());
        }
    }
}
