use std::collections::HashSet;

use proptest::prelude::*;
use ratatui::layout::Rect;

use super::*;
use crate::ui::colour::contrast;

const RED: Rgb = Rgb(255, 0, 0);

fn with_mod(text: &str) -> Themes {
    Themes::load(&[Source::new("mods/night/themes/Night.toml", text)])
}

#[test]
fn text_can_be_read_in_every_built_in_theme() {
    let themes = Themes::load(&[]);
    assert_eq!(themes.ids().collect::<Vec<_>>(), ["colourblind", "emoji", "fruit", "letters", "monochrome"]);
    for (id, is_light) in themes.ids().flat_map(|id| [(id, false), (id, true)]) {
        let theme = themes.for_terminal(id, Depth::Full, is_light);
        for role in [
            ColourRole::Text,
            ColourRole::Dim,
            ColourRole::Accent,
            ColourRole::Good,
            ColourRole::Warning,
            ColourRole::Bad,
        ] {
            let ratio = contrast(theme.colour(role), theme.colour(ColourRole::Background));
            assert!(ratio >= 4.5, "{role:?} in {id}, light {is_light}: {ratio}");
        }
    }
}

#[test]
fn a_mod_overrides_by_letter_and_id_and_the_rest_falls_back() {
    let themes = with_mod("dark.text = '#010203'\nkinds.f.glyph = '@'\nmarks.star.colour = '#000080'");
    let night = themes.for_terminal("NIGHT", Depth::Full, false);
    let usual = themes.for_terminal("gone", Depth::Full, false);
    assert_eq!(night.kind('F', RED, "🍓"), Look { glyph: "@".into(), colour: RED.into() });
    assert_eq!(night.kind('P', RED, "🍎").glyph, "P");
    assert_eq!(night.mark("star", '*', Some(RED), ""), Look { glyph: "*".into(), colour: Color::Rgb(0, 0, 128) });
    assert_eq!(night.colour(ColourRole::Text), Color::Rgb(1, 2, 3));
    assert_eq!(night.colour(ColourRole::Dim), usual.colour(ColourRole::Dim));
}

#[test]
fn the_example_in_the_manual_loads() {
    let page = crate::tests::read_from_checkout("docs/themes.md");
    let example = page.split("```").find_map(|part| part.strip_prefix("toml"));
    assert_eq!(with_mod(example.unwrap()).for_terminal("night", Depth::Full, false).kind('F', RED, "").glyph, "♥");
}

#[test]
fn an_emoji_that_would_break_the_layout_gives_way_to_the_letter() {
    let theme = Themes::load(&[]).for_terminal("emoji", Depth::Full, false);
    assert_eq!(["🍓", "🍓🍓", "\x1b", ""].map(|emoji| theme.kind('F', RED, emoji).glyph), ["🍓", "F", "F", "F"]);
}

#[test]
fn a_mistake_is_named_with_its_line_and_costs_only_that_theme() {
    for (line, cause) in [
        ("emojis = true", "did you mean `emoji`?"),
        ("dark.acent = '#ffffff'", "did you mean `accent`?"),
        ("dark.text = 'red'", "a colour is written \"#rrggbb\""),
        ("kinds.F.glyph = \"\\u001b[\"", "one or two columns wide"),
        ("kinds.F.glyph = 'abc'", "one or two columns wide"),
        ("kinds.F.sprite = 'xq'", "`q` has no colour"),
        ("kinds.strawberry.glyph = 'f'", "a kind is one letter"),
    ] {
        let themes = with_mod(&format!("name = 'Night'\n{line}"));
        let problem = themes.problems[0].to_string();
        assert!(problem.starts_with("mods/night/themes/Night.toml:2:") && problem.contains(cause), "{problem}");
        assert_eq!(themes.ids().count(), 5);
    }
}

#[test]
fn the_environment_says_how_many_colours_there_are() {
    let depth = |variables: &[(&str, &str)]| {
        Depth::detect(|name| variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string()))
    };
    assert_eq!(depth(&[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")]), Depth::Full);
    assert_eq!(depth(&[("TERM", "xterm-256color")]), Depth::Palette);
    assert_eq!(depth(&[("TERM", "linux")]), Depth::Basic);
    assert_eq!(depth(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), Depth::None);
}

#[test]
fn the_colours_of_the_256_map_to_themselves() {
    let colours = [(0, 0, 0), (95, 135, 175), (215, 255, 0), (8, 8, 8), (238, 238, 238)];
    let reduced = colours.map(|rgb| Depth::Palette.reduce(rgb.into()));
    assert_eq!(reduced, [16, 67, 190, 232, 255].map(Color::Indexed));
}

#[test]
fn the_colour_blind_kinds_stay_apart_in_16_colours() {
    let theme = Themes::load(&[]).for_terminal("colourblind", Depth::Basic, false);
    let colours: HashSet<_> =
        "SFPOM".chars().map(|kind| theme.depth.reduce(theme.kind(kind, RED, "").colour)).collect();
    assert_eq!(colours.len(), 5);
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(500))]

    #[test]
    fn text_never_vanishes_into_its_background(fg: [u8; 3], bg: [u8; 3], is_basic: bool) {
        let theme = Themes::load(&[]).for_terminal("", if is_basic { Depth::Basic } else { Depth::Palette }, false);
        let mut frame = Buffer::empty(Rect::new(0, 0, 1, 1));
        frame.set_string(0, 0, "F", Style::new().fg(fg.into()).bg(bg.into()));
        theme.finish(&mut frame);
        prop_assert!(fg == bg || frame[(0, 0)].fg != frame[(0, 0)].bg);
    }

    #[test]
    fn any_text_is_a_theme_or_an_error(
        text in r#"((dark|light|kinds|marks|name)\.(F|text|fr|é)(\.glyph|\.colour)? = "(#[0-9a-fé+]{4,7}|\PC{0,3})"\n){0,3}\PC{0,2}"#,
    ) {
        let themes = with_mod(&text);
        prop_assert_eq!(themes.problems.is_empty(), themes.find("night").is_ok());
        prop_assert!(file::fits_a_cell(&themes.for_terminal("night", Depth::Basic, true).kind('F', RED, "").glyph));
    }
}
