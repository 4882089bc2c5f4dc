//! The level map as a picture: a path that winds through each chapter's place, with a round stone for each level.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::ground::MapStrip;
use super::{Map, MapScale};
use crate::campaign::{LevelList, Playthrough};
use crate::match3::{Level, RuleId};
use crate::ui::colour::{WHITE, shade};
use crate::ui::pixels::{Canvas, Grain, Image, LetterStyle, Lettering, Patch, Pixel, Stamp, pixel};
use crate::ui::scenery::{Easel, Emblem, hex};
use crate::ui::widgets::draw_lines;
use crate::ui::{ViewContext, sprites};

/// The largest first. A plot's last row is for its stars.
pub(super) const SCALES: [MapScale; 3] = [
    MapScale { plot: Size::new(17, 9), pitch: Size::new(30, 13) },
    MapScale { plot: Size::new(11, 6), pitch: Size::new(21, 8) },
    MapScale { plot: Size::new(9, 5), pitch: Size::new(14, 6) },
];

const DARK: Color = hex(0x30241c);
/// In pixels. A smaller star would have no outline to part it from its stone, and is written instead.
const SMALLEST_STAR: i32 = 20;

/// The map while it is drawn. Its canvas covers `area`.
struct MapPainter<'a> {
    map: &'a Map,
    playthrough: &'a Playthrough,
    area: Rect,
    canvas: Canvas,
    /// What is too small to be painted, to be written over the picture.
    labels: Vec<(Rect, Span<'static>)>,
    cx: &'a ViewContext,
}

impl Map {
    pub(super) fn draw_picture(&self, area: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        let canvas = cx.surface.canvas_for(area);
        let mut painter = MapPainter { map: self, playthrough, area, canvas, labels: Vec::new(), cx };
        // Rows that are only partly in sight show that there is more.
        let beyond = i32::from((self.grid.y - area.y).div_ceil(self.scale.pitch.height)) + 1;
        let rows = self.top as i32 - beyond..(self.top + self.plots.len().div_ceil(self.columns)) as i32 + beyond;
        for row in rows.clone() {
            painter.strip(row);
        }
        for index in rows.flat_map(|row| self.levels_in(row, &playthrough.list)) {
            painter.boss(index);
            painter.stone(index);
            if playthrough.list.has_stars {
                painter.stars(index);
            }
        }
        painter.player();
        cx.surface.draw_canvas(painter.canvas, area, buf);
        for (row, label) in painter.labels {
            draw_lines(row, buf, &[Line::from(label).centered()]);
        }
    }

    fn levels_in(&self, row: i32, list: &LevelList) -> std::ops::Range<usize> {
        let start = |row: i32| (row.max(0) as usize * self.columns).min(list.len());
        start(row)..start(row + 1)
    }
}

impl MapPainter<'_> {
    /// The pixels of some characters, whose corner is a place on the screen or beyond it.
    fn patch(&self, (x, y): (i32, i32), size: Size) -> Patch {
        let character = self.cx.surface.character();
        let right = (x - i32::from(self.area.x)) * i32::from(character.width);
        let down = (y - i32::from(self.area.y)) * i32::from(character.height);
        self.cx.surface.patch(Rect::from(size)).moved(right, down)
    }

    fn stone_patch(&self, index: usize) -> Patch {
        let plot = self.map.scale.plot;
        self.patch(self.map.corner(index), Size::new(plot.width, plot.height - 1))
    }

    /// Notes a label for that row of a level's plot, if the row is in the picture.
    fn label(&mut self, index: usize, row: u16, label: Span<'static>) {
        let (x, y) = self.map.corner(index);
        if let Ok(y) = u16::try_from(y + i32::from(row)) {
            self.labels.push((Rect::new(x as u16, y, self.map.scale.plot.width, 1).intersection(self.area), label));
        }
    }

    fn strip(&mut self, row: i32) {
        let Self { map, playthrough, area, cx, .. } = *self;
        let list = &playthrough.list;
        let MapScale { plot, pitch } = map.scale;
        let headroom = i32::from(map.scale.headroom());
        let top = i32::from(map.grid.y) + (row - map.top as i32) * i32::from(pitch.height) - headroom;
        let place = self.patch((area.x.into(), top), Size::new(area.width, pitch.height));
        if place.within(self.canvas.whole()).is_empty() {
            return;
        }
        let levels = map.levels_in(row, list);
        let landscape_of = |row: i32| list.entry(map.levels_in(row.max(0), list).end - 1).landscape;
        let mut stops = Vec::new();
        let mut clearing = i32::from(area.width / 2)..i32::from(area.width / 2);
        if !levels.is_empty() {
            for index in levels.start.saturating_sub(1)..list.len().min(levels.end + 1) {
                let (x, y) = map.corner(index);
                stops.push(((x - i32::from(area.x), y - top), playthrough.is_unlocked(index)));
            }
            // The path turns beyond the grid, and a boss stands there.
            let reach = |is_left: bool| {
                let has_boss = self.boss_of(levels.end - 1).is_some() && is_left == (row % 2 == 1);
                i32::from(if has_boss { 2 * pitch.height - 1 } else { plot.width * 3 / 4 })
            };
            clearing =
                i32::from(map.grid.x - area.x) - reach(true)..i32::from(map.grid.right() - area.x) + reach(false);
        }
        let landscape = landscape_of(row);
        let above = landscape_of(row - 1);
        let strip = MapStrip { row, landscape, above, width: area.width, scale: map.scale, stops, clearing };
        self.canvas.draw(&strip.image(cx), place);
    }

    /// The picture of the chapter that a level ends, if it also ends a row.
    fn boss_of(&self, index: usize) -> Option<RuleId> {
        let list = &self.playthrough.list;
        let is_last = index + 1 == list.len() || list.chapters.iter().any(|next| next.first == index + 1);
        if !is_last || !(index + 1).is_multiple_of(self.map.columns) {
            return None;
        }
        self.cx.definitions.find(list.chapter_of(index)?.1.picture.as_ref()?)
    }

    /// It turns to stone once the level is won.
    fn boss(&mut self, index: usize) {
        let Some(rule) = self.boss_of(index) else { return };
        let stone = self.stone_patch(index);
        // Sprites are sharpest at a multiple of four.
        let side = (stone.height * 5 / 4 + 2) / 4 * 4;
        let mut sprite = sprites::rule(rule, 1, side, &self.cx.definitions, self.cx);
        if self.playthrough.progress.won.contains_key(&self.playthrough.list.entry(index).id) {
            let statue = |_| Image::from_fn(side, side, |x, y| grey(sprite.get(x, y)));
            sprite = self.cx.surface.kept(("beaten", sprite.digest()), statue);
        }
        self.stand_beside(stone, self.map.spot(index).1 == 0, &sprite);
    }

    /// The first of the usual crops stands on the path, just before the level that is to be played.
    fn player(&mut self) {
        let Some(index) = self.playthrough.current() else { return };
        let MapScale { plot, pitch } = self.map.scale;
        let stone = self.stone_patch(index);
        let gap = self.patch((0, 0), Size::new(pitch.width - plot.width, 1)).width;
        let side = (stone.height * 3 / 4).min(gap) / 4 * 4;
        if side >= sprites::SMALLEST {
            let sprite =
                sprites::item(Level::default_kinds().first().copied(), None, side, &self.cx.definitions, self.cx);
            self.stand_beside(stone, self.map.spot(index).0.is_multiple_of(2), &sprite);
        }
    }

    fn stand_beside(&mut self, stone: Patch, is_on_the_left: bool, sprite: &Stamp) {
        let aside = (stone.width + sprite.width) / 2 + stone.width / 14;
        let place = stone.resized(sprite.width, sprite.height).moved(if is_on_the_left { -aside } else { aside }, 0);
        self.canvas.draw(sprite, self.cx.surface.grain().aligned(place));
    }

    fn stone(&mut self, index: usize) {
        let is_current = self.playthrough.current() == Some(index);
        let [colour, ink] = if is_current {
            [hex(0xe83850), WHITE]
        } else if self.playthrough.is_unlocked(index) {
            [hex(0xffcc40), hex(0x70380c)]
        } else {
            [hex(0xa8b0b8), hex(0x404858)]
        };
        let stone = self.stone_patch(index);
        let place = stone.grown(self.cx.surface.character().height.into());
        let is_selected = index == self.map.selected;
        let stamp = self.cx.surface.kept(("stone", place.width, place.height, colour, is_selected), |grain| {
            if grain != Grain::Smooth {
                return square_stone(place, stone, colour, is_selected, grain);
            }
            Easel::paint(place, grain, |easel| {
                let size = 50.0 * stone.height.min(stone.width) as f32 / place.height as f32;
                let middle = easel.width() / 2.0;
                round_stone(&mut easel.finely().at(middle, 50.0, size), colour, is_selected);
            })
        });
        self.canvas.draw(&stamp, place);

        let number = (index + 1).to_string();
        let height = (stone.height * 9 / 20).max(Lettering::LEAST_HEIGHT as i32).min(stone.height * 3 / 5);
        let face = stone.resized(stone.width * 4 / 5, height).moved(0, -stone.height / 20);
        let letter =
            |digits: Lettering| digits.draw_in(&mut self.canvas, face, LetterStyle::Bare(ink), &self.cx.surface);
        if !Lettering::of(&number).is_some_and(letter) {
            let number = if is_current { format!(">{number}<") } else { number };
            let style = Style::new().fg(ink).bg(colour).bold();
            self.label(index, (self.map.scale.plot.height - 2) / 2, Span::styled(number, style));
        }
    }

    /// Under the stone of a level that is won.
    fn stars(&mut self, index: usize) {
        let Some(best) = self.playthrough.progress.won.get(&self.playthrough.list.entry(index).id) else { return };
        let stone = self.stone_patch(index);
        let side = stone.height * 3 / 8;
        if side < SMALLEST_STAR {
            let stars: String = (0..3).map(|nth| if nth < best.stars() { " ✭" } else { " ·" }).collect();
            let style = Style::new().fg(Emblem::GOLD).bg(DARK).bold();
            return self.label(index, self.map.scale.plot.height - 1, Span::styled(stars + " ", style));
        }
        for nth in 0..3 {
            let colour = if nth < best.stars() { Emblem::GOLD } else { hex(0x686058) };
            let aside = i32::from(nth) - 1;
            let down = stone.height / 2 + side / 8 - aside.abs() * side / 4;
            let place = self.cx.surface.grain().aligned(stone.resized(side, side).moved(aside * side, down));
            self.canvas.draw(&Emblem::Star.image(colour, side, self.cx), place);
        }
    }
}

fn grey([red, green, blue, opacity]: Pixel) -> Pixel {
    let light = red / 4 + green / 3 + blue / 8 + opacity / 6;
    [light, light, light, opacity]
}

/// For blocks, in an image the size of `place`. Its sides follow the characters', which have only two colours each.
fn square_stone(place: Patch, stone: Patch, colour: Color, is_selected: bool, grain: Grain) -> Image {
    let mut image = Image::new(place.width, grain.rows_seen(place.height));
    let stone = image.whole().resized(stone.width, grain.rows_seen(stone.height));
    let thickness = (stone.height / 8).max(1);
    let mut slab = |patch: Patch, cut: i32, colour: Color| {
        for step in 0..=cut {
            image.fill(patch.resized(patch.width - 2 * step, patch.height - 2 * (cut - step)), pixel(colour, 1.0));
        }
    };
    let cut = (stone.height / 6).max(1);
    if is_selected {
        let ring = ((stone.x + 1) / 2).max(1);
        slab(stone.grown(ring), cut + ring / 2, WHITE);
    }
    slab(stone, cut, shade(colour, 3));
    slab(Patch { height: stone.height - thickness, ..stone }, cut, colour);
    grain.spread(image)
}

/// Its middle is at the origin, and it reaches 100 above and below.
fn round_stone(easel: &mut Easel, colour: Color, is_selected: bool) {
    if is_selected {
        easel.oval([0, 0], [130, 122], DARK);
        easel.oval([0, 0], [125, 117], WHITE);
    }
    easel.oval([0, -1], [108, 100], shade(colour, 1));
    easel.oval([0, -4], [104, 92], shade(colour, 3));
    easel.oval([0, 9], [103, 86], shade(colour, 7));
    easel.oval([0, 7], [94, 78], colour);
}
