//! Holds the bit-row matcher to a slow, obvious one.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::match3::{Cell, Swap};

/// A pattern as it was written, which is all that the slow matcher is told.
#[derive(Clone, Debug)]
enum Written {
    Line(usize, Direction),
    Picture(Vec<Vec<char>>, bool),
}

type Found = (usize, Kind, Vec<Pos>, Option<Pos>);

const DIRECTIONS: [Direction; 4] = [Direction::Horizontal, Direction::Vertical, Direction::Falling, Direction::Rising];

fn text(picture: &[Vec<char>]) -> String {
    picture.iter().map(|row| String::from_iter(row) + "\n").collect()
}

fn kind(letter: char) -> Kind {
    Kind::from_letter(letter).unwrap()
}

fn patterns() -> impl Strategy<Value = Vec<(Written, Option<char>)>> {
    let symbol = prop::sample::select("xxxxxxxx.....yyzXY".chars().collect::<Vec<_>>());
    let picture = prop::collection::vec(prop::collection::vec(symbol, 1..5), 1..4)
        .prop_filter("a valid picture", |picture| Shape::parse(&text(picture)).is_ok());
    let pattern = prop_oneof![
        (2..7usize, prop::sample::select(&DIRECTIONS[..])).prop_map(|(length, way)| Written::Line(length, way)),
        (picture, any::<bool>()).prop_map(|(picture, fixed)| Written::Picture(picture, fixed)),
    ];
    prop::collection::vec((pattern, prop::option::weighted(0.2, Just('S'))), 1..5)
}

/// Mostly small, but also at the limit of a packed board, and 64 wide or tall, where shifts overflow.
fn boards() -> impl Strategy<Value = Board> {
    let size = prop_oneof![4 => (1..9usize, 1..9usize), 3 => (10..13usize, 10..13usize), 1 => (1..4usize, Just(64)), 1 => (Just(64), 1..4usize)];
    let symbol = prop::sample::select("SSSSSSFFFFPP.#".chars().collect::<Vec<_>>());
    (size, prop::collection::vec(symbol, 192)).prop_map(|((rows, cols), symbols)| {
        let mut board = Board::new(rows, cols);
        for (pos, symbol) in board.positions().zip(symbols) {
            let other = if symbol == '#' { Cell::Hole } else { Cell::Filler };
            board.set(pos, Kind::from_letter(symbol).map_or(other, Cell::plain));
        }
        board
    })
}

fn matcher(patterns: &[(Written, Option<char>)]) -> Matcher {
    let figure = |(written, only): &(Written, Option<char>)| Figure {
        priority: 0,
        is_rare: false,
        pattern: match written {
            Written::Line(length, way) => Pattern::Line { length: *length, directions: vec![*way] },
            Written::Picture(rows, fixed) => {
                Pattern::Shapes { pictures: vec![Shape::parse(&text(rows)).unwrap()], fixed: *fixed }
            }
        },
        kinds: only.map_or(KindSet::ALL, |letter| KindSet::default().with(kind(letter))),
        when: None,
    };
    let figures: Vec<Figure> = patterns.iter().map(figure).collect();
    Matcher::new((0..).map(RuleId).zip(&figures))
}

fn fast(matcher: &Matcher, board: &Board) -> Vec<Found> {
    let mut matches = Matches::default();
    matcher.find(board, &mut matches);
    let describe =
        |found: &Match| (found.figure.0.into(), found.kind.unwrap(), matches.cells_of(found).to_vec(), found.marked);
    let mut all: Vec<Found> = matches.list.iter().map(describe).collect();
    all.sort();
    all
}

/// Each match once for each way that its letters can lie.
fn slow(patterns: &[(Written, Option<char>)], board: &Board) -> Vec<Found> {
    let mut all = BTreeSet::new();
    for (number, (written, only)) in patterns.iter().enumerate() {
        for start in board.positions() {
            let found = match written {
                Written::Line(length, way) => slow_line(board, start, *length, way.step()).into_iter().collect(),
                Written::Picture(rows, fixed) => slow_picture(board, start, rows, *fixed),
            };
            let allowed = found.into_iter().filter(|(matched, ..)| only.is_none_or(|letter| kind(letter) == *matched));
            all.extend(allowed.map(|(matched, cells, anchor)| (number, matched, cells, anchor)));
        }
    }
    all.into_iter().collect()
}

fn slow_line(board: &Board, start: Pos, length: usize, step: Pos) -> Option<(Kind, Vec<Pos>, Option<Pos>)> {
    let matched = board.get(start).kind().filter(|&matched| board.get(start - step).kind() != Some(matched))?;
    let mut run = vec![start];
    while board.get(run[run.len() - 1] + step).kind() == Some(matched) {
        run.push(run[run.len() - 1] + step);
    }
    (run.len() >= length).then_some((matched, run, None))
}

/// The matches in which the picture's first letter lies on `start`.
fn slow_picture(board: &Board, start: Pos, rows: &[Vec<char>], fixed: bool) -> Vec<(Kind, Vec<Pos>, Option<Pos>)> {
    let drawn = (0..).zip(rows).flat_map(|(row, line)| (0..).zip(line).map(move |(col, &c)| (Pos::new(row, col), c)));
    let drawn: Vec<(Pos, char)> = drawn.filter(|&(_, symbol)| symbol != '.').collect();
    let placement = |way: u8| {
        let mut letters = BTreeMap::new();
        let mut cells = Vec::new();
        let mut anchor = None;
        for &(pos, symbol) in &drawn {
            let Pos { mut row, mut col } = pos - drawn[0].0;
            row = if way & 1 == 0 { row } else { -row };
            col = if way & 2 == 0 { col } else { -col };
            let cell = start + if way & 4 == 0 { Pos::new(row, col) } else { Pos::new(col, row) };
            let here = board.get(cell).kind()?;
            if *letters.entry(symbol.to_ascii_lowercase()).or_insert(here) != here {
                return None;
            }
            if symbol.is_uppercase() {
                anchor = Some(cell);
            }
            cells.push(cell);
        }
        cells.sort();
        (letters.values().collect::<BTreeSet<_>>().len() == letters.len()).then(|| (letters[&'x'], cells, anchor))
    };
    (0..if fixed { 1 } else { 8 }).filter_map(placement).collect()
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(600))]

    #[test]
    fn it_finds_what_the_slow_matcher_finds(patterns in patterns(), first in boards(), second in boards()) {
        // Two boards, since the matcher keeps its buffers from one to the next.
        let matcher = matcher(&patterns);
        for board in [first, second] {
            let expected = slow(&patterns, &board);
            prop_assert_eq!(&fast(&matcher, &board), &expected);
            if patterns.len() == 1 {
                for (_, _, cells, _) in &expected {
                    prop_assert!(cells.iter().all(|&pos| matcher.touches(&board, pos)));
                }
            }
        }
    }

    #[test]
    fn it_knows_every_swap_that_completes_a_figure(patterns in patterns(), mut board in boards()) {
        let matcher = matcher(&patterns);
        while let Some((_, _, cells, _)) = fast(&matcher, &board).pop() {
            board.set(cells[0], Cell::Filler);
        }
        prop_assert!(board.positions().all(|pos| !matcher.touches(&board, pos)));
        let (certain, doubtful) = matcher.completing_swaps(&board);
        let doubtful = doubtful.unwrap_or_default();
        let certain: Vec<Swap> = certain.iter().collect();
        let doubtful: Vec<Swap> = doubtful.iter().collect();
        let legal: Vec<Swap> = board.swaps().collect();
        prop_assert!(certain.iter().chain(&doubtful).all(|swap| legal.contains(swap)));
        for swap in legal {
            let mut after = board.clone();
            after.exchange(swap.from, swap.to);
            let fires = !fast(&matcher, &after).is_empty();
            prop_assert!(fires == certain.contains(&swap) || (fires && doubtful.contains(&swap)), "{:?}", swap);
        }
    }

    #[test]
    fn any_text_is_a_picture_or_an_error(picture in "[xXyz. \n\t\u{a0}é#]{0,90}") {
        if let Ok(shape) = Shape::parse(&picture) {
            prop_assert_eq!(shape.size(), picture.chars().filter(char::is_ascii_alphabetic).count());
            prop_assert!(shape.orientations().contains(&shape));
        }
    }
}
