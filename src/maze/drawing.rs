//! Mazes drawn as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::layout::FARTHEST_TREASURE;
use super::{FloorPlan, MazeCell, MazeLayout, MazeTile, Object, SIDE};

const WALL: char = '#';
const CORRIDOR: char = '.';
const OBJECTS: [(char, Object); 4] =
    [('T', Object::Treasure), ('A', Object::Arrow), ('X', Object::Teleporter), ('R', Object::Receiver)];

/// A drawn maze that keeps every rule of a generated one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Drawing(MazeLayout);

/// What is wrong with a drawing, and at which byte of its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DrawingError {
    pub offset: usize,
    pub cause: String,
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

/// One cell as it was typed.
#[derive(Clone, Copy)]
struct Mark {
    offset: usize,
    is_wall: bool,
    object: Option<Object>,
}

impl Mark {
    fn read(offset: usize, letter: char) -> Option<Self> {
        let object = OBJECTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, object)| object);
        let is_wall = matches!(letter, WALL | '█');
        (is_wall || object.is_some() || matches!(letter, CORRIDOR | '·')).then_some(Self { offset, is_wall, object })
    }

    fn error_at(self, cause: impl Into<String>) -> DrawingError {
        DrawingError { offset: self.offset, cause: cause.into() }
    }

    fn check(self, cell: MazeCell) -> Result<(), DrawingError> {
        let cause = match cell.fixture() {
            Some(MazeTile::Border) if !self.is_wall => "the border must be a wall, `#`, all the way round",
            Some(MazeTile::PenWall) if !self.is_wall => {
                "the pen needs its wall, `#`, here: it rings the 3×3 at the centre, with one exit, to the north"
            }
            Some(MazeTile::Gate) if self.is_wall => "this is the pen's exit, and must be `.`",
            Some(MazeTile::Pen) if self.is_wall => "the 3×3 at the centre is the pen, and must be `.`",
            Some(_) if self.object.is_some() => "objects stand outside the pen and its exit",
            _ => return Ok(()),
        };
        Err(self.error_at(cause))
    }
}

impl Drawing {
    pub(crate) fn parse(text: &str) -> Result<Self, DrawingError> {
        let rows = rows(text)?;
        let mark = |cell: MazeCell| rows[cell.row][cell.col];
        for cell in MazeCell::all() {
            mark(cell).check(cell)?;
        }

        let drawn = |cell| if mark(cell).is_wall { MazeTile::Wall } else { MazeTile::Corridor };
        let plan = FloorPlan::from_fn(|cell| cell.fixture().unwrap_or(drawn(cell)));
        let objects: BTreeMap<_, _> = MazeCell::all().filter_map(|cell| Some((cell, mark(cell).object?))).collect();
        let layout = MazeLayout { plan, objects };
        match fault(&layout) {
            Some((cell, cause)) => Err(mark(cell).error_at(cause)),
            None => Ok(Self(layout)),
        }
    }

    pub(super) fn layout(&self) -> &MazeLayout {
        &self.0
    }
}

/// Exactly `SIDE` rows of `SIDE` marks.
fn rows(text: &str) -> Result<Vec<Vec<Mark>>, DrawingError> {
    let mut rows = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let row = row(line, offset)?;
        offset += line.len();
        match row.first() {
            None => {}
            Some(first) if rows.len() == SIDE => {
                return Err(first.error_at(format!("a maze has {SIDE} rows, and this is one more")));
            }
            Some(first) if row.len() != SIDE => {
                let hint = if row.len() < SIDE {
                    "; spaces and blank cells do not count, so draw corridors with `.`"
                } else {
                    ""
                };
                return Err(first.error_at(format!("a row has {SIDE} cells, and this one has {}{hint}", row.len())));
            }
            Some(_) => rows.push(row),
        }
    }
    if rows.len() < SIDE {
        let offset = rows.last().map_or(0, |row| row[0].offset);
        return Err(DrawingError {
            offset,
            cause: format!("a maze has {SIDE} rows, and this one ends after {}", rows.len()),
        });
    }
    Ok(rows)
}

fn row(line: &str, start: usize) -> Result<Vec<Mark>, DrawingError> {
    let cells = line.split_once("--").map_or(line, |(cells, _comment)| cells);
    let letters = cells.char_indices().filter(|&(_, letter)| !letter.is_whitespace() && !matches!(letter, ',' | ';'));
    let read = |(index, letter)| {
        let offset = start + index;
        Mark::read(offset, letter).ok_or_else(|| DrawingError { offset, cause: unknown(letter, cells) })
    };
    letters.map(read).collect()
}

fn unknown(letter: char, line: &str) -> String {
    let hint = match letter {
        '…' => "an editor has joined three dots into one character; type them as `...`",
        _ if !line.contains([WALL, '█']) && letter.is_alphanumeric() => "if this line is a title, start it with `--`",
        _ => "use `#` wall, `.` corridor, `T` treasure, `A` arrow, `X` teleporter or `R` receiver",
    };
    format!("`{letter}` means nothing in a maze: {hint}")
}

/// Why the maze could not be played as the rules promise, and where.
fn fault(layout: &MazeLayout) -> Option<(MazeCell, String)> {
    if let Some(second) = layout.all(Object::Treasure).nth(1) {
        return Some((second, "a maze has one treasure, and this is a second".into()));
    }
    if let Some(wall) = MazeCell::GATE.offset(-1, 0).filter(|&cell| layout.plan[cell].is_solid()) {
        return Some((wall, "this wall blocks the pen's exit".into()));
    }
    if let Some(cell) = layout.unreachable() {
        let is_walled_in = layout.plan.distances(MazeCell::START, |_| false)[cell].is_none();
        let means = if is_walled_in { "opening a wall" } else { "stepping on a teleporter" };
        return Some((cell, format!("this corridor cannot be reached from the pen without {means}")));
    }
    let steps = layout.steps_to_treasure().filter(|&steps| steps > FARTHEST_TREASURE)?;
    let cause = format!("the treasure is {steps} steps from the start, and the limit is {FARTHEST_TREASURE}");
    Some((layout.treasure()?, cause))
}

impl TryFrom<String> for Drawing {
    type Error = DrawingError;

    fn try_from(text: String) -> Result<Self, DrawingError> {
        Self::parse(&text)
    }
}

impl From<Drawing> for String {
    fn from(drawing: Drawing) -> Self {
        drawing.0.to_string()
    }
}

impl fmt::Display for MazeLayout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for cell in MazeCell::all() {
            let ground = if self.plan[cell].is_solid() { WALL } else { CORRIDOR };
            let object = OBJECTS.iter().find(|(_, object)| self.objects.get(&cell) == Some(object));
            let end = if cell.col == SIDE - 1 { "\n" } else { "" };
            write!(f, "{}{end}", object.map_or(ground, |&(letter, _)| letter))?;
        }
        Ok(())
    }
}
