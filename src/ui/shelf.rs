//! Relics as pictures, side by side on planks: beside the board, in the shop, in a summary and in the collection.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::colour::mix;
use super::guide::{relic_picture, relic_shape};
use super::looks::name_of;
use super::pixels::{Patch, pixel};
use super::scenery::Emblem;
use super::theme::ColourRole;
use super::widgets::{centred, draw_lines, fit};
use super::{ViewContext, sprites};
use crate::match3::{Board, Kind, RuleId, Rules, short_number};

const WOOD: Color = Color::Rgb(150, 100, 58);

#[derive(Clone)]
pub(crate) struct Shelf {
    pub places: Vec<ShelfPlace>,
    pub place_width: u16,
    /// None where the theme has nothing to draw them with.
    pub picture_rows: u16,
    pub shows_names: bool,
}

#[derive(Clone, Default)]
pub(crate) struct ShelfPlace {
    /// `None` for an empty slot.
    pub relic: Option<RuleId>,
    /// On the plank under it.
    pub label: String,
    pub light: ShelfLight,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ShelfLight {
    #[default]
    Usual,
    /// It is acting now.
    Lit,
    Selected,
    Faded,
}

impl Shelf {
    /// With pictures that many rows high, or the fewest in which the terminal can show one.
    pub(crate) fn new(places: Vec<ShelfPlace>, place_width: u16, rows: u16, cx: &ViewContext) -> Self {
        let picture_rows = if cx.theme.has_sprites() { rows.max(cx.sprite_rows()) } else { 0 };
        Self { places, place_width, picture_rows, shows_names: true }
    }

    pub(crate) fn per_plank(&self, width: u16) -> usize {
        usize::from(width / self.place_width.max(1)).max(1)
    }

    pub(crate) fn plank_height(&self) -> u16 {
        self.picture_rows + if self.shows_names { 2 } else { 1 }
    }

    pub(crate) fn height(&self, width: u16) -> u16 {
        let planks = self.places.len().div_ceil(self.per_plank(width));
        self.plank_height().saturating_mul(planks.try_into().unwrap_or(u16::MAX))
    }

    /// Draws the planks that fit. Returns where each place is.
    pub(crate) fn draw(
        &self,
        area: Rect,
        kinds: &[Kind],
        rules: &Rules,
        buf: &mut Buffer,
        cx: &ViewContext,
    ) -> Vec<Rect> {
        let mut drawn = Vec::new();
        let tops = (0..area.height / self.plank_height()).map(|nth| area.y + nth * self.plank_height());
        for (places, y) in self.places.chunks(self.per_plank(area.width)).zip(tops) {
            let row = Rect { y, height: self.plank_height(), ..area };
            let plank = centred(row, self.place_width * places.len() as u16, row.height);
            for (place, nth) in places.iter().zip(0..) {
                let room = Rect { x: plank.x + nth * self.place_width, width: self.place_width, ..plank };
                let room = room.intersection(plank);
                self.draw_place(place, room, kinds, rules, buf, cx);
                drawn.push(room);
            }
        }
        drawn
    }

    fn draw_place(
        &self,
        place: &ShelfPlace,
        room: Rect,
        kinds: &[Kind],
        rules: &Rules,
        buf: &mut Buffer,
        cx: &ViewContext,
    ) {
        let picture = Rect { height: self.picture_rows, ..room };
        let plank = Rect { y: picture.bottom(), height: 1, ..room };
        let style = match place.light {
            ShelfLight::Lit => cx.theme.highlight(ColourRole::Warning),
            ShelfLight::Selected => cx.theme.highlight(ColourRole::Accent),
            _ if cx.theme.has_shades() => Style::new().bg(mix(WOOD, cx.theme.colour(ColourRole::Background), 0.45)),
            _ => Style::new().underlined(),
        };
        let centred_in = |text: &str| Line::from(fit(text, room.width.saturating_sub(1))).centered();
        buf.set_style(plank, style);
        let label = centred_in(&place.label);
        draw_lines(plank, buf, &[if place.relic.is_some() { label } else { label.style(cx.theme.dim()) }]);
        let name = place.relic.map_or("", |relic| name_of(&rules[relic], cx.lang));
        if self.shows_names {
            let style = if place.light == ShelfLight::Selected { cx.theme.accent() } else { cx.theme.dim() };
            draw_lines(Rect { y: plank.bottom(), ..plank }, buf, &[centred_in(name).style(style)]);
        }
        let Some(relic) = place.relic else { return };
        // A figure that is drawn in text would cut a hole in the glow.
        if place.light == ShelfLight::Lit && (cx.is_painted() || rules.figure_of_relic(relic).is_none()) {
            draw_glow(picture, buf, cx);
        }
        draw_relic(relic, picture, kinds, rules, buf, cx);
        if place.light == ShelfLight::Faded {
            cx.surface.fade(picture, 0.8);
        }
    }
}

fn draw_glow(area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    if cx.theme.has_sprites() {
        let mut canvas = cx.surface.canvas_for(area);
        let glow = mix(cx.theme.colour(ColourRole::Warning), cx.theme.colour(ColourRole::Background), 0.5);
        canvas.rounded(canvas.whole(), cx.surface.character().width.into(), pixel(glow, 1.0));
        cx.surface.draw_canvas(canvas, area, buf);
    }
}

/// Its sprite, or that of something that it brings, or its figure. Returns false if there is nothing that fits.
pub(crate) fn draw_relic(
    id: RuleId,
    area: Rect,
    kinds: &[Kind],
    rules: &Rules,
    buf: &mut Buffer,
    cx: &ViewContext,
) -> bool {
    let relic = &rules[id];
    if let Some(first) = relic.run_option().and_then(|kit| rules.find(kit.relics.first()?))
        && sprites::pictures_of(id, 0, rules, cx) == 0
    {
        return draw_relic(first, area, kinds, rules, buf, cx);
    }
    let brought = relic.gifts().iter().filter_map(|id| rules.find(id));
    let owner = [id].into_iter().chain(brought).find(|&id| sprites::pictures_of(id, 0, rules, cx) > 0);
    if let Some(owner) = owner {
        let is_carried = rules[owner].special().is_some_and(|special| special.emoji.is_none());
        let kind = if is_carried { kinds.first().copied() } else { None };
        if sprites::draw(area, buf, cx, |side| sprites::item(kind, Some(owner), side, rules, cx)) {
            return true;
        }
    }
    let shape = relic_shape(id, kinds, rules);
    if let Some(shape) = &shape
        && cx.is_painted()
        && draw_shape(shape, sprites::SMALLEST, area, rules, buf, cx)
    {
        return true;
    }
    let lines = relic_picture(id, kinds, rules, cx);
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    if width > 0 && width <= area.width && lines.len() <= area.height.into() {
        draw_lines(centred(area, width, lines.len() as u16), buf, &lines);
        return true;
    }
    match &shape {
        // Each item is then a dot of its colour.
        Some(shape) => draw_shape(shape, 1, area, rules, buf, cx),
        None => sprites::draw(area, buf, cx, |side| Emblem::Chest.image(Emblem::GOLD, side, cx)),
    }
}

/// Returns false if an item would have fewer pixels a side than `least`.
fn draw_shape(shape: &Board, least: i32, area: Rect, rules: &Rules, buf: &mut Buffer, cx: &ViewContext) -> bool {
    let mut canvas = cx.surface.canvas_for(area);
    let rows = shape.rows() as i32;
    let cols = shape.cols() as i32;
    let whole = canvas.whole();
    // A figure of one row is no larger for it than one of two.
    let side = (whole.width / (cols + 1)).min(whole.height / rows.max(2));
    if side < least || !cx.theme.has_sprites() {
        return false;
    }
    let first = Patch { width: side, height: side, ..whole.resized(cols * side, rows * side) };
    for pos in shape.positions() {
        let cell = first.moved(i32::from(pos.col) * side, i32::from(pos.row) * side);
        match shape.get(pos).kind() {
            Some(kind) => canvas.draw(&sprites::item(Some(kind), None, side, rules, cx), cell),
            None => canvas.fill(cell.resized(side / 5, side / 5), pixel(cx.theme.colour(ColourRole::Dim), 1.0)),
        }
    }
    cx.surface.draw_canvas(canvas, area, buf);
    true
}

/// In five characters at most, with its sign if it is negative: `840`, `12k`, `3.4M`. Nothing for none.
pub(crate) fn brief_total(points: i64, cx: &ViewContext) -> String {
    let mut units = [1e12, 1e9, 1e6, 1e3].into_iter().zip("TGMk".chars());
    let number = points as f64;
    match units.find(|&(unit, _)| number.abs() >= unit) {
        _ if points == 0 => String::new(),
        Some((unit, letter)) if number.abs() < 10.0 * unit => {
            format!("{}{letter}", short_number((number / unit * 10.0).trunc() / 10.0, cx.lang))
        }
        Some((unit, letter)) => format!("{}{letter}", (number / unit).trunc()),
        None => points.to_string(),
    }
}
