mod model;

use glam::{Vec2, vec2};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::kitty_images::{MOST_UNUSED_BYTES, MOST_UNUSED_IMAGES};
use super::*;
use crate::base::{Lang, Rng, run_length};
use crate::content::AnyLevel;
use crate::progress::Pictures;
use crate::session::Session;
use crate::ui::level::LevelScreen;
use crate::ui::pixels::{CLEAR, Image, Patch, Pixel, Stamp, flatten, is_picture, pixel};
use crate::ui::play_screen::Setup;
use crate::ui::test_app::TestApp;
use model::ModelTerminal;

const WINDOW: Rect = Rect::new(0, 0, 20, 8);
const RED: Pixel = [255, 0, 0, 255];

/// A sender, and the terminal that it writes to.
struct Wire {
    surface: Surface,
    sender: PictureSender,
    terminal: ModelTerminal,
    last: Buffer,
}

impl Wire {
    fn new(protocol: Protocol, character: Size) -> Self {
        let mut surface = Surface::default();
        surface.protocol = Some(protocol);
        surface.font = Some(character);
        surface.background = Color::Rgb(0, 0, 200);
        let terminal = ModelTerminal::new(surface.patch(WINDOW), character);
        Self { surface, sender: PictureSender::default(), terminal, last: Buffer::empty(WINDOW) }
    }

    /// Returns how many bytes the frame's pictures took.
    fn show(&mut self, draw: impl FnOnce(&Surface, &mut Buffer)) -> usize {
        let mut frame = Buffer::empty(WINDOW);
        self.surface.begin_frame(WINDOW.as_size());
        draw(&self.surface, &mut frame);
        for (x, y, cell) in self.last.diff(&frame) {
            self.terminal.write_text(self.surface.patch(Rect::new(x, y, cell.symbol().width() as u16, 1)));
        }
        let mut out = Vec::new();
        self.sender.send(&mut out, &self.last, &frame, &self.surface).unwrap();
        self.terminal.receive(&out);
        self.last = frame;
        out.len()
    }

    fn clear(&mut self) {
        let mut out = Vec::new();
        self.sender.clear(&mut out).unwrap();
        self.terminal.receive(&out);
        self.terminal.write_text(self.surface.patch(WINDOW));
        self.last.reset();
    }

    #[track_caller]
    fn assert_shown_within(&self, tolerance: u8) {
        assert_shown(&self.terminal, &self.last, &self.surface, tolerance);
    }

    fn counts(&self) -> Vec<(char, usize)> {
        self.terminal.counts.clone().into_iter().collect()
    }
}

/// Cells of text must be bare, and no channel of any other may be further than `tolerance` from what was drawn.
#[track_caller]
fn assert_shown(terminal: &ModelTerminal, frame: &Buffer, surface: &Surface, tolerance: u8) {
    let drawn = flatten(&surface.placements(), surface.patch(frame.area), pixel(surface.background, 1.0));
    let shown = terminal.pictures();
    for at in frame.area.positions() {
        let is_out_of_reach = surface.protocol == Some(Protocol::Sixel) && at.y == frame.area.height - 1;
        let has_picture = is_picture(&frame[at]) && !is_out_of_reach;
        let cell = surface.patch(Rect::new(at.x, at.y, 1, 1));
        for (x, y) in cell.rows().flat_map(|y| cell.columns().map(move |x| (x, y))) {
            let wanted = if has_picture { drawn.get(x, y) } else { CLEAR };
            let seen = shown.get(x, y);
            let is_near = (0..4).all(|channel| wanted[channel].abs_diff(seen[channel]) <= tolerance);
            assert!(if has_picture { is_near } else { seen == CLEAR }, "at {x}, {y}: {seen:?} for {wanted:?}");
        }
    }
}

fn ball(paint: Pixel) -> Stamp {
    let mut image = Image::new(12, 12);
    image.disc(Vec2::splat(6.0), 5.5, paint);
    image.into()
}

/// Red balls with those middles, over a ground.
fn balls(middles: &[Vec2]) -> impl Fn(&Surface, &mut Buffer) {
    move |surface, buf| {
        let mut canvas = surface.canvas_for(WINDOW);
        canvas.draw(&Image::from_fn(10, 4, |x, y| [0, 20 * x as u8, 60 * y as u8, 255]).into(), canvas.whole());
        for &middle in middles {
            canvas.draw_at(&ball(RED), middle);
        }
        surface.draw_canvas(canvas, WINDOW, buf);
    }
}

/// Stamps and words that come, go, move, and change their order.
fn show_random_frames(protocol: Protocol, tolerance: u8) {
    let mut rng = Rng::new(1);
    let mut wire = Wire::new(protocol, Size::new(5, 9));
    let stamps = [ball(RED), ball([0, 90, 0, 128]), Stamp::plain([250; 4]), Stamp::plain([60, 60, 0, 100])];
    let mut things: Vec<(usize, Patch)> = Vec::new();
    for _ in 0..run_length(1500) {
        let mut roll = |bound: usize| rng.below(bound) as i32;
        let place = Patch { x: roll(110) - 10, y: roll(80) - 10, width: 12 + 9 * roll(3), height: 12 + 20 * roll(2) };
        let nth = roll(things.len().max(1)) as usize;
        match roll(12) {
            0 => wire.clear(),
            _ if things.len() < 12 => things.insert(nth, (roll(5) as usize, place)),
            1..4 => drop(things.remove(nth)),
            4 => things.push(things[nth]),
            5..8 => things.swap(nth, 0),
            _ => things[nth].1 = place,
        }
        let is_faded = roll(6) == 0;
        wire.show(|surface, buf| {
            for (nth, things) in things.chunks(5).enumerate() {
                let area = Rect { x: 3 * nth as u16 % 9, ..WINDOW };
                let mut canvas = surface.canvas_for(area);
                for (sort, place) in things.iter().filter(|(sort, _)| *sort < stamps.len()) {
                    canvas.draw(&stamps[*sort], *place);
                }
                surface.draw_canvas(canvas, area, buf);
                for (_, place) in things.iter().filter(|(sort, _)| *sort == stamps.len()) {
                    let style = Style::new().bg(Color::Rgb(90, 0, 90));
                    buf.set_string(place.x.max(0) as u16 / 5, place.y.max(0) as u16 / 9, "a 🍓 b", style);
                }
            }
            if is_faded {
                surface.fade(WINDOW, 0.6);
                buf.set_style(Rect::new(2, 2, 9, 3), Style::new().dim());
            }
        });
        wire.assert_shown_within(tolerance);
    }
}

#[test]
fn kitty_shows_what_was_drawn_and_nothing_over_text() {
    show_random_frames(Protocol::Kitty, 24);
}

#[test]
fn sixel_shows_what_was_drawn_and_nothing_over_text() {
    show_random_frames(Protocol::Sixel, 64);
}

#[test]
fn kitty_is_sent_a_stamp_once_and_then_only_its_moves() {
    let mut wire = Wire::new(Protocol::Kitty, Size::new(5, 9));
    let [left, middle, right] = [20.0, 50.0, 80.0].map(|x| vec2(x, 30.0));
    wire.show(balls(&[left, middle]));
    assert_eq!(wire.counts(), [('p', 3), ('t', 2)]);
    assert_eq!(wire.show(balls(&[left, middle])), 0);
    wire.show(balls(&[left, right]));
    assert_eq!(wire.counts(), [('p', 1)]);
    wire.show(balls(&[]));
    assert_eq!(wire.counts(), [('d', 1)]);
    wire.show(balls(&[middle]));
    assert_eq!(wire.counts(), [('p', 1)]);
    wire.clear();
    assert!(wire.terminal.images.is_empty() && wire.terminal.placements.is_empty());
}

#[test]
fn kitty_stretches_a_large_image_itself_and_text_still_covers_it() {
    let mut wire = Wire::new(Protocol::Kitty, Size::new(20, 40));
    let view = Stamp::from(Image::from_fn(190, 150, |x, y| [x as u8, y as u8, 0, 255]));
    wire.show(|surface, buf| {
        surface.draw(&view, WINDOW, buf);
        buf.set_string(3, 3, "Paused", Style::new());
    });
    assert_eq!(wire.terminal.images.values().collect::<Vec<_>>(), [&*view]);
    wire.assert_shown_within(1);
}

#[test]
fn of_an_image_too_long_for_kitty_only_what_shows_is_sent() {
    let mut wire = Wire::new(Protocol::Kitty, Size::new(5, 9));
    let path = Stamp::from(Image::from_fn(1, 10_500, |_, y| [y as u8, 0, 0, 255]));
    wire.show(|surface, buf| {
        let mut canvas = surface.canvas_for(WINDOW);
        canvas.draw(&path, path.whole().moved(7, -9000));
        surface.draw_canvas(canvas, WINDOW, buf);
    });
    wire.assert_shown_within(1);
}

#[test]
fn kitty_is_sent_every_colour_of_an_image_that_has_too_many_for_a_palette() {
    let mut wire = Wire::new(Protocol::Kitty, Size::new(5, 9));
    let colour = |x: i32, y: i32| [x as u8 / 10 * 20, y as u8 * 2, x as u8 / 50 * 100, 200];
    let veil = Stamp::from(Image::from_fn(100, 72, colour));
    wire.show(|surface, buf| surface.draw(&veil, WINDOW, buf));
    wire.assert_shown_within(2);
}

/// Each frame has a new image of that side, and one of a few that come back.
fn show_new_images(count: usize, side: i32) -> ModelTerminal {
    let mut wire = Wire::new(Protocol::Kitty, Size::new(5, 9));
    for nth in 0..count {
        let mut image = Image::new(side, side);
        image.pixels[0] = [nth as u8, (nth >> 8) as u8, 0, 255];
        wire.show(|surface, buf| {
            let mut canvas = surface.canvas_for(WINDOW);
            let image = Stamp::from(image);
            canvas.draw(&image, image.whole());
            canvas.draw_at(&ball([50 * (nth % 3) as u8, 0, 0, 255]), vec2(50.0, 30.0));
            surface.draw_canvas(canvas, WINDOW, buf);
        });
    }
    wire.assert_shown_within(24);
    wire.terminal
}

#[test]
fn kitty_frees_unused_images_once_they_are_many() {
    let terminal = show_new_images(MOST_UNUSED_IMAGES + 50, 2);
    assert!(terminal.images.len() < 100);
    assert!(terminal.never_freed.len() < MOST_UNUSED_IMAGES + 10);
}

#[test]
fn kitty_frees_unused_images_once_they_are_large() {
    const BYTES: usize = 4 * 512 * 512;
    let terminal = show_new_images(MOST_UNUSED_BYTES / BYTES + 3, 512);
    assert!(terminal.images.len() < 10);
    assert!(terminal.never_freed.values().sum::<usize>() < 5 * BYTES);
}

#[test]
fn sixel_paints_only_the_cells_that_changed() {
    let mut wire = Wire::new(Protocol::Sixel, Size::new(5, 9));
    let [left, right] = [20.0, 80.0].map(|x| vec2(x, 27.0));
    let whole = wire.show(balls(&[left]));
    assert_eq!(wire.show(balls(&[left])), 0);
    let part = wire.show(balls(&[left, right]));
    assert!(wire.counts() == [('q', 1)] && part < whole / 3, "{part} of {whole}");
    // Another list of stamps, with the same pixels.
    let hidden = |surface: &Surface, buf: &mut Buffer| {
        surface.draw(&Stamp::plain(RED), WINDOW, buf);
        balls(&[left, right])(surface, buf);
    };
    assert_eq!(wire.show(hidden), 0);
}

#[test]
fn sixel_keeps_flat_colours_true_and_its_pictures_small_enough_for_xterm() {
    let mut wire = Wire::new(Protocol::Sixel, Size::new(60, 6));
    let sky = Image::from_fn(1, 48, |_, y| [40 + y as u8, 100 + 2 * y as u8, 230, 255]);
    wire.show(|surface, buf| surface.draw(&sky.into(), WINDOW, buf));
    wire.assert_shown_within(4);
}

#[test]
fn sixel_keeps_smooth_shading_smooth() {
    let mut wire = Wire::new(Protocol::Sixel, Size::new(5, 9));
    let wall = Image::from_fn(100, 72, |x, y| [(x + y) as u8, x as u8, 40, 255]);
    wire.show(|surface, buf| surface.draw(&wall.into(), WINDOW, buf));
    wire.assert_shown_within(12);
}

/// Its first move sets off four specials beside a boss, and none of their images has been sent yet.
#[test]
fn a_turn_with_many_blasts_takes_under_400_kilobytes_in_kitty() {
    let mut app = TestApp::new(Lang::En, |cx| {
        cx.settings.theme = "fruit".into();
        cx.settings.pictures = Pictures::Kitty;
        cx.save_settings();
        let AnyLevel::Match3(level) = &cx.content.campaign("garden").unwrap().levels[7].level else { panic!() };
        let (session, opening) = Session::start(level, 1, &cx.content).unwrap();
        LevelScreen::new(session, Some(opening), Setup::default(), cx)
    });
    let window = Rect::new(0, 0, 120, 40);
    app.resize(window.width, window.height).press("<Enter><Tab>").shows("1/3: ↑").press(" ");
    let surface = &app.app.cx.view.surface;
    let mut terminal = ModelTerminal::new(surface.patch(window), surface.character());
    let mut sender = PictureSender::default();
    let mut sizes = Vec::new();
    loop {
        let frame = app.app.draw();
        let mut out = Vec::new();
        sender.send(&mut out, &frame, &frame, &app.app.cx.view.surface).unwrap();
        terminal.receive(&out);
        sizes.push(out.len());
        match (sizes.len(), app.app.wake_in()) {
            (1, _) => _ = app.press("<Up>"),
            (_, Some(delay)) => app.app.tick(delay),
            (_, None) => break assert_shown(&terminal, &frame, &app.app.cx.view.surface, 40),
        }
    }
    let turn: usize = sizes[1..].iter().sum();
    assert!(sizes.len() > 90 && turn < 400_000, "{turn} bytes in {} frames", sizes.len());
}
