//! The picture above a menu or on a game's card: a landscape, with a row of crops and perhaps a word.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::easel::hex;
use super::emblems::Emblem;
use super::places::paint_backcloth;
use super::{painting, view};
use crate::campaign::LevelList;
use crate::content::{AnyLevel, Daylight, Landscape, SpriteOwner};
use crate::match3::{Kind, Level};
use crate::ui::colour::WHITE;
use crate::ui::hints::key_hints;
use crate::ui::looks::{badge, kind_look};
use crate::ui::pixels::{Canvas, LetterStyle, Lettering, Patch, Stamp};
use crate::ui::theme::ColourRole;
use crate::ui::{ViewContext, sprites};

/// In pixels: bold letters, with their edge and their shadow.
const LEAST_TITLE: i32 = 13;

pub(crate) struct Banner {
    pub landscape: Landscape,
    /// It is left out where it cannot be set in large letters.
    pub word: String,
    pub crops: Vec<SpriteOwner>,
    /// It stands in the middle of the crops.
    pub emblem: Option<Emblem>,
}

impl Banner {
    /// In rows. A lower one would have no room for a crop.
    const LOWEST: u16 = 5;
    pub(crate) const ROWS_FOR_A_WORD: u16 = 7;

    pub(crate) fn at(sky: Daylight) -> Self {
        let crops = crops_of(&Level::default_kinds());
        Self { landscape: Landscape::at(sky), word: String::new(), crops, emblem: None }
    }

    /// What a game's front page asks for, or else what its first level is played with.
    pub(crate) fn of(list: &LevelList) -> Self {
        let page = &list.front_page;
        let asked = Self { landscape: page.landscape, word: String::new(), crops: page.pictures.clone(), emblem: None };
        match list.entry(0).level {
            _ if !asked.crops.is_empty() => asked,
            AnyLevel::Match3(level) => Self { crops: crops_of(&level.kinds), ..asked },
            AnyLevel::Maze(_) => Self { emblem: Some(Emblem::Chest), ..asked },
        }
    }

    /// Lays a screen out: the banner, `rows` rows for the caller, and the keys on the last line. Returns those rows.
    pub(crate) fn page(&self, rows: u16, keys: &str, area: Rect, buf: &mut Buffer, cx: &ViewContext) -> Rect {
        let tallest =
            if self.word.is_empty() { area.height * 4 / 9 } else { (area.height * 3 / 5).min(area.width / 5) };
        let mut height =
            area.height.saturating_sub(rows.saturating_add(2)).clamp(Self::LOWEST, tallest.max(Self::LOWEST));
        if cx.theme.has_sprites() {
            self.draw_picture(Rect { height, ..area }, buf, cx);
        } else {
            if self.word.is_empty() {
                height = 2;
            }
            self.draw_plain(Rect { height, ..area }, buf, cx);
        }
        key_hints(cx, keys).centered().render(Rect { y: area.bottom() - 1, height: 1, ..area }, buf);
        let below = Rect { y: area.y + height + 1, height: area.height.saturating_sub(height + 2), ..area };
        below.centered_vertically(Constraint::Length(rows))
    }

    /// For a card: the emblem, or else the first crop, large. Without sprites, it is the word's initial in a box.
    pub(crate) fn draw_cover(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        if !cx.theme.has_sprites() {
            Block::bordered().border_type(BorderType::Rounded).border_style(cx.theme.dim()).render(area, buf);
            let initial: String = self.word.chars().take(1).collect();
            return draw_plain_word(&initial, area.inner(Margin::new(1, 1)), buf, cx);
        }
        let mut canvas = cx.surface.canvas_for(area);
        let whole = canvas.whole();
        let backcloth = painting(("cover", self.landscape), whole, cx, |easel| paint_backcloth(easel, self.landscape));
        canvas.draw(&backcloth, whole);
        let room = whole.width.min(whole.height);
        // Sprites are sharpest at a multiple of four.
        let side = (room * 7 / 8 / 4 * 4).max(4);
        let picture = match self.emblem {
            Some(emblem) => Some(emblem.image(Emblem::GOLD, side, cx)),
            None => self.crops.first().and_then(|crop| crop_image(crop, side, cx)),
        };
        if let Some(picture) = picture {
            canvas.draw(&picture, standing(whole, side, cx));
        }
        cx.surface.draw_canvas(canvas, area, buf);
    }

    fn draw_picture(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let mut canvas = cx.surface.canvas_for(area);
        let whole = canvas.whole();
        canvas.draw(&view(self.landscape, whole, (WHITE, 0.0), cx), whole);
        let row = i32::from(cx.surface.character().height);
        let side_in = |room: i32| if room < 16 { 8.max(room / 4 * 4) } else { room / 8 * 8 };
        let small_side = side_in(whole.height * 3 / 8);
        let above_crops = standing(whole, small_side, cx).y;
        // Where there is room for only one of the two, the word matters more than the crops.
        let has_room_for_both = above_crops >= (5 * row).max(LEAST_TITLE);
        let sky = Patch { height: if has_room_for_both { above_crops } else { whole.height }, ..whole };
        if !self.draw_word(&mut canvas, sky, cx) {
            self.draw_crops(&mut canvas, side_in(whole.height * 5 / 9), cx);
        } else if has_room_for_both {
            self.draw_crops(&mut canvas, small_side, cx);
        }
        cx.surface.draw_canvas(canvas, area, buf);
    }

    /// Returns false if there is none, or if it does not fit.
    fn draw_word(&self, canvas: &mut Canvas, sky: Patch, cx: &ViewContext) -> bool {
        let Some(word) = lettering(&self.word) else { return false };
        let colours = if self.landscape.sky == Daylight::Night { [0xf0f4ff, 0x96aaeb] } else { [0xfff696, 0xff961e] };
        let style = LetterStyle::Title(colours.map(hex));
        // Where it can, it leaves some sky all round.
        let airy = sky.resized(sky.width * 5 / 6, (sky.height * 5 / 6).max(LEAST_TITLE).min(sky.height));
        word.draw_in(canvas, airy, style, &cx.surface) || word.draw_in(canvas, sky, style, &cx.surface)
    }

    /// From the middle outwards, as many as fit whole.
    fn draw_crops(&self, canvas: &mut Canvas, side: i32, cx: &ViewContext) {
        let whole = canvas.whole();
        let middle = standing(whole, side, cx);
        let pitch = side * 11 / 8;
        let each_side = (middle.x / pitch).min(5);
        let crops: Vec<_> = self.crops.iter().filter_map(|crop| crop_image(crop, side, cx)).collect();
        for (nth, crop) in (-each_side..=each_side).zip(crops.iter().cycle()) {
            let aside = if self.emblem.is_some() { nth.signum() * side / 4 } else { 0 };
            if nth != 0 || self.emblem.is_none() {
                canvas.draw(crop, middle.moved(nth * pitch + aside, 0));
            }
        }
        if let Some(emblem) = self.emblem {
            let side = if self.word.is_empty() { side * 3 / 2 } else { side };
            canvas.draw(&emblem.image(Emblem::GOLD, side, cx), standing(whole, side, cx));
        }
    }

    /// The word in one colour, over a line of ground on which the kinds' own signs grow.
    fn draw_plain(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        draw_plain_word(&self.word, Rect { height: area.height - 1, ..area }, buf, cx);
        let ground = Rect { y: area.bottom() - 1, height: 1, ..area };
        let colour = cx.theme.colour(ColourRole::Good);
        Span::styled("─".repeat(area.width.into()), colour).render(ground, buf);
        let mut signs = Line::from(" ");
        for crop in &self.crops {
            if let SpriteOwner::Kind(kind) = crop {
                signs.extend([" ".into(), badge(kind_look(*kind, &cx.definitions, cx), cx), "  ".into()]);
            }
        }
        if signs.spans.len() > 1 {
            signs.centered().render(ground, buf);
        }
    }
}

fn lettering(word: &str) -> Option<Lettering> {
    if word.trim().is_empty() { None } else { Lettering::of(word.trim()) }
}

fn draw_plain_word(word: &str, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let Some(word) = lettering(word) else { return };
    // With no colour, what is bright is inked.
    let colour = if cx.theme.is_monochrome() { WHITE } else { cx.theme.colour(ColourRole::Warning) };
    // Five rows make strokes two half blocks thick, which still read where a whole character is the smallest dot.
    let area = area.centered_vertically(Constraint::Length(if area.height < 11 { 5 } else { 10 }));
    let mut canvas = cx.surface.canvas_for(area);
    let whole = canvas.whole();
    if word.draw_in(&mut canvas, whole, LetterStyle::Bare(colour), &cx.surface) {
        cx.surface.draw_canvas(canvas, area, buf);
    }
}

/// A square that stands on the ground, in the middle of a picture.
fn standing(whole: Patch, side: i32, cx: &ViewContext) -> Patch {
    let y = whole.height - whole.height / 20 - side;
    cx.surface.grain().aligned(Patch { y, ..whole.resized(side, side) })
}

fn crops_of(kinds: &[Kind]) -> Vec<SpriteOwner> {
    kinds.iter().copied().map(SpriteOwner::Kind).collect()
}

fn crop_image(crop: &SpriteOwner, side: i32, cx: &ViewContext) -> Option<Stamp> {
    let rules = &cx.definitions;
    match crop {
        SpriteOwner::Kind(kind) => Some(sprites::item(Some(*kind), None, side, rules, cx)),
        SpriteOwner::Definition(id) => Some(sprites::rule(rules.find(id)?, 1, side, rules, cx)),
    }
}
