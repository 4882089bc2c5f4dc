//! The small pictures that the menus have of their own.

use std::rc::Rc;
use std::sync::LazyLock;

use ratatui::style::Color;

use crate::base::Sprite;
use crate::ui::pixels::Image;
use crate::ui::{Context, sprites};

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

    pub(crate) fn image(self, colour: Color, side: i32, cx: &Context) -> Rc<Image> {
        static SPRITES: LazyLock<[Sprite; 4]> =
            LazyLock::new(|| [CHEST, CUP, HEART, STAR].map(|text| text.parse().expect("the tests draw every emblem")));
        sprites::of(&SPRITES[self as usize], colour, side, cx)
    }
}
