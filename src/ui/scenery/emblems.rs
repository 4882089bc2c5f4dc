//! The small pictures that the menus have of their own.

use glam::Vec2;
use ratatui::style::Color;

use super::easel::{Easel, hex};
use crate::ui::ViewContext;
use crate::ui::colour::{WHITE, mix, shade};
use crate::ui::pixels::{Grain, Image, Patch, Stamp};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Emblem {
    Chest,
    Cup,
    Heart,
    Star,
}

impl Emblem {
    pub(crate) const GOLD: Color = Color::Rgb(255, 200, 40);

    pub(crate) fn image(self, colour: Color, side: i32, cx: &ViewContext) -> Stamp {
        cx.surface.kept(("emblem", self, colour, side), |grain| self.paint(colour, side, grain))
    }

    fn paint(self, colour: Color, side: i32, grain: Grain) -> Image {
        let draw = match self {
            Self::Chest => chest,
            Self::Cup => cup,
            Self::Heart => heart,
            Self::Star => star,
        };
        Easel::paint(Patch { x: 0, y: 0, width: side, height: side }, grain, |easel| {
            let mut easel = easel.finely();
            // In a few pixels, an outline would leave nothing inside it.
            if !easel.shows(5.0) {
                return draw(&mut easel.at(50.0, -2.0, 104.0), colour);
            }
            // The outline is the same drawing in one colour, moved a little each way.
            let outline = mix(colour, hex(0x381408), 0.8);
            for step in 0..12_u8 {
                let aside = 3.5 * Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 12.0);
                draw(&mut easel.veiled(outline, 1.0).at(50.0 + aside.x, 4.0 + aside.y, 92.0), colour);
            }
            draw(&mut easel.at(50.0, 4.0, 92.0), colour);
        })
    }
}

/// Each arm has a face in the light and one in the shade.
fn star(easel: &mut Easel, colour: Color) {
    const MIDDLE: [i32; 2] = [0, 46];
    const RIM: [[i32; 2]; 10] =
        [[0, 98], [16, 68], [50, 62], [26, 38], [31, 3], [0, 19], [-31, 3], [-26, 38], [-50, 62], [-16, 68]];
    easel.polygon(&RIM, colour);
    if easel.shows(9.0) {
        for (nth, step) in [(0, 6), (2, 4), (4, 4), (5, 4), (7, 6), (8, 7), (9, 8)] {
            easel.polygon(&[MIDDLE, RIM[nth], RIM[(nth + 1) % RIM.len()]], shade(colour, step));
        }
    }
}

fn heart(easel: &mut Easel, colour: Color) {
    for (x, y, size, step) in [(0.0, 0.0, 100.0, 4), (-2.0, 9.0, 90.0, 5)] {
        let mut layer = easel.at(x, y, size);
        for x in [-23, 23] {
            layer.disc([x, 66], 26, shade(colour, step));
        }
        layer.polygon(&[[-43, 49], [0, 4], [43, 49], [0, 70]], shade(colour, step));
    }
    easel.stroke(&[[-37, 66], [-35, 78], [-24, 81]], [7, 7], shade(colour, 9));
}

fn cup(easel: &mut Easel, gold: Color) {
    for side in [-1, 1] {
        let handle = [[28, 84], [48, 88], [47, 60], [20, 50]].map(|[x, y]| [side * x, y]);
        easel.stroke(&handle, [7, 7], shade(gold, 4));
    }
    easel.polygon(&[[-5, 44], [-5, 26], [-18, 16], [18, 16], [5, 26], [5, 44]], shade(gold, 4));
    easel.blob(&[[-31, 96], [-31, 96], [-32, 54], [0, 30], [32, 54], [31, 96], [31, 96]], shade(gold, 4));
    easel.blob(&[[-31, 96], [-31, 96], [-31, 56], [-4, 35], [20, 56], [20, 96], [20, 96]], gold);
    easel.stroke(&[[-32, 95], [32, 95]], [8, 8], shade(gold, 7));
    easel.stroke(&[[-21, 83], [-21, 66], [-14, 55]], [6, 4], shade(gold, 9));
    easel.block([-27, 0], [27, 17], hex(0x7a4220));
    easel.block([-12, 5], [12, 12], shade(gold, 6));
}

/// Its lid is ajar, on a heap of coins.
fn chest(easel: &mut Easel, gold: Color) {
    const WOOD: Color = hex(0xa85c28);
    easel.blob(&[[-47, 58], [-47, 58], [-47, 94], [0, 94], [47, 94], [47, 58], [47, 58]], WOOD);
    easel.block([-43, 76], [43, 78], shade(WOOD, 3));
    easel.block([-44, 42], [44, 60], shade(WOOD, 1));
    for x in [-34, 25] {
        easel.block([x, 60], [x + 9, 92], gold);
    }
    easel.block([-48, 58], [48, 65], shade(gold, 6));
    for (nth, x) in (-35..=35).step_by(10).enumerate() {
        let odd = nth as u8 % 2;
        easel.disc([x, 45 + 4 * i32::from(odd)], 7, shade(gold, 6 + 2 * odd));
    }
    easel.polygon(&[[-47, 42], [47, 42], [43, 0], [-43, 0]], WOOD);
    easel.block([-43, 0], [43, 9], shade(WOOD, 4));
    easel.block([-44, 21], [44, 23], shade(WOOD, 3));
    for x in [-34, 25] {
        easel.block([x, 0], [x + 9, 40], shade(gold, 4));
    }
    easel.block([-48, 37], [48, 44], gold);
    easel.polygon(&[[-10, 44], [10, 44], [10, 22], [0, 16], [-10, 22]], shade(gold, 7));
    easel.stroke(&[[0, 34], [0, 25]], [7, 3], shade(WOOD, 1));
    easel.leaf([12, 44], [12, 68], 3, WHITE);
    easel.leaf([2, 56], [22, 56], 3, WHITE);
}
