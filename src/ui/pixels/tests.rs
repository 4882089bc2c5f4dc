use std::collections::BTreeSet;

use ratatui::style::Style;

use super::*;

const RED: Pixel = [255, 0, 0, 255];
const NAVY: Color = Color::Rgb(0, 0, 200);

fn surface(protocol: Option<Protocol>, blocks: Blocks) -> Surface {
    Surface { protocol, blocks, font: Some(Size::new(2, 4)), background: NAVY, ..Surface::default() }
}

/// One character, drawn from rows such as `"r. .r"`.
fn in_blocks(blocks: Blocks, depth: Depth, rows: &str) -> (String, Color, Color) {
    let paint = |letter| match letter {
        'r' => RED,
        'R' => [235, 0, 0, 255],
        _ => CLEAR,
    };
    let pixels: Vec<_> = rows.chars().filter(|&letter| letter != ' ').map(paint).collect();
    let Size { width, height } = blocks.character();
    let mut buf = Buffer::with_lines(["a"]);
    let surface = surface(None, blocks);
    surface.draw(&Image { width: width.into(), height: height.into(), pixels }.into(), buf.area, &mut buf);
    surface.finish(&mut buf, depth);
    let cell = &buf.content[0];
    (cell.symbol().into(), cell.fg, cell.bg)
}

#[test]
fn one_image_becomes_each_sort_of_block() {
    let red_on_navy = |symbol: &str| (symbol.to_owned(), Color::Rgb(255, 0, 0), NAVY);
    assert_eq!(in_blocks(Blocks::Halves, Depth::Full, "r ."), red_on_navy("▀"));
    // BLOCK OCTANT-3, BLOCK OCTANT-2345678 and BLOCK SEXTANT-145.
    assert_eq!(in_blocks(Blocks::Octants, Depth::Full, ".. r. .. .."), red_on_navy("\u{1cd00}"));
    assert_eq!(in_blocks(Blocks::Octants, Depth::Full, ".r rr rr rr"), red_on_navy("\u{1cde5}"));
    assert_eq!(in_blocks(Blocks::Sextants, Depth::Full, "r. .r .r r."), red_on_navy("\u{1fb17}"));
}

#[test]
fn an_octant_that_terminals_may_lack_is_drawn_as_its_opposite() {
    assert_eq!(
        in_blocks(Blocks::Octants, Depth::Full, "r. .. .. .."),
        ("\u{1cde5}".into(), NAVY, Color::Rgb(255, 0, 0))
    );
    let symbols: BTreeSet<_> = (0..=255).filter_map(|inked| Blocks::Octants.symbol(inked)).collect();
    assert_eq!(symbols.len(), 248);
    assert!((0..=255).all(|inked| Blocks::Octants.has_symbol(inked) == Blocks::Octants.symbol(inked).is_some()));
    assert!((0..=255).all(|inked| Blocks::Octants.symbol(inked).or(Blocks::Octants.symbol(!inked)).is_some()));
}

#[test]
fn of_three_colours_the_nearest_two_become_the_commoner() {
    assert_eq!(in_blocks(Blocks::Octants, Depth::Full, ".. .. rR rr"), ("▄".into(), Color::Rgb(255, 0, 0), NAVY));
}

#[test]
fn text_covers_an_image_and_a_later_image_does_not_show_the_first() {
    let mut buf = Buffer::with_lines(["abcd"]);
    let surface = surface(Some(Protocol::Sixel), Blocks::Halves);
    surface.draw(&Stamp::plain(RED), Rect::new(1, 0, 5, 1), &mut buf);
    buf.set_string(2, 0, " x", Style::new());
    surface.draw(&Stamp::plain(CLEAR), Rect::new(3, 0, 1, 1), &mut buf);
    assert_eq!(buf.content.iter().map(is_picture).collect::<Vec<_>>(), [false, true, false, true]);
    let image = flatten(&surface.placements(), surface.patch(buf.area), CLEAR);
    assert_eq!([1, 2, 6].map(|x| image.get(x, 3)), [CLEAR, RED, pixel(NAVY, 1.0)]);
}

#[test]
fn the_same_sketch_is_the_same_stamp_wherever_it_is() {
    let mut canvas = Canvas::new(50, 50);
    for (x, radius) in [(10.2, 3.0), (30.7, 3.0), (10.2, 2.5)] {
        canvas.sketch(glam::vec2(x, 20.0), glam::Vec2::splat(3.0), |image, middle| image.disc(middle, radius, RED));
    }
    let [first, moved, smaller] = &canvas.placements[..] else { panic!() };
    assert!(first.stamp == moved.stamp && first.place != moved.place && first.stamp != smaller.stamp);
}

#[test]
fn a_film_shows_every_shape_as_it_is() {
    for blocks in [Blocks::Halves, Blocks::Sextants, Blocks::Octants] {
        let surface = surface(None, blocks);
        let mut film = Film::default();
        let mut buf = Buffer::with_lines(["a"]);
        film.prepare(buf.area, &surface, Depth::Full);
        let Size { width, height } = film.size();
        // The two middle rows of a sextant show as one, so they are made alike.
        let row = |y| if blocks == Blocks::Sextants { [0, 1, 1, 2][y as usize] } else { y };
        let all = u8::MAX >> (8 - i32::from(width) * (row(i32::from(height) - 1) + 1));
        for shape in 0..=all {
            let is_red = |x, y| shape >> (row(y) * i32::from(width) + x) & 1 == 1;
            let paint = |x, y| if is_red(x, y) { RED } else { pixel(NAVY, 1.0) };
            film.show(Image::from_fn(width.into(), height.into(), paint), Novelty::Movement);
            film.draw(buf.area, &mut buf, &surface);
            let cell = &buf.content[0];
            let inked = (0..=all).find(|&inked| blocks.symbol(inked) == cell.symbol().chars().next()).unwrap();
            let red_in = |colour, part| if colour == Color::Rgb(255, 0, 0) { part } else { 0 };
            assert_eq!(red_in(cell.fg, inked) | red_in(cell.bg, all & !inked), shape, "{blocks:?}");
        }
    }
}

#[test]
fn a_smaller_copy_is_the_mean_of_its_pixels() {
    let chequer = Image::from_fn(4, 4, |x, y| if (x + y) % 2 == 0 { RED } else { CLEAR });
    assert_eq!(chequer.resized(2, 2).pixels, [[127, 0, 0, 127]; 4]);
}

#[test]
fn letters_in_blocks_have_no_blurred_edge() {
    let stamp = Lettering::of("Arrosé ×2 !").unwrap().stamp(9.0, Color::Rgb(255, 0, 0), Grain::Coarse);
    let colours: BTreeSet<_> = stamp.pixels.iter().collect();
    assert!(colours.len() == 3 && colours.contains(&RED));
}
