use std::collections::BTreeSet;

use super::*;
use crate::content::{Content, Home};
use crate::ui::Context;
use crate::ui::LaunchOptions;
use crate::ui::pixels::Pixel;

fn context(theme: &str, mods: &[(&str, &str)]) -> Context {
    let home = tempfile::tempdir().unwrap();
    let options = LaunchOptions { theme: Some(theme.into()), ..Default::default() };
    Context::new(Home::under(home.path()), options, Content::with_mods(mods)).unwrap()
}

fn kind(letter: char, side: i32, cx: &Context) -> Stamp {
    item(Kind::from_letter(letter), None, side, &cx.content.rulebook.definitions(), &cx.view)
}

fn outline(image: &Image) -> Vec<bool> {
    image.pixels.iter().map(|pixel| pixel[3] > 127).collect()
}

fn has(image: &Image, colour: Pixel) -> bool {
    image.pixels.contains(&colour)
}

#[test]
fn all_that_is_built_in_is_drawn_at_each_size_and_unlike_the_rest() {
    let cx = context("fruit", &[]);
    let rules = cx.content.rulebook.definitions();
    let drawn = || {
        rules.all().filter(|(_, rule)| {
            rule.sprite.is_some() || rule.special().is_some() || rule.tile().is_some() || rule.bonus().is_some()
        })
    };
    let sprites = rules.kinds().map(|look| (look.kind.to_string(), &look.sprite));
    let sprites: Vec<_> = sprites.chain(drawn().map(|(_, rule)| (rule.id.to_string(), &rule.sprite))).collect();
    for side in [6, 8, 16] {
        for (id, sprite) in &sprites {
            let picture = sprite.as_ref().and_then(|sprite| sprite.pictures(side).next());
            assert_eq!(picture.map(|picture| picture.side()), Some(side), "{id}");
        }
        let outlines: BTreeSet<_> = "SFPOM".chars().map(|letter| outline(&kind(letter, side as i32, &cx))).collect();
        assert_eq!(outlines.len(), 5);
    }
}

#[test]
fn kinds_without_a_sprite_differ_in_outline_and_have_their_colour() {
    let script: String =
        ('A'..='I').map(|id| format!("potager.kind {{ id = '{id}', colour = '#123456' }}\n")).collect();
    let cx = context("fruit", &[("kinds.lua", &script)]);
    for side in [8, 40] {
        let images: Vec<_> = ('A'..='I').map(|letter| kind(letter, side, &cx)).collect();
        assert!(images.iter().all(|image| has(image, [0x12, 0x34, 0x56, 255])), "at {side}");
        assert_eq!(images.iter().map(|image| outline(image)).collect::<BTreeSet<_>>().len(), 9, "at {side}");
    }
}

#[test]
fn a_mod_or_a_theme_recolours_a_sprite_or_replaces_it() {
    let blue = [0, 0, 255, 255];
    let usual = kind('F', 8, &context("fruit", &[]));
    let changed =
        |fields: &str| kind('F', 8, &context("fruit", &[("mod.lua", &format!("potager.change('F', {fields})"))]));
    let themed = |theme: &str| kind('F', 8, &context("mine", &[("themes/mine.toml", theme)]));
    for recoloured in [changed("{ colour = '#0000ff' }"), themed("kinds.F.colour = '#0000ff'")] {
        assert!(has(&recoloured, blue) && outline(&recoloured) == outline(&usual));
    }
    for replaced in [changed("{ sprite = 'b = #0000ff\\nb' }"), themed("kinds.F.sprite = '''b = #0000ff\nb'''")] {
        assert_eq!(replaced.pixels, [blue; 64]);
    }
    assert_ne!(outline(&changed("{ emoji = '🍒' }")), outline(&usual));
}

#[test]
fn only_a_theme_that_asks_for_sprites_has_them() {
    let has_sprites = |theme| context("mine", &[("themes/mine.toml", theme)]).view.theme.has_sprites();
    assert_eq!(
        ["kinds.F.glyph = '&'", "sprites = true", "marks.bomb.sprite = 'x'"].map(has_sprites),
        [false, true, true]
    );
}

#[test]
fn a_special_is_drawn_over_its_item_in_its_own_colour() {
    let script = "potager.kind { id = 'A', colour = '#ff0000', sprite = 'x.\\nx.' }
        potager.special { id = 'dotted', colour = '#00ff00', sprite = 's = #ffffff inside\\nss\\n.x' }
        potager.special { id = 'bare', colour = '#0000ff' }";
    let cx = context("fruit", &[("mod.lua", script)]);
    let rules = cx.content.rulebook.definitions();
    let with = |special| item(Kind::from_letter('A'), rules.find(special), 8, &rules, &cx.view);
    let corners = [(0, 0), (7, 0), (0, 7), (7, 7)].map(|(x, y)| with("dotted").get(x, y));
    assert_eq!(corners, [[255; 4], [0; 4], [255, 0, 0, 255], [0, 255, 0, 255]]);
    assert!(has(&with("bare"), [0, 0, 255, 255]));
}

#[test]
fn a_tile_may_have_a_part_over_its_item() {
    let script = "potager.tile { id = 'net', colour = '#ff0000', sprite = 'n = #ffffff above\\nnx' }
        potager.tile { id = 'mat', sprite = 'x' }";
    let cx = context("fruit", &[("mod.lua", script)]);
    let rules = cx.content.rulebook.definitions();
    let part = |id, part| {
        let id = rules.find(id).unwrap();
        tile(Tile::new(id, 1, rules[id].tile().unwrap().form), part, 0.0, 8, &rules, &cx.view)
    };
    let halves = |stamp: Stamp| [stamp.get(0, 4), stamp.get(7, 4)];
    assert_eq!(halves(part("net", SpritePart::Under)), [[0; 4], [255, 0, 0, 255]]);
    assert_eq!(halves(part("net", SpritePart::Above)), [[255; 4], [0; 4]]);
    assert_eq!(halves(part("net", SpritePart::Whole)), [[255; 4], [255, 0, 0, 255]]);
    assert!(part("mat", SpritePart::Above).pixels.is_empty());
}
