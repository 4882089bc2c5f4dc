//! The large letters of the title and of the end screens.

use ratatui::style::Color;

use crate::ui::pixels::{Image, Patch, pixel};
use crate::ui::theme::mix;

/// The letters of [`GLYPHS`], from left to right.
const LETTERS: &str = "POTAGERBVM";
const GLYPHS: [&str; 10] = [
    "######. .#####. ####### .#####. .#####. ####### ######. ######. ##...## ##...##",
    "####### ####### ####### ####### ####### ####### ####### ####### ##...## ###.###",
    "##...## ##...## ..###.. ##...## ##..... ##..... ##...## ##...## ##...## #######",
    "##...## ##...## ..###.. ##...## ##..... ##..... ##...## ##...## ##...## #######",
    "####### ##...## ..###.. ##...## ##.#### #####.. ####### ######. ##...## ##.#.##",
    "######. ##...## ..###.. ####### ##.#### #####.. ######. ######. ##...## ##...##",
    "##..... ##...## ..###.. ####### ##...## ##..... ##.###. ##...## ###.### ##...##",
    "##..... ##...## ..###.. ##...## ##...## ##..... ##..### ##...## .#####. ##...##",
    "##..... ####### ..###.. ##...## ####### ####### ##...## ####### ..###.. ##...##",
    "##..... .#####. ..###.. ##...## .#####. ####### ##...## ######. ...#... ##...##",
];
const WIDTH: i32 = 7;
const OUTLINE: Color = Color::Rgb(54, 28, 24);

/// With its outline, and a dot of shadow.
pub(super) const HEIGHT: i32 = GLYPHS.len() as i32 + 3;

/// In dots, with `gap` of them between two letters.
pub(super) fn width(word: &str, gap: i32) -> i32 {
    dots(word, gap).map(|(x, _)| x + 2).max().unwrap_or(0)
}

/// Draws a word in square dots of side `dot`, shaded from the first colour at the top to the second at the foot.
pub(super) fn draw(image: &mut Image, word: &str, corner: (i32, i32), gap: i32, dot: i32, [top, foot]: [Color; 2]) {
    let patch = |(x, y): (i32, i32)| Patch { x: corner.0 + x * dot, y: corner.1 + y * dot, width: dot, height: dot };
    let edge = (2 * dot + 2) / 3;
    for place in dots(word, gap).map(patch) {
        let outline = Patch { height: place.height + dot, ..place }.grown(edge);
        if dot < 3 {
            image.fill(outline, pixel(OUTLINE, 1.0))
        } else {
            image.rounded(outline, edge as f32, pixel(OUTLINE, 1.0))
        }
    }
    for (x, y) in dots(word, gap) {
        image.fill(patch((x, y)), pixel(mix(top, foot, (y - 1) as f32 / 9.0), 1.0));
    }
}

/// They start at 1, to leave room for the outline.
fn dots(word: &str, gap: i32) -> impl Iterator<Item = (i32, i32)> {
    let mut left = 1;
    word.chars().flat_map(move |letter| {
        let (start, index) = (left, LETTERS.find(letter));
        left += if index.is_some() { WIDTH + gap } else { 3 };
        let is_inked = move |x: i32, y: i32| {
            index.is_some_and(|index| GLYPHS[y as usize].as_bytes()[index * (WIDTH as usize + 1) + x as usize] == b'#')
        };
        let all = (0..WIDTH).flat_map(|x| (0..GLYPHS.len() as i32).map(move |y| (x, y)));
        all.filter(move |&(x, y)| is_inked(x, y)).map(move |(x, y)| (start + x, 1 + y))
    })
}
