//! What holds on any board of rocks, chains, walls, empty cells and wild items.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::base::{Rng, seeded_cases};
use crate::bot::Bot;
use crate::match3::{Board, Cells, Fall, Pos, Swap, Turn};

const SCRIPT: &str = "potager.tile { id = 'rock', blocks = true, hit_by = {} }
    potager.tile { id = 'chain', layer = 'over', holds = true }
    potager.kind { id = 'W', wild = true }";

thread_local!(static CONTENT: Content = sound(&[("mod.lua", SCRIPT)]));

fn boards() -> impl Strategy<Value = String> {
    (3..8usize, 3..8usize).prop_flat_map(|(rows, cols)| {
        let mut cells = vec!["?"; 14];
        cells.extend(["#", "_", "W", "?[chain]", ".[rock]", ".[crate]"]);
        prop::collection::vec(prop::sample::select(cells), rows * cols)
            .prop_map(move |cells| cells.chunks(cols).map(|row| row.concat() + "\n").collect())
    })
}

fn falls() -> impl Strategy<Value = Fall> {
    prop::sample::select(Fall::WORDS.map(|(_, fall)| fall).to_vec())
}

/// With four walls, wherever the seed puts them. None if the board cannot open.
fn start(board: &str, fall: Fall, seed: u64) -> Option<(Game, Rules)> {
    let garden = CONTENT.with(|content| content.rulebook.rules("garden").unwrap());
    let layout = Layout::read(&Source::new("", board), &garden).unwrap();
    let mut level = Level::sandbox(layout, Level::default_kinds(), &garden);
    level.ruleset_changes.fall = Some(fall);
    let rng = &mut Rng::new(seed);
    for _ in 0..4 {
        let pos = Pos::new(rng.below(2) as i16, rng.below(2) as i16);
        level.layout.walls.push([pos, pos + [Pos::RIGHT, Pos::DOWN][rng.below(2)]]);
    }
    let rules = CONTENT.with(|content| content.rulebook.rules_for(&level).unwrap());
    Some((Game::start(&Arc::new(level), &rules, seed).ok()?.0, rules))
}

/// The cells of every three or more in a row or a column that are of one kind, counting wild items as that kind.
fn lines(board: &Board) -> Cells {
    let mut cells = Cells::EMPTY;
    for first in board.positions() {
        for step in [Pos::RIGHT, Pos::DOWN] {
            let mut line = Cells::EMPTY;
            let mut tame_kinds = BTreeSet::new();
            let mut pos = first;
            while let Some(kind) = board.get(pos).kind() {
                line.insert(pos);
                if !board.is_wild(kind) {
                    tame_kinds.insert(kind);
                }
                if line.len() >= 3 && tame_kinds.len() == 1 {
                    cells |= &line;
                }
                pos = pos + step;
            }
        }
    }
    cells
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn a_turn_ends_at_rest_and_the_listed_swaps_are_the_accepted_ones(board in boards(), fall in falls(), seed: u64) {
        let Some((mut game, rules)) = start(&board, fall, seed) else { return Ok(()) };
        let rng = &mut Rng::new(seed);
        while game.outcome().is_none() && game.status().moves_made < 6 {
            let listed = game.every_turn(&rules).unwrap();
            for from in game.board().positions() {
                for to in [from + Pos::RIGHT, from + Pos::DOWN] {
                    let swap = Turn::Swap(Swap { from, to });
                    prop_assert_eq!(listed.contains(&swap), game.clone().accepts(&swap, &rules).unwrap(), "{}", swap);
                }
            }
            let Some(turn) = Bot::Random.choose(&game, &rules, rng).unwrap() else { break };
            game.attempt(&turn, &rules).unwrap();
            prop_assert!(game.preview(None, &rules).unwrap().is_none(), "something is still to fire or to fall");
            prop_assert!(fall != Fall::Through || game.board().empty().is_empty());
            let restored = Game::restore(&game.snapshot(&rules), &rules).unwrap();
            prop_assert_eq!(restored.board(), game.board());
        }
    }

    #[test]
    fn a_fall_loses_no_item_and_moves_none_that_is_held(board in boards(), fall in falls(), seed: u64) {
        let Some((mut game, rules)) = start(&board, fall, seed) else { return Ok(()) };
        // Each item gets a number of its own, by which it can be followed.
        let mut before = game.board().clone();
        for (pos, number) in before.positions().zip(1..) {
            before.set_value(pos, number);
        }
        game.rearrange(before.clone());
        let Some(turn) = Bot::Random.choose(&game, &rules, &mut Rng::new(seed)).unwrap() else { return Ok(()) };
        let mut log = EventLog::up_to(1);
        game.play(&turn, &rules, &mut log).unwrap();
        let swapped = &log.events[0].board;
        let (wave, after) = log.waves().next().unwrap();
        for pos in swapped.with_value().iter().filter(|&pos| !wave.cleared.has(pos)) {
            let places: Vec<Pos> = after.positions().filter(|&at| after.value(at) == swapped.value(pos)).collect();
            prop_assert_eq!(places.len(), 1);
            prop_assert!(!after.is_held(pos) || places == [pos]);
        }
    }

    #[test]
    fn wild_items_make_the_lines_that_a_plain_search_finds(letters in "[SFPW.]{25}") {
        let rules = CONTENT.with(|content| {
            let level = Level { rules: "ece".into(), only: Some(vec!["line3".into()]), ..Level::default() };
            content.rulebook.rules_for(&level).unwrap()
        });
        let rows: Vec<&str> = (0..5).map(|row| &letters[row * 5..][..5]).collect();
        let layout = Layout::read(&Source::new("", &rows.join("\n")), &rules).unwrap();
        let game = Game::as_drawn(&Arc::new(Level::sandbox(layout, Level::default_kinds(), &rules)), &rules, 1).unwrap();
        let taken = game.preview(None, &rules).unwrap().map(|wave| wave.cleared).unwrap_or_default();
        prop_assert_eq!(taken, lines(game.board()));
    }
}
