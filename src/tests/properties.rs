//! What holds in every game, whatever its board and its turns.

use proptest::prelude::*;

use super::*;
use crate::base::{Rng, seeded_cases};
use crate::bot::Bot;
use crate::match3::{Board, Cell, EventKind, HARD_STOP, Pos, Turn};

thread_local!(static CONTENT: Content = Content::built_in());

/// A ruleset, and a board of random items with holes, specials and, for garden, tiles.
fn boards(rulesets: &'static [&str]) -> impl Strategy<Value = (&'static str, String)> {
    (prop::sample::select(rulesets), 3..10usize, 3..10usize).prop_flat_map(|(ruleset, rows, cols)| {
        let mut cells = vec!["?"; 22];
        cells.extend(["#", "#", "?*"]);
        if ruleset == "garden" {
            cells.extend([
                "?=",
                "?|",
                "?%",
                "?^",
                "_@",
                "?[frost]",
                "?[frost:2]",
                ".[crate]",
                ".[crate:2]",
                ".[bindweed]",
            ]);
        }
        prop::collection::vec(prop::sample::select(cells), rows * cols)
            .prop_map(move |cells| (ruleset, cells.chunks(cols).map(|row| row.concat() + "\n").collect()))
    })
}

fn start((ruleset, board): &(&str, String), seed: u64) -> (Game, Rules) {
    let rules = CONTENT.with(|content| content.rulebook.rules(ruleset).unwrap());
    let level = Level::sandbox(Layout::read(&Source::new("", board), &rules).unwrap(), Level::default_kinds(), &rules);
    (Game::start(&Arc::new(level), &rules, seed).unwrap().0, rules)
}

/// Plays ten turns, some of them bonuses, and shows each to `check` with the board before it.
fn play(game: &mut Game, rules: &Rules, seed: u64, mut check: impl FnMut(&Board, &EventLog, &Game)) {
    let rng = &mut Rng::new(seed);
    for nth in 0..10 {
        let at = game.board().ground().nth(rng.below(game.board().ground().len())).unwrap_or_default();
        let by_bot = Bot::Random.choose(game, rules, rng).unwrap();
        let uses_a_bomb = nth % 4 == 3 && rules.bonuses().count() > 0;
        let turn = if uses_a_bomb { Some(Turn::Bonus { id: "bomb".into(), at, choice: None }) } else { by_bot };
        let Some(turn) = turn else { break };
        if game.outcome().is_some() {
            break;
        }
        let before = game.board().clone();
        let log = game.attempt(&turn, rules).unwrap();
        check(&before, &log, game);
    }
}

const ALL: &[&str] = &["farm", "ece", "extended", "garden"];

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn a_turn_ends_on_a_full_board_with_no_figure(table in boards(ALL), seed: u64) {
        let (mut game, rules) = start(&table, seed);
        play(&mut game, &rules, seed, |before, log, after| {
            let board = after.board();
            assert_eq!(board.ground(), before.ground());
            assert!(board.ground().iter().all(|pos| board.get(pos).is_item() || board.get(pos) == Cell::Blocked));
            assert!(board.positions().all(|pos| board.specials().has(pos) == board.get(pos).special().is_some()));
            assert!(after.preview(None, &rules).unwrap().is_none());
            assert!(log.waves().count() < HARD_STOP as usize, "a chain did not end by itself");
        });
    }

    #[test]
    fn survivors_keep_their_order_in_each_column(table in boards(ALL), seed: u64) {
        let (mut game, rules) = start(&table, seed);
        play(&mut game, &rules, seed, |first, log, _| {
            let befores = std::iter::once(first).chain(log.events.iter().map(|event| &event.board));
            for (before, event) in befores.zip(&log.events) {
                let EventKind::Wave(wave, _) = &event.kind else { continue };
                for col in 0..before.cols() as i16 {
                    let upwards = (0..before.rows() as i16).rev().map(|row| Pos::new(row, col));
                    let survivor = |pos: Pos| match wave.placed.iter().find(|(at, _)| *at == pos) {
                        _ if !before.open().has(pos) || !event.board.open().has(pos) => None,
                        Some(&(_, item)) => Some(item),
                        None => (!wave.cleared.has(pos)).then(|| before.get(pos)),
                    };
                    let survivors: Vec<Cell> = upwards.clone().filter_map(survivor).collect();
                    let column = upwards.map(|pos| event.board.get(pos));
                    let after: Vec<Cell> = column.filter(|cell| cell.is_filled()).collect();
                    assert!(after.starts_with(&survivors));
                }
            }
        });
    }

    #[test]
    fn in_garden_the_player_has_a_move_unless_no_deal_gives_one(table in boards(&["garden"]), seed: u64) {
        let (mut game, rules) = start(&table, seed);
        play(&mut game, &rules, seed, |_, _, after| {
            let mut swaps = after.board().positions().flat_map(|from| [Pos::RIGHT, Pos::DOWN].map(|step| Turn::swap(from, from + step)));
            assert!(after.outcome().is_some() || swaps.any(|swap| after.preview(Some(&swap), &rules).is_ok()));
            // Only a board that bindweed and holes have all but closed may be beyond shuffling.
            assert!(after.outcome().is_none() || after.board().open().len() < 16);
        });
    }

    #[test]
    fn any_text_is_a_board_or_an_error(text in "([SFsx?.#_*@,; \t\u{a0}é“-]|\\[(frost|crate|fr)?(:[0-9]{0,3})?\\]?|\n){0,24}") {
        let rules = CONTENT.with(|content| content.rulebook.definitions());
        match Layout::read(&Source::new("board", &text), &rules) {
            Err(problem) => prop_assert!(problem.place.unwrap().column.is_some()),
            Ok(layout) => {
                let (board, _) = layout.build(&rules);
                let again = Layout::read(&Source::new("board", &board.text(&rules).join("\n")), &rules).unwrap();
                prop_assert_eq!(again.build(&rules).0, board);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(12))]

    #[test]
    fn a_seed_gives_one_game_through_saves_previews_and_other_lua_states(table in boards(ALL), seed: u64) {
        let (mut straight, rules) = start(&table, seed);
        let (mut disturbed, _) = start(&table, seed);
        let fresh = Content::built_in().rulebook.rules(table.0).unwrap();
        for round in 0..2 {
            play(&mut straight, &rules, round, |_, _, _| ());
            let saved = serde_json::to_string(&disturbed.snapshot(&fresh)).unwrap();
            disturbed = Game::restore(&serde_json::from_str(&saved).unwrap(), &fresh).unwrap();
            play(&mut disturbed, &fresh, round, |_, _, game| {
                crate::bot::hint(game, &fresh);
            });
        }
        prop_assert_eq!(straight.snapshot(&rules), disturbed.snapshot(&fresh));
    }
}
