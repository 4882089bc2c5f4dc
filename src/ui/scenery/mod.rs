//! The picture above a menu: a landscape, with a row of crops and perhaps a word.

mod emblems;
mod landscape;
mod letters;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::charset::Charset;
use super::colour::Depth;
use super::hints::key_hints;
use super::pixels::{Image, Patch, Stamp, Surface, pixel};
use super::theme::ColourRole;
use super::{ViewContext, sprites};
use crate::campaign::LevelList;
pub(crate) use crate::content::Daylight;
use crate::content::{AnyLevel, SpriteOwner};
use crate::match3::{Kind, Level, Rules};
pub(crate) use emblems::Emblem;
pub(crate) use landscape::posterize;
use letters::LargeLetters;

/// What a banner shows.
#[derive(Clone, PartialEq)]
pub(crate) struct Scenery {
    pub daylight: Daylight,
    /// It is left out where it cannot be set in large letters.
    pub word: String,
    pub crops: Vec<SpriteOwner>,
    /// It stands in the middle of the crops.
    pub emblem: Option<Emblem>,
    /// For a card: the emblem, or else the first crop, fills the picture.
    pub is_cover: bool,
}

impl Scenery {
    pub(crate) fn at(daylight: Daylight) -> Self {
        Self { daylight, word: String::new(), crops: crops_of(&Level::default_kinds()), emblem: None, is_cover: false }
    }

    /// What a game's front page asks for, or else what its first level is played with.
    pub(crate) fn of(list: &LevelList) -> Self {
        let sky = Self::at(list.front_page.sky);
        match list.entry(0).level {
            _ if !list.front_page.pictures.is_empty() => Self { crops: list.front_page.pictures.clone(), ..sky },
            AnyLevel::Match3(level) => Self { crops: crops_of(&level.kinds), ..sky },
            AnyLevel::Maze(_) => Self { crops: Vec::new(), emblem: Some(Emblem::Chest), ..sky },
        }
    }
}

fn crops_of(kinds: &[Kind]) -> Vec<SpriteOwner> {
    kinds.iter().copied().map(SpriteOwner::Kind).collect()
}

/// Draws scenery, and keeps the image until something that it was made from changes.
#[derive(Default)]
pub(crate) struct Banner {
    made_from: Option<(Scenery, Patch, String, Depth)>,
    image: Stamp,
}

impl Banner {
    /// In rows. A lower one would have no room for a crop.
    const LOWEST: u16 = 5;
    pub(crate) const ROWS_FOR_A_WORD: u16 = (LargeLetters::HEIGHT as u16).div_ceil(2);
    /// In pixels. A real picture is stretched from no more than this.
    const FINEST: i32 = 256;

    /// Lays a screen out: the banner, `rows` rows for the caller, and the keys on the last line. Returns those rows.
    pub(crate) fn page(
        &mut self,
        scenery: &Scenery,
        rows: u16,
        keys: &str,
        area: Rect,
        buf: &mut Buffer,
        cx: &ViewContext,
    ) -> Rect {
        let tallest =
            if scenery.word.is_empty() { area.height * 4 / 9 } else { (area.height * 3 / 5).min(area.width / 5) };
        let height = area.height.saturating_sub(rows.saturating_add(2)).clamp(Self::LOWEST, tallest.max(Self::LOWEST));
        self.draw(scenery, Rect { height, ..area }, buf, cx);
        key_hints(cx, keys).centered().render(Rect { y: area.bottom() - 1, height: 1, ..area }, buf);
        let below = Rect { y: area.y + height + 1, height: area.height.saturating_sub(height + 2), ..area };
        below.centered_vertically(Constraint::Length(rows))
    }

    pub(crate) fn draw(&mut self, scenery: &Scenery, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let patch = cx.surface.patch(area);
        let wanted = Some((scenery.clone(), patch, cx.theme.id.clone(), cx.theme.depth));
        if self.made_from != wanted {
            let stretch = 1 + (patch.height - 1) / Self::FINEST;
            self.made_from = wanted;
            let mut image = Image::new(patch.width / stretch, patch.height / stretch);
            paint(&mut image, scenery, cx);
            self.image = image.into();
        }
        cx.surface.draw(&self.image, area, buf);
    }
}

/// The landscape that a level is set in. It keeps the image until something that it was made from changes.
#[derive(Default)]
pub(crate) struct Backdrop {
    made_from: Option<(Daylight, Patch)>,
    image: Stamp,
}

impl Backdrop {
    pub(crate) fn draw(&mut self, daylight: Daylight, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        if !cx.theme.has_sprites() {
            return;
        }
        let wanted = Some((daylight, cx.surface.patch(area)));
        if self.made_from != wanted {
            let mut image = cx.surface.image_for(area);
            landscape::draw(&mut image, daylight);
            self.made_from = wanted;
            self.image = image.into();
        }
        cx.surface.draw(&self.image, area, buf);
    }
}

/// A faint landscape behind a page, as far in from each side as nothing is drawn yet.
/// Fewer colours would make bands of it.
pub(crate) fn draw_backdrop(buf: &mut Buffer, cx: &ViewContext) {
    if !cx.theme.has_sprites() || cx.theme.depth != Depth::Full {
        return;
    }
    // In half blocks on any terminal: a real picture of the whole screen would slow every key.
    let surface = Surface::default();
    let area = buf.area;
    let mut image = surface.image_for(area);
    let mut backdrop = Buffer::empty(area);
    landscape::draw(&mut image, Daylight::Noon);
    image.fill(image.whole(), pixel(cx.theme.colour(ColourRole::Background), 0.72));
    surface.draw(&image.into(), area, &mut backdrop);
    surface.finish(&mut backdrop, cx.theme.depth);
    let width = usize::from(area.width);
    for (row, scenery) in buf.content.chunks_mut(width).zip(backdrop.content.chunks(width)) {
        let is_drawn = |cell: &Cell| *cell != Cell::EMPTY;
        let left = row.iter().position(is_drawn).unwrap_or(width);
        let right = row.iter().rposition(is_drawn).map_or(width, |last| last + 1);
        row[..left].clone_from_slice(&scenery[..left]);
        row[right..].clone_from_slice(&scenery[right..]);
    }
}

fn has_colour(cx: &ViewContext) -> bool {
    cx.theme.depth != Depth::None && cx.theme.charset != Charset::Ascii
}

fn paint(image: &mut Image, scenery: &Scenery, cx: &ViewContext) {
    let ground = landscape::ground(image);
    match cx.theme.depth {
        _ if !has_colour(cx) => image.fill(Patch { y: ground + 1, height: 1, ..image.whole() }, [255; 4]),
        Depth::Basic => landscape::draw_flat(image, scenery.daylight),
        _ => landscape::draw(image, scenery.daylight),
    }
    if scenery.is_cover {
        return paint_cover(image, scenery, cx);
    }
    let word = LargeLetters::fitting(&scenery.word, image.width, image.height);
    let room = if word.is_some() { image.height * 2 / 5 } else { image.height * 2 / 3 };
    let side = if room < 16 { 8 } else { room / 16 * 16 };
    let top = ground + side / 8 - side;
    // Where there is room for only one of the two, the word matters more than the crops.
    let has_crops = word.is_none() || top >= LargeLetters::HEIGHT;
    if let Some(word) = &word {
        paint_word(image, word, scenery.daylight, if has_crops { top } else { image.height });
    }
    if has_crops {
        let middle = Patch { x: (image.width - side) / 2, y: top, width: side, height: side };
        paint_crops(image, scenery, middle, cx);
    }
}

/// As large as fits in the top `room` rows of pixels.
fn paint_word(image: &mut Image, word: &LargeLetters, daylight: Daylight, room: i32) {
    // Where it can, it leaves some sky at each side.
    let dot = (room / LargeLetters::HEIGHT).min((image.width * 5 / 6 / word.width).max(1));
    let colours = match daylight {
        Daylight::Night => [Color::Rgb(240, 244, 255), Color::Rgb(150, 170, 235)],
        _ => [Color::Rgb(255, 246, 150), Color::Rgb(255, 150, 30)],
    };
    let corner = ((image.width - word.width * dot) / 2, (room - LargeLetters::HEIGHT * dot + 1) / 2);
    word.draw(image, corner, dot, colours);
}

fn crop_image(crop: &SpriteOwner, side: i32, rules: &Rules, cx: &ViewContext) -> Option<Stamp> {
    match crop {
        SpriteOwner::Kind(kind) => Some(sprites::item(Some(*kind), None, side, rules, cx)),
        SpriteOwner::Definition(id) => Some(sprites::rule(rules.find(id)?, 1, side, rules, cx)),
    }
}

/// From the `middle` place outwards, as many as fit whole.
fn paint_crops(image: &mut Image, scenery: &Scenery, middle: Patch, cx: &ViewContext) {
    let side = middle.width;
    let pitch = side * 11 / 8;
    let crops: Vec<_> = scenery.crops.iter().filter_map(|crop| crop_image(crop, side, &cx.definitions, cx)).collect();
    for (nth, crop) in (-middle.x / pitch..=middle.x / pitch).zip(crops.iter().cycle()) {
        let aside = if scenery.emblem.is_some() { nth.signum() * side / 8 } else { 0 };
        if nth != 0 || scenery.emblem.is_none() {
            image.draw(crop, Patch { x: middle.x + nth * pitch + aside, ..middle });
        }
    }
    if let Some(emblem) = scenery.emblem {
        let side = (image.height * 7 / 8 / 12 * 12).clamp(8, side * 3 / 2);
        let place = Patch { y: middle.y + middle.height - side, ..middle.resized(side, side) };
        image.draw(&emblem.image(Emblem::GOLD, side, cx), place);
    }
}

/// One large picture, which stands on the earth.
fn paint_cover(image: &mut Image, scenery: &Scenery, cx: &ViewContext) {
    let room = image.width.min(image.height);
    // Sprites are sharpest at a multiple of four.
    let side = (room * 7 / 8 / 4 * 4).max(4);
    let picture = match (scenery.emblem, scenery.crops.first()) {
        (Some(emblem), _) => Some(emblem.image(Emblem::GOLD, side, cx)),
        (None, Some(crop)) => crop_image(crop, side, &cx.definitions, cx),
        (None, None) => None,
    };
    if let Some(picture) = picture {
        let top = image.height - side - (room - side + 1) / 3;
        image.draw(&picture, Patch { x: (image.width - side) / 2, y: top, width: side, height: side });
    }
}
