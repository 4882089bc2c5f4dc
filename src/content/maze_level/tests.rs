use proptest::prelude::*;

use super::*;
use crate::base::Lang;
use crate::content::decode::decode;
use crate::maze::tests::avenue;
use crate::maze::{MazeGame, Object};

fn level(text: &str) -> Result<MazeLevel, String> {
    read_maze_level(None, &Source::new("dir/one.toml", text)).map_err(|problem| problem.to_string())
}

/// A file in which row `n` of the maze, counted from 0, is on line `n + 2`.
fn drawn(maze: &str) -> String {
    format!("maze = \"\"\"\n{maze}\"\"\"\n")
}

#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let message = level(text).unwrap_err();
    assert!(message.starts_with(&format!("dir/one.toml:{start}")), "{message}");
}

#[test]
fn a_level_overrides_its_campaign_key_by_key() {
    let campaign =
        Source::new("c", "name = 'All'\nabout = 'x'\ngame = 'maze'\nseconds = 9\nscore = { wall = 1, retry = 2 }");
    let level = read_maze_level(Some(&campaign), &Source::new("a/7.toml", "walk = 2\nscore.wall = 3")).unwrap();
    assert_eq!((level.seconds, level.walk, level.score.wall, level.score.retry), (9, 200, 3, 2));
    assert_eq!((level.name.get(Lang::En), level.about.is_empty()), ("7", true));
}

#[test]
fn a_bad_default_is_blamed_on_the_campaign() {
    let campaign = Source::new("campaign.toml", "\n[score]\nwall = 2000000");
    let problem = read_maze_level(Some(&campaign), &Source::new("1.toml", "arrows = 1")).unwrap_err();
    assert_eq!(problem.to_string(), "campaign.toml:3:8: `score.wall` is 2000000, and must be from 0 to 1000000");
}

#[test]
fn bad_values_are_refused_with_their_line_and_cause() {
    assert_refused("\narows = 3", "2:1: unknown key `arows`; did you mean `arrows`?");
    assert_refused("seconds = 0", "1:11: `seconds` is 0, and must be from 1 to 3600");
    assert_refused("seconds = '60'", "1:11: expected a whole number");
    assert_refused("score.wall = -50", "1:14: this cannot be negative");
    assert_refused("arrows = 101", "1:10: `arrows` is 101");
    assert_refused("walk = nan", "1:8: `walk` must be");
    assert_refused("treasure = [20, 101]", "1:12: `treasure` is");
    assert_refused("treasure = [30, 20]", "1:12: `treasure` is");
    assert_refused("teleporters = 1", "1:15: a teleporter needs a receiver");
    assert_refused("look.wall = 'red'", "1:13: a colour is written");
    assert_refused("look.masonry = 'brick'", "1:16: unknown value `brick`; did you mean `bricks`?");
}

#[test]
fn a_drawing_that_breaks_a_rule_is_refused_at_the_cell() {
    let refused = |marks: &[_], start| assert_refused(&drawn(&avenue(marks)), start);
    refused(&[(0, 15, '.')], "2:16: the border must be a wall");
    refused(&[(17, 15, '.')], "19:16: the pen needs its wall");
    refused(&[(13, 15, '#')], "15:16: this is the pen's exit");
    refused(&[(12, 15, '#')], "14:16: this wall blocks the pen's exit");
    refused(&[(15, 14, '#')], "17:15: the 3×3 at the centre is the pen");
    refused(&[(14, 14, 'T')], "16:15: objects stand outside the pen");
    refused(&[(3, 3, '.')], "5:4: this corridor cannot be reached from the pen without opening a wall");
    refused(&[(2, 15, 'X')], "3:16: this corridor cannot be reached from the pen without stepping on a teleporter");
    refused(&[(1, 15, 'X'), (5, 15, 'T')], "1:8: a teleporter needs a receiver");
    refused(&[(1, 15, 'T'), (2, 15, 'T')], "4:16: a maze has one treasure");
    refused(&[(4, 2, '?')], "6:3: `?` means nothing in a maze");
    assert_refused(&(drawn(&avenue(&[])) + "arrows = 12"), "34:10: the maze has too few corridors");
}

#[test]
fn a_drawn_treasure_may_be_100_steps_away_but_not_101() {
    let with_treasure_at = |steps: usize| {
        let legs = [((0, -1), 14), ((1, 0), 28), ((0, 1), 28), ((-1, 0), 28)];
        let way = legs.into_iter().flat_map(|(step, count)| std::iter::repeat_n(step, count));
        let cells = way.scan((1, 15), |at: &mut (i32, i32), (south, east)| {
            *at = (at.0 + south, at.1 + east);
            Some((at.0 as usize, at.1 as usize, '.'))
        });
        let mut marks: Vec<_> = cells.collect();
        marks[steps - 15].2 = 'T';
        drawn(&avenue(&marks))
    };
    level(&with_treasure_at(100)).unwrap();
    assert_refused(&with_treasure_at(101), "14:30: the treasure is 101 steps from the start, and the limit is 100");
}

#[test]
fn slips_of_typing_are_named() {
    let maze = avenue(&[]);
    assert_refused(
        &drawn(&maze.replace('.', " ")),
        "3:1: a row has 31 cells, and this one has 30; spaces and blank cells do not count",
    );
    assert_refused(&drawn(&maze.replace("...", "…")), "16:15: `…` means nothing in a maze: an editor has joined");
    assert_refused(&drawn(&format!("My maze\n{maze}")), "2:1: `M` means nothing in a maze: if this line is a title");
    assert_refused(&drawn(&maze[32..]), "31:1: a maze has 31 rows, and this one ends after 30");
    assert_refused(&drawn(&maze.repeat(2)), "33:1: a maze has 31 rows, and this is one more");
    assert_refused("maze = \"#\\n?\"", "1:8: a row has 31 cells");
}

#[test]
fn a_drawing_reads_the_same_however_it_is_typed_and_saved() {
    let maze = avenue(&[(1, 15, 'X'), (3, 14, 'R'), (4, 15, 'A'), (9, 15, 'T')]);
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [Vec<u8>; 6] = [
        drawn(&maze.to_lowercase()).into(),
        drawn(&maze.replace('#', "#\u{a0}").replace('.', "\t. ").replace('\n', "\n\n  ")).into(),
        drawn(&format!("-- Title\n{}", maze.replace('#', "#,").replace('\n', "; -- note\n"))).into(),
        drawn(&maze.replace('#', "█").replace('.', "·")).into(),
        format!("\u{feff}{}", drawn(&maze)).replace('\n', "\r\n").into(),
        utf16(format!("\u{feff}{}", drawn(&maze)).replace('\n', "\r\n")),
    ];
    for bytes in spellings {
        let source = decode("one.toml", &bytes).unwrap();
        assert_eq!(read_maze_level(None, &source).unwrap(), level(&drawn(&maze)).unwrap());
    }
}

#[test]
fn drawn_objects_count_towards_the_level_s_figures() {
    let level = level(&(drawn(&avenue(&[(4, 15, 'A')])) + "arrows = 3")).unwrap();
    assert_eq!(MazeGame::new(level, 1, 0).layout().all(Object::Arrow).count(), 3);
}

#[test]
fn the_manual_s_drawing_is_a_level() {
    let example = include_str!("../../../docs/rings.toml");
    assert!(level(example).unwrap().maze.is_some());
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(256))]

    #[test]
    fn no_scribble_on_a_drawing_causes_a_panic(
        marks in prop::collection::vec((0..31usize, 14..17usize, prop_oneof![9 => "[.#TAXR]", 1 => "(?s)."]), 0..5),
        [arrows, teleporters, receivers] in [0..3u32, 0..3, 0..3],
        seed: u64,
    ) {
        let marks: Vec<_> = marks.iter().map(|(row, col, mark)| (*row, *col, mark.chars().next().unwrap())).collect();
        let counts = format!("arrows = {arrows}\nteleporters = {teleporters}\nreceivers = {receivers}");
        match level(&(drawn(&avenue(&marks)) + &counts)) {
            Ok(level) => prop_assert!(MazeGame::new(level, seed, 0).layout().treasure().is_some()),
            Err(message) => prop_assert!(!message.starts_with("dir/one.toml: "), "no line in {}", message),
        }
    }

    #[test]
    fn no_text_causes_a_panic(text in r"([#.TX \n\\é█-]{0,40}|\PC{0,9}){0,40}") {
        prop_assert!(level(&drawn(&text)).is_err());
    }
}
