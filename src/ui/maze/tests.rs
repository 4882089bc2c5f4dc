use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::scene::{Camera, Frame, LinearRgb, MazeScene, Part};
use super::view::MazeView;
use super::*;
use crate::base::Lang;
use crate::maze::tests::{FORWARD, WAIT, avenue, campaign, game_in, hold, pilot, steer_to_the_end};
use crate::maze::{self, Action, MazeGame, Object};
use crate::ui::Context;
use crate::ui::input::{Arrow, Button, Code, Input, Key, Mouse};
use crate::ui::pixels::{Protocol, is_picture};
use crate::ui::play_screen::{Ending, PlayScreen, Setup};
use crate::ui::screen::Screen;
use crate::ui::terminal::pen::write_cells;
use crate::ui::test_app::TestApp;
use crate::ui::theme::Depth;

const SECOND: Duration = Duration::from_secs(1);
const UP: Code = Code::Arrow(Arrow::Up);

fn setup() -> Setup {
    Setup { seed: 3, heading: "Thesaurus 2/10".into(), ..Setup::default() }
}

fn app(lang: Lang, depth: Depth) -> TestApp {
    TestApp::new(lang, |cx| {
        cx.theme.depth = depth;
        MazeScreen::new(campaign().remove(1), setup(), cx)
    })
}

/// A level under way in the avenue, whose game can be looked into.
struct Session {
    screen: MazeScreen,
    app: TestApp,
}

impl Session {
    fn new(score: u64) -> Self {
        let app = app(Lang::En, Depth::Full);
        let level = game_in(&avenue(&[(1, 15, 'T')]), 0).level().clone();
        let screen = MazeScreen::new(level, Setup { carried: Some(score), ..setup() }, &app.app.cx);
        let mut session = Self { screen, app };
        session.press(Code::Enter);
        session
    }

    fn cx(&mut self) -> &mut Context {
        &mut self.app.app.cx
    }

    fn input(&mut self, input: Input) -> &mut Self {
        let _ = self.screen.input(input, &mut self.app.app.cx);
        self
    }

    fn press(&mut self, key: impl Into<Key>) -> &mut Self {
        self.input(Input::Key(key.into()))
    }

    fn mouse(&mut self, mouse: Mouse) -> &mut Self {
        self.input(Input::Mouse(mouse, Position::ORIGIN))
    }

    fn ticks(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let _ = self.screen.tick(TICK, &mut self.app.app.cx);
        }
        self
    }

    fn wake_in(&self) -> Option<Duration> {
        self.screen.wake_in(&self.app.app.cx)
    }

    #[track_caller]
    fn did(&self, inputs: &str) {
        assert_eq!(self.screen.snapshot()["inputs"], inputs);
    }
}

#[test]
fn without_releases_a_press_is_a_slow_step_and_repeats_speed_it_up() {
    Session::new(300).press(UP).ticks(30).did("23FS 7");
    Session::new(300).press(Code::Char('Z')).ticks(20).press(UP).ticks(1).press(UP).ticks(3).did("20FS 4F");
}

#[test]
fn standing_still_wakes_eight_times_a_second_and_walking_forty() {
    let mut session = Session::new(300);
    assert_eq!(session.ticks(10).wake_in(), Some(5 * TICK));
    assert_eq!(session.press(UP).wake_in(), Some(TICK));
}

#[test]
fn the_cheat_key_says_why_it_does_nothing_on_the_ground() {
    app(Lang::En, Depth::None).press("<Enter>c").wait(TICK).shows("only in the aerial view");
}

#[test]
fn the_clock_shows_the_seconds_that_the_treasure_pays_for() {
    let mut app = viewer(Lang::En);
    app.wait(5 * SECOND).shows("56 s").shows("+560");
}

#[test]
fn with_releases_keys_are_held_until_released_or_out_of_focus() {
    let mut session = Session::new(300);
    session.cx().has_releases = true;
    session.press(UP).ticks(20).press(Code::Char('d')).ticks(9).press(UP).input(Input::Release(UP.into()));
    session.ticks(5).input(Input::FocusLost).ticks(2).did("20F 9FR 5R 2");
}

#[test]
fn a_held_key_does_not_switch_the_view_back_and_forth() {
    let (mut session, m) = (Session::new(300), Code::Char('m'));
    session.cx().has_releases = true;
    session.press(m).press(m).ticks(3).input(Input::Release(m.into())).press(m).ticks(1).did("1U 2 1D");
}

#[test]
fn the_wheel_walks_the_side_buttons_turn_and_the_middle_one_opens() {
    let mut session = Session::new(300);
    session.mouse(Mouse::WheelUp).mouse(Mouse::WheelUp).ticks(13).mouse(Mouse::WheelDown).ticks(6);
    session.mouse(Mouse::Down(Button::Right)).ticks(9).mouse(Mouse::Up(Button::Right));
    session.mouse(Mouse::Down(Button::Left)).ticks(3).mouse(Mouse::Up(Button::Left));
    session.mouse(Mouse::Down(Button::Middle)).ticks(2).did("12F 1 6B 9R 3L 1O 1");
}

#[test]
fn each_spelling_of_the_views_and_the_cheat_works() {
    let ctrl_space = Key { ctrl: true, ..Code::Char(' ').into() };
    let mut session = Session::new(300);
    session.press(Code::PageUp).press(ctrl_space).press(Code::Char('c')).press(Code::PageDown).press(Code::Char(' '));
    session.ticks(5).did("1U 2C 1D 1O");
}

#[test]
fn the_clock_stands_in_the_contract_the_pause_and_a_small_terminal() {
    let mut app = app(Lang::En, Depth::None);
    app.wait(5 * SECOND).press("<Enter>").wait(2 * SECOND).shows("58 s");
    app.press("<Esc>").wait(5 * SECOND).press("<Esc>").shows("58 s");
    app.resize(20, 5).wait(5 * SECOND).resize(80, 24).wait(5 * SECOND).shows("Pause").shows("58 s");
}

#[test]
fn each_of_the_seven_events_has_its_sound_unless_muted() {
    let heard = |marks: &[_], score, is_muted: bool| {
        let mut session = Session::new(score);
        let (level, setup) =
            (game_in(&avenue(marks), 0).level().clone(), Setup { carried: Some(score), is_last: true, ..setup() });
        session.screen = MazeScreen::new(level, setup, session.cx());
        if is_muted {
            session.cx().toggle_mute();
        }
        session.cx().speaker.heard.clear();
        session.cx().has_releases = true;
        session.press(Code::Enter).press(UP).ticks(200).press(Code::Char(' ')).ticks(60 * TICKS_A_SECOND);
        let mut ids = Vec::from_iter(session.cx().speaker.heard.drain(..).map(|(id, _)| id));
        ids.dedup();
        ids.join(" ")
    };
    let treasure = [(9, 15, 'T')];
    assert_eq!(heard(&treasure, 300, false), "start treasure victory");
    assert_eq!(heard(&treasure, 300, true), "");
    let astray = [(1, 15, 'X'), (7, 16, 'R'), (9, 14, 'T')];
    assert_eq!(heard(&astray, 60, false), "start teleport wall low_time time_up game_over");
}

#[test]
fn the_map_cannot_be_studied_in_the_pause() {
    assert!(!app(Lang::En, Depth::None).press("<Enter>m").wait(TICK).shows("▀").press("<Esc>").text().contains('▀'));
}

#[test]
fn the_report_carries_the_score_on_or_ends_the_game() {
    let mut won = Session::new(300);
    (0..80).fold(&mut won, |session, _| session.press(UP).ticks(3));
    let report = won.screen.report();
    assert_eq!(
        (won.screen.ending(), report.carried, report.score, report.stars),
        (Some(Ending::Won), Some(860), 560, 3)
    );

    for (score, carried) in [(200, Some(0)), (199, None)] {
        let mut late = Session::new(score);
        late.ticks(62 * TICKS_A_SECOND);
        assert_eq!((late.screen.ending(), late.screen.report().carried), (Some(Ending::OutOfTime), carried));

        let (mut restarted, down) = (Session::new(score), Code::Arrow(Arrow::Down));
        restarted.press(Code::Esc).press(down).press(down).press(Code::Enter);
        assert_eq!((restarted.screen.ending(), restarted.screen.report().carried), (Some(Ending::Restart), carried));
    }
}

#[test]
fn a_saved_level_resumes_paused_and_a_decided_one_ends_by_itself() {
    let mut session = Session::new(300);
    let game = session.press(UP).ticks(30).screen.game().clone();
    session.screen = MazeScreen::resume(&session.screen.snapshot(), setup(), &session.app.app.cx).unwrap();
    assert_eq!(session.ticks(10).screen.game(), &game);

    let mut game = game;
    steer_to_the_end(&mut game);
    session.screen = MazeScreen::resume(&serde_json::to_value(game).unwrap(), setup(), session.cx()).unwrap();
    assert_eq!(session.ticks(80).screen.ending(), Some(Ending::Won));
}

fn viewer(lang: Lang) -> TestApp {
    let mut game = game_in(&avenue(&[(1, 15, 'T')]), 300);
    steer_to_the_end(&mut game);
    TestApp::new(lang, |cx| {
        cx.theme.depth = Depth::None;
        MazeViewer::new(game.into(), cx)
    })
}

#[test]
fn a_replay_plays_pauses_steps_speeds_up_and_starts_again() {
    let mut app = viewer(Lang::En);
    app.wait(SECOND).shows("59 s").press(" ").wait(5 * SECOND).shows("59 s").press("<Right>").shows("58 s");
    app.press("<Left>")
        .shows("59 s")
        .press("<Up> ")
        .wait(SECOND)
        .shows("57 s")
        .wait(3 * SECOND)
        .shows("Score 860")
        .shows("watch again");
    app.press(" ").shows("Score 300");
}

#[test]
fn the_screens_fit_80_by_24_in_both_languages() {
    for (lang, name) in [(Lang::En, "en"), (Lang::Fr, "fr")] {
        let mut app = app(lang, Depth::Full);
        let screens =
            ["", "?", "<End>", "<Esc><Enter>", "mc", "m<Esc>"].map(|keys| app.press(keys).wait(2 * TICK).text());
        // Pictures are left out: their floats may round another way on another platform.
        let words = screens.concat().replace(['▀', '▄', '█'], " ");
        insta::assert_snapshot!(name, Vec::from_iter(words.lines().map(str::trim_end)).join("\n"));
    }
}

#[test]
fn random_input_causes_no_panic() {
    TestApp::monkey(600, || app(Lang::Fr, Depth::Basic));
    TestApp::monkey(200, || viewer(Lang::Fr));
}

fn view(game: &MazeGame) -> Frame {
    let mut frame = Frame::new(60, 20, LinearRgb::ZERO);
    MazeScene::new(game).draw(game, &Camera::of(game, &frame), 0.0, &mut frame);
    frame
}

fn count(frame: &Frame, part: Part) -> usize {
    frame.pixels.iter().filter(|pixel| pixel.part == part).count()
}

#[test]
fn a_wall_hides_the_treasure_until_it_sinks() {
    let detour = [(10, 14), (10, 13), (9, 13), (8, 13), (8, 14)].map(|(row, col)| (row, col, '.'));
    let mut game = game_in(&avenue(&[&detour[..], &[(9, 15, '#'), (8, 15, 'T')]].concat()), 300);
    hold(&mut game, FORWARD, 54);
    game.tick(Action::OpenWall.into());
    let seen = [0, 20, 20].map(|ticks| {
        hold(&mut game, WAIT, ticks);
        count(&view(&game), Part::Object(Object::Treasure))
    });
    assert!(seen[0] == 0 && 0 < seen[1] && seen[1] < seen[2], "{seen:?}");
}

#[test]
fn an_arrow_s_green_tip_is_on_the_side_of_the_treasure() {
    for (col, is_east) in [(14, false), (16, true)] {
        let mut game = game_in(&avenue(&[(11, 15, 'A'), (11, col, 'T')]), 300);
        hold(&mut game, FORWARD, 26);
        let frame = view(&game);
        let overhead = frame.pixels[..frame.pixels.len() / 2].iter().enumerate();
        let tip = overhead
            .filter(|(_, pixel)| pixel.part == Part::Object(Object::Arrow) && pixel.colour.y > 2.0 * pixel.colour.x);
        let sides = Vec::from_iter(tip.map(|(index, _)| index % frame.width >= frame.width / 2));
        assert!(sides.len() > 3 && sides.iter().all(|&side| side == is_east), "{sides:?}");
    }
}

#[test]
fn real_pictures_give_way_to_half_blocks_under_25_frames_a_second() {
    for (ticks_a_frame, expected) in [(1, true), (2, false)] {
        let (mut app, area) = (app(Lang::En, Depth::Full), Rect::new(0, 0, 60, 20));
        let surface = &mut app.app.cx.surface;
        (surface.protocol, surface.font) = (Some(Protocol::Kitty), Some((1, 2).into()));
        let (mut view, mut frame) =
            (MazeView::new(game_in(&avenue(&[(1, 15, 'T')]), 300), String::new()), Buffer::empty(area));
        for _ in 0..50 / ticks_a_frame {
            (0..ticks_a_frame).for_each(|_| _ = view.tick(FORWARD));
            frame.reset();
            view.draw(area, &mut frame, &app.app.cx, "");
        }
        assert_eq!(is_picture(&frame[(30, 10)]), expected);
    }
}

#[test]
fn moving_frames_stay_under_40_kb_and_standing_still_under_20_kb_a_second() {
    let (app, area) = (app(Lang::En, Depth::Full), Rect::new(0, 0, 120, 40));
    let mut view = MazeView::new(game_in(&avenue(&[(9, 15, 'T')]), 300), String::new());
    let mut shown = Buffer::empty(area);
    let mut send = |view: &mut MazeView, input: maze::MazeInput| {
        let (mut frame, mut bytes) = (Buffer::empty(area), Vec::new());
        view.tick(input);
        view.draw(area, &mut frame, &app.app.cx, "");
        write_cells(&mut bytes, shown.diff(&frame)).unwrap();
        shown = frame;
        bytes.len()
    };
    send(&mut view, WAIT);
    for _ in 0..56 {
        let input = pilot(view.game());
        assert!(send(&mut view, input) < 40_000);
    }
    // The treasure now turns just ahead, which is as busy as a still picture gets.
    (0..4).for_each(|_| _ = send(&mut view, WAIT));
    let still: usize = (0..2 * TICKS_A_SECOND).map(|_| send(&mut view, WAIT)).sum();
    assert!((1000..20_000).contains(&(still / 2)), "{still}");
}
