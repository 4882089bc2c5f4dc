//! PNG files in mods, as `check` sees them.

use png::ColorType;

use crate::support::Sandbox;

fn picture(side: u32, colour: ColorType, sample: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, 1);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(&vec![sample; side as usize * colour.samples()]).unwrap();
    bytes
}

fn check(name: &str, bytes: Vec<u8>) -> (i32, String) {
    let home = Sandbox::new();
    home.write("plums/Sprites/Plum.PNG", bytes);
    home.write("plums/a.lua", format!("\npotager.kind {{ id = 'Q', sprite = '{name}' }}"));
    home.run(&["check", "plums"])
}

#[test]
fn a_png_of_any_colour_type_is_found_however_it_is_spelt() {
    for colour in [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba] {
        let (status, said) = check("sprites/plum.png", picture(100, colour, 200));
        assert!(status == 0 && !said.contains("warning:"), "{said}");
    }
}

#[test]
fn a_picture_that_cannot_be_used_is_refused_with_its_line_and_cause() {
    let sound = picture(8, ColorType::Rgba, 200);
    let mistakes = [
        ("sprites/plun.png", sound.clone(), "did you mean `sprites/plum.png`?"),
        ("plum.jpg", sound.clone(), "must be a PNG"),
        ("sprites/plum.png", sound[..sound.len() / 2].to_vec(), "no PNG picture, or a damaged one"),
        ("sprites/plum.png", b"GIF89a".to_vec(), "no PNG picture, or a damaged one"),
        ("sprites/plum.png", picture(2049, ColorType::Rgb, 200), "2049×1 pixels, over the limit of 2048"),
        ("sprites/plum.png", vec![0; (8 << 20) + 1], "over the limit of 8 MiB"),
        ("sprites/plum.png", picture(8, ColorType::Rgba, 0), "wholly transparent"),
    ];
    for (name, bytes, cause) in mistakes {
        let (status, said) = check(name, bytes);
        assert!(status == 1 && said.contains("a.lua:2") && said.contains(cause), "{said}");
    }
}
