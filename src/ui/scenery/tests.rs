use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::*;
use crate::content::{Content, Daylight};
use crate::ui::pixels::{Grain, Image};

/// Of Garden's chapters, which have each sort of place once.
fn landscapes() -> Vec<Landscape> {
    let content = Content::built_in();
    let mut landscapes = Vec::from_iter(content.campaign("garden").unwrap().levels.iter().map(|file| file.landscape));
    landscapes.dedup();
    landscapes
}

fn painted(landscape: Landscape, [width, height]: [i32; 2], grain: Grain) -> Image {
    Easel::paint(Patch { x: 0, y: 0, width, height }, grain, |easel| places::paint_view(easel, landscape))
}

#[test]
fn a_landscape_fills_a_room_of_any_shape() {
    for landscape in landscapes() {
        for grain in [Grain::Smooth, Grain::Coarse, Grain::ThreeRowsInFour] {
            for size in [[0, 0], [9, 0], [1, 4], [500, 4], [60, 140], [160, 92]] {
                let image = painted(landscape, size, grain);
                assert_eq!([image.width, image.height], size);
                assert!(image.is_opaque(), "{landscape:?}, {grain:?}, {size:?}");
            }
        }
    }
}

#[test]
fn the_eight_places_differ_even_under_one_sky() {
    let at_noon = |landscape| painted(Landscape { sky: Daylight::Noon, ..landscape }, [80, 46], Grain::Coarse).pixels;
    assert_eq!(BTreeSet::from_iter(landscapes().into_iter().map(at_noon)).len(), 8);
}

#[test]
fn in_256_colours_earth_is_not_grey() {
    let [red, green, blue, _] = vivid([0x84, 0x50, 0x30, 255]);
    assert!(matches!(Depth::Palette.reduce(Color::Rgb(red, green, blue)), Color::Indexed(94 | 130)));
}

#[test]
fn a_whole_screen_of_scenery_packs_small() {
    for landscape in landscapes() {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        packer.write_all(painted(landscape, [1600, 1000], Grain::Smooth).pixels.as_flattened()).unwrap();
        let bytes = packer.finish().unwrap().len();
        assert!(bytes < 100_000, "{landscape:?}: {bytes}");
    }
}
