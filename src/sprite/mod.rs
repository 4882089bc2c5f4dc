//! A sprite: pictures drawn in text, with a palette. Scripts and themes write it the same way.
//!
//! ```text
//! g = #3fa34d
//!
//! ..gg..
//! .7xxx.
//! xxxxx3
//! ```

mod png_file;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use png_file::LazyPngFile;
use serde::Deserialize;

use crate::base::Rgb;

const LONGEST_SIDE: usize = 64;
const MOST_PICTURES: usize = 64;

static SPRITES_READ: AtomicU64 = AtomicU64::new(0);

/// What one character of a picture stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Clear,
    /// The colour of whatever has the sprite, from 1 (darkest) to 9 (lightest). 5 is the colour itself.
    Shade(u8),
    /// With its opacity.
    Colour(Rgb, u8),
    /// The same, but painted only on the item under it, as stripes are.
    Inside(Rgb, u8),
    /// The same, but where a tile lies under an item, this part of it is painted over the item.
    Above(Rgb, u8),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SpritePicture {
    pub width: usize,
    /// Row by row.
    pub inks: Vec<Ink>,
}

impl SpritePicture {
    pub(crate) fn height(&self) -> usize {
        self.inks.len() / self.width
    }

    pub(crate) fn side(&self) -> usize {
        self.width.max(self.height())
    }
}

/// One picture at least. Those of one size are a tile with one layer, with two, and so on.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Sprite {
    pictures: Arc<[SpritePicture]>,
    /// Only its clones have the same, which makes its images quick to look up.
    serial: u64,
}

impl Sprite {
    fn of(pictures: Vec<SpritePicture>) -> Self {
        Self { pictures: pictures.into(), serial: SPRITES_READ.fetch_add(1, Ordering::Relaxed) }
    }

    /// The largest pictures that fit in a square of that side, or else the smallest.
    pub(crate) fn pictures(&self, side: usize) -> impl Iterator<Item = &SpritePicture> {
        let sides = || self.pictures.iter().map(SpritePicture::side);
        let best = sides().filter(|&picture_side| picture_side <= side).max().or_else(|| sides().min());
        self.pictures.iter().filter(move |picture| Some(picture.side()) == best)
    }
}

impl Hash for Sprite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl TryFrom<String> for Sprite {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|cause| format!("this sprite is wrong: {cause}"))
    }
}

impl FromStr for Sprite {
    /// Lines are counted from the sprite's first.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines().map(str::trim)).collect();
        let mut palette = BTreeMap::new();
        for (number, line) in &mut lines {
            let Some((name, colour)) = line.split_once('=') else { continue };
            *line = "";
            let (name, ink) = palette_entry(name, colour).map_err(|cause| format!("in its line {number}, {cause}"))?;
            if palette.insert(name, ink).is_some() {
                return Err(format!("in its line {number}, `{name}` is given a second colour"));
            }
        }
        // Every Lua state reads every sprite, so a pixel must be quick to look up.
        let mut by_byte = [None; 256];
        for byte in b'!'..=b'~' {
            by_byte[usize::from(byte)] = ink(byte.into(), &palette);
        }
        let blocks = lines.split(|(_, line)| line.is_empty()).filter(|rows| !rows.is_empty());
        let pictures: Vec<_> = blocks.map(|rows| picture(rows, &palette, &by_byte)).collect::<Result<_, _>>()?;
        match pictures.len() {
            0 => Err("it has no picture: draw rows such as `.xx.`, where `x` is its colour and `.` is clear".into()),
            1..=MOST_PICTURES => Ok(Self::of(pictures)),
            _ => Err(format!("it has more than {MOST_PICTURES} pictures")),
        }
    }
}

fn palette_entry(name: &str, colour: &str) -> Result<(char, Ink), String> {
    let name = name.trim().parse().ok().filter(|&name| name != '.');
    let name = name.ok_or("a colour needs one character other than `.` before the `=`, as in `g = #3fa34d`")?;
    let (colour, ink): (_, fn(_, _) -> _) = match (colour.strip_suffix("inside"), colour.strip_suffix("above")) {
        (Some(colour), _) => (colour, Ink::Inside),
        (_, Some(colour)) => (colour, Ink::Above),
        _ => (colour, Ink::Colour),
    };
    let colour = colour.trim_matches([' ', '\t', '"', '\'', ',']);
    let (rgb, opacity) = colour.split_at_checked(7).filter(|(_, opacity)| opacity.len() == 2).unwrap_or((colour, "ff"));
    match (rgb.parse(), u8::from_str_radix(opacity, 16)) {
        (Ok(rgb), Ok(opacity)) => Ok((name, ink(rgb, opacity))),
        _ => Err(format!("`{name}` needs a colour such as #3fa34d, or #3fa34d80 to be half clear")),
    }
}

fn ink(symbol: char, palette: &BTreeMap<char, Ink>) -> Option<Ink> {
    match (symbol, palette.get(&symbol)) {
        (_, Some(&ink)) => Some(ink),
        ('.', _) => Some(Ink::Clear),
        ('x' | 'X', _) => Some(Ink::Shade(5)),
        ('1'..='9', _) => Some(Ink::Shade(symbol as u8 - b'0')),
        _ => None,
    }
}

fn no_colour(symbol: char, line: usize) -> String {
    format!(
        "in its line {line}, `{symbol}` has no colour: add a line such as `{symbol} = #3fa34d`, \
         or use `x` for its own colour, 1 to 9 for shades of that, and `.` for clear"
    )
}

fn picture(
    rows: &[(usize, &str)],
    palette: &BTreeMap<char, Ink>,
    by_byte: &[Option<Ink>; 256],
) -> Result<SpritePicture, String> {
    let mut inks = Vec::with_capacity(rows.iter().map(|(_, row)| row.len()).sum());
    let mut width = 0;
    for (nth, &(number, row)) in rows.iter().enumerate() {
        if row.bytes().all(|byte| by_byte[usize::from(byte)].is_some()) {
            inks.extend(row.bytes().map(|byte| by_byte[usize::from(byte)].unwrap_or(Ink::Clear)));
        } else {
            for symbol in row.chars().filter(|symbol| !symbol.is_whitespace()) {
                inks.push(ink(symbol, palette).ok_or_else(|| no_colour(symbol, number))?);
            }
        }
        let length = inks.len() - nth * width;
        if nth > 0 && length != width {
            return Err(format!(
                "its line {number} has {length} pixels and the one above has {width}: \
                 fill rows with `.`, and leave an empty line between two pictures"
            ));
        }
        width = length;
        if width > LONGEST_SIDE || nth >= LONGEST_SIDE {
            return Err(format!("in its line {number}, a picture is over {LONGEST_SIDE} pixels wide or high"));
        }
    }
    Ok(SpritePicture { width, inks })
}

#[cfg(test)]
mod tests {
    use super::Ink::*;
    use super::*;

    #[test]
    fn a_picture_is_read_however_it_is_spaced() {
        let sprite: Sprite = "g = #00ff00\ns = #ffffff80 inside\n.g\n7s".parse().unwrap();
        let inks = [Clear, Colour(Rgb(0, 255, 0), 255), Shade(7), Inside(Rgb(255, 255, 255), 128)];
        let spaced: Sprite = "\r\n  . g\r\n  7 s\r\n\r\n g=\"#00FF00\",\r\ns = #ffffff80 inside".parse().unwrap();
        assert_eq!([&sprite.pictures[0].inks, &spaced.pictures[0].inks], [&inks; 2]);
    }

    #[test]
    fn pictures_are_chosen_by_room() {
        let sprite: Sprite = "11\n11\n\n22\n22\n\n333\n333\n333".parse().unwrap();
        let chosen = |side| sprite.pictures(side).map(|picture| picture.inks[0]).collect::<Vec<_>>();
        assert_eq!([1, 2, 50].map(chosen), [vec![Shade(1), Shade(2)], vec![Shade(1), Shade(2)], vec![Shade(3)]]);
    }

    #[test]
    fn a_mistake_names_its_line_and_its_cure() {
        for (text, cause) in [
            ("", "it has no picture"),
            ("xx\nxq", "in its line 2, `q` has no colour: add a line such as `q = #3fa34d`"),
            ("xx\nxxx", "its line 2 has 3 pixels and the one above has 2"),
            ("g = green\ng", "in its line 1, `g` needs a colour such as #3fa34d"),
            ("leaf = #00ff00\nx", "in its line 1, a colour needs one character"),
            ("g = #00ff00\ng = #00ff01\ng", "in its line 2, `g` is given a second colour"),
            (&"x\n".repeat(65), "in its line 65, a picture is over 64 pixels"),
        ] {
            let error = text.parse::<Sprite>().unwrap_err();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
