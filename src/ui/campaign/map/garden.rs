//! The level map as a picture: a path that winds across a lawn, with a round stone for each level.

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::{Map, MapScale};
use crate::base::Rng;
use crate::campaign::Playthrough;
use crate::match3::Level;
use crate::ui::colour::{Depth, mix};
use crate::ui::pixels::{Image, Patch, Surface, pixel};
use crate::ui::scenery::posterize;
use crate::ui::widgets::{draw_lines, large_digits};
use crate::ui::{ViewContext, sprites};

/// The largest first.
pub(super) const SCALES: [MapScale; 3] = [
    MapScale { plot: Size::new(17, 9), pitch: Size::new(30, 13) },
    MapScale { plot: Size::new(11, 6), pitch: Size::new(21, 8) },
    MapScale { plot: Size::new(9, 5), pitch: Size::new(14, 6) },
];

const LAWN: Color = Color::Rgb(74, 156, 72);
const SAND: Color = Color::Rgb(232, 196, 128);
/// Sand, in sixteen colours.
const OCHRE: Color = Color::Rgb(190, 140, 30);
const TRACK: Color = Color::Rgb(58, 128, 62);
const DARK: Color = Color::Rgb(30, 52, 34);
const WHITE: Color = Color::Rgb(255, 255, 255);

impl Map {
    /// It is in half blocks on any terminal, so that numbers can be written on it and a key costs little.
    pub(super) fn draw_garden(&self, area: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        let surface = Surface::default();
        let mut image = surface.image_for(area);
        let is_flat = cx.theme.depth == Depth::Basic;
        image.fill(image.whole(), pixel(LAWN, 1.0));
        if !is_flat {
            self.paint_grounds(&mut image, area, &playthrough.list, LAWN);
            self.mow(&mut image);
        }
        let radius = f32::from(self.scale.plot.height - 1);
        let middle = |index| {
            let (x, y) = self.corner(index);
            vec2(
                (x - i32::from(area.x)) as f32 + f32::from(self.scale.plot.width) / 2.0,
                2.0 * (y - i32::from(area.y)) as f32 + radius,
            )
        };
        // One level beyond each end, so that the path shows where there is more.
        let first = self.plots[0].0.max(1);
        let last = (self.plots[self.plots.len() - 1].0 + 1).min(playthrough.list.len() - 1);
        for index in first..=last {
            let colour = match (playthrough.is_unlocked(index), is_flat) {
                (true, true) => OCHRE,
                (true, false) => SAND,
                (false, true) => DARK,
                (false, false) => TRACK,
            };
            self.draw_track(&mut image, [middle(index - 1), middle(index)], index, radius / 3.0, colour);
        }
        if is_flat {
            posterize(&mut image, &[LAWN, OCHRE, DARK]);
        }
        self.plant(&mut image, middle, cx);
        self.paint_chapter_pictures(&mut image, middle, playthrough, cx);
        for &(index, _) in &self.plots {
            let at = middle(index);
            let colour = stone_colour(index, playthrough);
            if index == self.selected {
                image.disc(at, radius + 1.8, pixel(WHITE, 1.0));
            }
            let shadow = if is_flat { colour } else { mix(colour, DARK, 0.6) };
            image.disc(at + vec2(0.0, 0.4), radius + 0.6, pixel(shadow, 1.0));
            image.disc(at - vec2(0.0, 0.2), radius - 0.1, pixel(colour, 1.0));
        }
        cx.surface.draw(&image.into(), area, buf);
        for &(index, plot) in &self.plots {
            self.label(index, plot, buf, playthrough);
        }
    }

    /// Stripes and a few flowers, which scroll with the path.
    fn mow(&self, image: &mut Image) {
        let scrolled = 2 * self.top as i32 * i32::from(self.scale.pitch.height);
        for y in 0..image.height {
            let shade = ((y + scrolled) / 6 % 2) as f32;
            let mut rng = Rng::new((y + scrolled) as u64);
            image.fill(Patch { y, height: 1, ..image.whole() }, pixel(WHITE, 0.04 * shade));
            for _ in 0..image.width / 40 {
                let colour =
                    [TRACK, TRACK, TRACK, TRACK, Color::Rgb(150, 205, 110), Color::Rgb(250, 240, 170)][rng.below(6)];
                let x = rng.below(image.width as usize) as i32;
                image.fill(Patch { x, y, width: 1, height: 1 }, pixel(colour, 1.0));
            }
        }
    }

    /// The stretch that leads to level `index`. It sways along a row, and swings out round the end of one.
    fn draw_track(&self, image: &mut Image, [from, to]: [Vec2; 2], index: usize, radius: f32, colour: Color) {
        const STEPS: u8 = 12;
        let side = |is_first: bool| if is_first { 1.0 } else { -1.0 };
        let bulge = match index % self.columns {
            0 => vec2(side(index / self.columns % 2 == 1) * 0.85 * f32::from(self.scale.plot.width), 0.0),
            _ => vec2(0.0, side(index.is_multiple_of(2)) * 1.2 * radius),
        };
        let point = |step: u8| {
            let along = f32::from(step) / f32::from(STEPS);
            from.lerp(to, along) + bulge * (along * std::f32::consts::PI).sin().max(0.0).powf(0.7)
        };
        for step in 0..STEPS {
            image.line(point(step), point(step + 1), radius, pixel(colour, 1.0));
        }
    }

    /// A crop below the path between two stones, where there is room for one.
    fn plant(&self, image: &mut Image, middle: impl Fn(usize) -> Vec2, cx: &ViewContext) {
        const SIDE: i32 = 8;
        let kinds = Level::default_kinds();
        let rules = &cx.definitions;
        let has_room = i32::from(self.scale.pitch.width - self.scale.plot.width) > SIDE;
        if !has_room {
            return;
        }
        for &(index, _) in self.plots.iter().filter(|(index, _)| index % self.columns > 0) {
            let at = (middle(index - 1).midpoint(middle(index)) + vec2(0.0, self.scale.pitch.height.into())).as_ivec2();
            let crop = sprites::item(Some(kinds[index % kinds.len()]), None, SIDE, rules, cx);
            image.draw(&crop, Patch { x: at.x - SIDE / 2, y: at.y - SIDE / 2, width: SIDE, height: SIDE });
        }
    }

    /// The number on a stone, and the stars under it.
    fn label(&self, index: usize, plot: Rect, buf: &mut Buffer, playthrough: &Playthrough) {
        let number = (index + 1).to_string();
        let colour = stone_colour(index, playthrough);
        let style = Style::new()
            .bg(colour)
            .fg(if playthrough.current() == Some(index) { WHITE } else { Color::Rgb(0, 0, 0) })
            .bold();
        let face = Rect { y: plot.y + (plot.height - 2) / 2, height: 1, ..plot };
        if self.scale == SCALES[0] && number.len() < 3 {
            draw_lines(Rect { height: 3, ..face }, buf, &large_digits(&number, &[Span::default().style(style)]));
        } else {
            let number = if playthrough.current() == Some(index) { format!(">{number}<") } else { number };
            draw_lines(face, buf, &[Line::from(Span::styled(number, style)).centered()]);
        }
        if let Some(best) = playthrough.progress.won.get(&playthrough.list.entry(index).id) {
            let stars: String = (0..3).map(|nth| if nth < best.stars() { " ✭" } else { " ·" }).collect();
            let style = Style::new().fg(Color::Rgb(255, 216, 64)).bg(DARK).bold();
            let row = Rect { y: plot.bottom() - 1, height: 1, ..plot };
            draw_lines(row, buf, &[Line::from(Span::styled(stars + " ", style)).centered()]);
        }
    }
}

fn stone_colour(index: usize, playthrough: &Playthrough) -> Color {
    if playthrough.current() == Some(index) {
        Color::Rgb(232, 64, 84)
    } else if playthrough.is_unlocked(index) {
        Color::Rgb(255, 214, 72)
    } else {
        Color::Rgb(164, 174, 168)
    }
}
