use ratatui::style::Style;

use super::*;

const RED: Pixel = [255, 0, 0, 255];

fn surface(protocol: Option<Protocol>) -> Surface {
    Surface { protocol, font: Some(Size::new(2, 4)), background: Color::Rgb(0, 0, 200), ..Surface::default() }
}

#[test]
fn half_blocks_show_what_is_behind_clear_pixels() {
    let mut buf = Buffer::with_lines(["abc"]);
    let image = Image { width: 3, height: 2, pixels: vec![RED, CLEAR, RED, CLEAR, CLEAR, RED] };
    surface(None).draw(&image, buf.area, &mut buf);
    let cells: Vec<_> = buf.content.iter().map(|cell| (cell.symbol(), cell.bg)).collect();
    assert_eq!(cells, [("▀", Color::Rgb(0, 0, 200)), ("b", Color::Reset), (" ", Color::Rgb(255, 0, 0))]);
}

#[test]
fn text_covers_a_real_picture() {
    let mut buf = Buffer::with_lines(["abc"]);
    let surface = surface(Some(Protocol::Sixel));
    surface.draw(&Image::from_fn(1, 1, |_, _| RED), Rect::new(1, 0, 5, 1), &mut buf);
    buf.set_string(2, 0, "x", Style::new());
    assert_eq!(buf.content.iter().map(is_picture).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!([surface.layer().get(1, 3), surface.layer().get(2, 3)], [CLEAR, RED]);
}

#[test]
fn a_smaller_copy_is_the_mean_of_its_pixels() {
    let chequer = Image::from_fn(4, 4, |x, y| if (x + y) % 2 == 0 { RED } else { CLEAR });
    assert_eq!(chequer.resized(2, 2).pixels, [[127, 0, 0, 127]; 4]);
}

#[test]
fn letters_in_half_blocks_have_no_blurred_edge() {
    let mut image = Image::new(90, 20);
    Lettering::of("Arrosé ×2 !").unwrap().draw_in_blocks(&mut image, RED);
    let colours: std::collections::BTreeSet<_> = image.pixels.into_iter().collect();
    assert!(colours.len() == 3 && colours.contains(&RED));
}
