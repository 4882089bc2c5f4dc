//! The small pictures that the menus have of their own.

use std::sync::LazyLock;

use glam::vec2;
use ratatui::style::Color;

use crate::sprite::Sprite;
use crate::ui::colour::mix;
use crate::ui::pixels::{Image, Patch, Stamp, pixel};
use crate::ui::{ViewContext, sprites};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Emblem {
    Chest,
    Cup,
    Heart,
    Star,
}

const CHEST: &str = "
    k = #361c18
    w = #a8622c
    d = #7a4220
    ............
    ..kkkkkkkk..
    .kw7wwww7wk.
    kww7wwww7wwk
    kddxddddxddk
    k77779977x7k
    kkkkk73kkkkk
    kwwxwx3wxwwk
    kwwxwwwwxwwk
    kdd3dddd3ddk
    kdd3dddd3ddk
    kkkkkkkkkkkk";

const CUP: &str = "
    k = #361c18
    .kkkkkkkkkk.
    kkk987xx3kkk
    kxk87xxx3kxk
    kxk87xxx3kxk
    k3x87xx43x3k
    .kkk7xx3kkk.
    ...kkx3kk...
    ....kx3k....
    ...k7xx3k...
    ..kkkkkkkk..
    ..k222222k..
    ..kkkkkkkk..";

const HEART: &str = "
    .xx..xx.
    x8xxxxx4
    x7xxxxx4
    xxxxxx43
    .xxxx43.
    ..xx43..
    ...43...
    ........";

const STAR: &str = "
    .....8.....
    ....88x....
    ....87x....
    88888xxxxx4
    .777xxxxx4.
    ..7xxxxx4..
    ...xxxx4...
    ..7xx4x44..
    ..xx4.444..
    .x44...443.
    ...........";

impl Emblem {
    pub(crate) const GOLD: Color = Color::Rgb(255, 200, 40);

    pub(crate) fn image(self, colour: Color, side: i32, cx: &ViewContext) -> Stamp {
        static SPRITES: LazyLock<[Sprite; 4]> =
            LazyLock::new(|| [CHEST, CUP, HEART, STAR].map(|text| text.parse().expect("the tests draw every emblem")));
        if cx.surface.has_pictures() {
            self.smooth(colour, side).into()
        } else {
            sprites::of(&SPRITES[self as usize], colour, side, cx)
        }
    }

    /// For a real picture. Lengths are hundredths of the side.
    fn smooth(self, colour: Color, side: i32) -> Image {
        let mut image = Image::new(side, side);
        let unit = side as f32 / 100.0;
        let at = |x: i32, y: i32| vec2(x as f32, y as f32) * unit;
        let patch = |[x, y, width, height]: [i32; 4]| {
            let [x, y, width, height] = [x, y, width, height].map(|length| length * side / 100);
            Patch { x, y, width, height }
        };
        let edge = pixel(mix(colour, Color::Rgb(70, 24, 10), 0.55), 1.0);
        let light = pixel(mix(colour, Color::Rgb(255, 255, 255), 0.55), 1.0);
        let body = pixel(colour, 1.0);
        let wood = pixel(Color::Rgb(150, 86, 40), 1.0);
        // The outline is the same shape, drawn first and a little larger.
        for (grow, paint) in [(3.0 * unit, edge), (0.0, body)] {
            let block = |image: &mut Image, place, radius: f32, paint| {
                image.rounded(patch(place).grown(grow as i32), radius * unit + grow, paint)
            };
            match self {
                Self::Star => image.star(at(50, 54), 44.0 * unit + 2.0 * grow, 5, 0.62, paint),
                Self::Heart => {
                    for (lobe, cheek) in [(30, 14), (70, 86)] {
                        image.line(at(lobe, 32), at(50, 58), 23.0 * unit + grow, paint);
                        image.line(at(cheek, 45), at(50, 86), 4.0 * unit + grow, paint);
                    }
                }
                Self::Cup => {
                    for x in [24, 76] {
                        image.ring(at(x, 32), 14.0 * unit, 5.0 * unit + 2.0 * grow, paint);
                    }
                    image.disc(at(50, 40), 25.0 * unit + grow, paint);
                    for place in [[25, 10, 50, 32], [45, 60, 10, 24], [30, 83, 40, 13]] {
                        block(&mut image, place, 3.0, paint);
                    }
                }
                Self::Chest => {
                    block(&mut image, [8, 22, 84, 60], 22.0, if grow > 0.0 { edge } else { wood });
                    block(&mut image, [8, 52, 84, 44], 3.0, if grow > 0.0 { edge } else { wood });
                    for place in [[24, 22, 7, 74], [69, 22, 7, 74], [8, 50, 84, 6], [42, 45, 16, 20]] {
                        block(&mut image, place, 2.0, paint);
                    }
                }
            }
        }
        let [from, to] = match self {
            Self::Star => [at(47, 30), at(42, 44)],
            Self::Heart => [at(26, 21), at(19, 31)],
            Self::Cup => [at(35, 19), at(35, 44)],
            Self::Chest => [at(50, 52), at(50, 58)],
        };
        image.line(from, to, 3.0 * unit, if self == Self::Chest { edge } else { light });
        image
    }
}
