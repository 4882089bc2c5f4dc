use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::scene::{Camera, Frame, Framing, GridScale, LinearRgb, MazeScene, Part, middle};
use super::view::MazeView;
use super::*;
use crate::base::Lang;
use crate::maze::tests::{FORWARD, RIGHT, WAIT, avenue, campaign, game_in, hold, pilot, steer_to_the_end};
use crate::maze::{self, Action, MazeCell, MazeGame, Object};
use crate::progress::Speed;
use crate::ui::Context;
use crate::ui::colour::Depth;
use crate::ui::input::{Arrow, Button, Code, Input, Key, Mouse};
use crate::ui::pixels::{Blocks, Protocol, is_picture};
use crate::ui::play_screen::{Ending, PlayScreen, Setup};
use crate::ui::screen::Screen;
use crate::ui::terminal::pen::write_cells;
use crate::ui::test_app::TestApp;

const SECOND: Duration = Duration::from_secs(1);
const UP: Code = Code::Arrow(Arrow::Up);

fn setup() -> Setup {
    Setup { heading: "Thesaurus 2/10".into(), ..Setup::default() }
}

fn app(lang: Lang, depth: Depth) -> TestApp {
    TestApp::new(lang, |cx| {
        cx.view.theme.depth = depth;
        let level = campaign().remove(1);
        let score = level.score.start.into();
        MazeScreen::new(MazeGame::new(level, 3, score), setup(), cx)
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
        let screen = MazeScreen::new(MazeGame::new(level, 3, score), setup(), &app.app.cx);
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
        assert_eq!(self.screen.paused().state.to_json()["inputs"], inputs);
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
    let mut session = Session::new(300);
    let m = Code::Char('m');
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
        let level = game_in(&avenue(marks), 0).level().clone();
        let setup = Setup { is_last: true, ..setup() };
        session.screen = MazeScreen::new(MazeGame::new(level, 3, score), setup, session.cx());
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
fn with_no_colour_the_aerial_view_is_a_chart() {
    let mut app = app(Lang::En, Depth::None);
    app.press("<Enter>m").wait(TICK).shows("▲ You, facing north");
    assert!(!app.text().contains('$'));
    assert_eq!(app.press("c").wait(TICK).text().matches('$').count(), 2, "on the chart, and in its key");
}

#[test]
fn the_map_cannot_be_studied_in_the_pause() {
    assert!(!app(Lang::En, Depth::None).press("<Enter>m").wait(TICK).shows("▀").press("<Esc>").text().contains('▀'));
}

#[test]
fn the_report_carries_the_score_on_or_ends_the_game() {
    let mut won = Session::new(300);
    for _ in 0..80 {
        won.press(UP).ticks(3);
    }
    let report = won.screen.played().result;
    assert_eq!(
        (won.screen.ending(), report.carried, report.score, report.stars),
        (Some(Ending::Won), Some(860), 560, 3)
    );

    for (score, carried) in [(200, Some(0)), (199, None)] {
        let mut late = Session::new(score);
        late.ticks(62 * TICKS_A_SECOND);
        assert_eq!((late.screen.ending(), late.screen.played().result.carried), (Some(Ending::OutOfTime), carried));

        let mut restarted = Session::new(score);
        let down = Code::Arrow(Arrow::Down);
        restarted.press(Code::Esc).press(down).press(down).press(Code::Enter);
        assert_eq!(
            (restarted.screen.ending(), restarted.screen.played().result.carried),
            (Some(Ending::Restart), carried)
        );
    }
}

#[test]
fn a_saved_level_resumes_paused_and_a_decided_one_ends_by_itself() {
    let mut session = Session::new(300);
    let game = session.press(UP).ticks(30).screen.game().clone();
    session.screen = MazeScreen::new(
        serde_json::from_value((*session.screen.paused().state.to_json()).clone()).unwrap(),
        setup(),
        &session.app.app.cx,
    );
    assert_eq!(session.ticks(10).screen.game(), &game);

    let mut game = game;
    steer_to_the_end(&mut game);
    session.screen = MazeScreen::new(game, setup(), session.cx());
    assert_eq!(session.ticks(80).screen.ending(), Some(Ending::Won));
}

fn viewer(lang: Lang) -> TestApp {
    let mut game = game_in(&avenue(&[(1, 15, 'T')]), 300);
    steer_to_the_end(&mut game);
    TestApp::new(lang, |cx| {
        cx.view.theme.depth = Depth::None;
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
    let mut frame = Frame::new(60, 40, LinearRgb::ZERO);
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

/// A view on a terminal, which counts the bytes that it is sent.
struct Watched {
    view: MazeView,
    app: TestApp,
    shown: Buffer,
}

impl Watched {
    fn new(game: MazeGame, width: u16, height: u16) -> Self {
        let shown = Buffer::empty(Rect::new(0, 0, width, height));
        Self { view: MazeView::new(game, String::new()), app: app(Lang::En, Depth::Full), shown }
    }

    fn in_each_sort_of_block(game: &MazeGame) -> [Self; 3] {
        [Blocks::Halves, Blocks::Sextants, Blocks::Octants].map(|blocks| {
            let mut terminal = Self::new(game.clone(), 120, 40);
            terminal.app.app.cx.view.surface.blocks = blocks;
            terminal
        })
    }

    /// Plays some ticks, draws one frame, and returns its size.
    fn frame(&mut self, input: maze::MazeInput, ticks: u32) -> usize {
        for _ in 0..ticks {
            self.view.tick(input);
        }
        let mut frame = Buffer::empty(self.shown.area);
        let cx = &mut self.app.app.cx.view;
        cx.surface.begin_frame(frame.area.as_size());
        self.view.draw(frame.area, &mut frame, cx, "");
        cx.surface.finish(&mut frame, cx.theme.depth);
        let mut bytes = Vec::new();
        write_cells(&mut bytes, self.shown.diff(&frame)).unwrap();
        self.shown = frame;
        bytes.len()
    }

    fn turn_for(&mut self, seconds: u32, ticks_a_frame: u32) {
        for _ in 0..seconds * TICKS_A_SECOND / ticks_a_frame {
            self.frame(RIGHT, ticks_a_frame);
        }
    }

    fn has_pictures(&self) -> bool {
        self.shown.content.iter().any(is_picture)
    }

    fn says(&self, words: &str) -> bool {
        String::from_iter(self.shown.content.iter().map(|cell| cell.symbol())).contains(words)
    }
}

#[test]
fn slow_pictures_are_dropped_with_a_word_and_tried_again_ever_later() {
    let mut terminal = Watched::new(game_in(&avenue(&[(1, 15, 'T')]), 300), 60, 20);
    terminal.app.app.cx.view.surface.protocol = Some(Protocol::Kitty);
    terminal.app.app.cx.view.surface.font = Some((1, 2).into());
    terminal.turn_for(2, 1);
    assert!(terminal.has_pictures() && !terminal.says("lagging"));

    terminal.turn_for(2, 2);
    assert!(!terminal.has_pictures() && terminal.says("lagging"));
    terminal.turn_for(5, 1);
    assert!(terminal.has_pictures() && !terminal.says("lagging"));

    // Two drops in a row: the second lasts ten seconds.
    terminal.turn_for(9, 4);
    terminal.turn_for(6, 1);
    assert!(!terminal.has_pictures());
    terminal.turn_for(4, 1);
    assert!(terminal.has_pictures());
}

#[test]
fn on_a_slow_link_frames_shrink_and_real_pictures_are_not_tried_again() {
    let mut terminal = Watched::new(game_in(&avenue(&[(1, 15, 'T')]), 300), 80, 24);
    let surface = &mut terminal.app.app.cx.view.surface;
    surface.protocol = Some(Protocol::Kitty);
    surface.font = Some((1, 2).into());
    surface.blocks = Blocks::Octants;
    surface.link_speed = Some(250_000.0);
    terminal.turn_for(2, 4);
    for _ in 0..30 {
        assert!(terminal.frame(RIGHT, 10) < 250_000 / 20 && !terminal.has_pictures());
    }
    let is_octant = |cell: &ratatui::buffer::Cell| cell.symbol().len() == 4;
    assert!(terminal.shown.content.iter().any(is_octant));
}

#[test]
fn the_aerial_view_keeps_each_frame_under_40_kb_and_then_sends_only_its_clock() {
    for mut terminal in Watched::in_each_sort_of_block(&MazeGame::new(campaign().remove(4), 1, 300)) {
        terminal.frame(WAIT, 1);
        for action in [Action::AerialOn, Action::Cheat, Action::AerialOff, Action::AerialOn] {
            assert!(terminal.frame(action.into(), 1) < 40_000);
            for _ in 0..2 * TICKS_A_SECOND {
                assert!(terminal.frame(WAIT, 1) < 40_000);
            }
        }
        let still: usize = (0..TICKS_A_SECOND).map(|_| terminal.frame(WAIT, 1)).sum();
        assert!(still < 1000, "{still}");
    }
}

#[test]
fn the_camera_rises_unless_animations_are_off() {
    for (speed, is_up_at_once) in [(Speed::Normal, false), (Speed::Off, true)] {
        let mut terminal = Watched::new(game_in(&avenue(&[(1, 15, 'T')]), 300), 80, 24);
        terminal.app.app.cx.view.speed = speed;
        // In 16 colours a picture is exact from its first frame.
        terminal.app.app.cx.view.theme.depth = Depth::Basic;
        terminal.frame(Action::AerialOn.into(), 1);
        assert_eq!(terminal.frame(WAIT, TICKS_A_SECOND / 2) < 300, is_up_at_once);
    }
}

fn from_above(game: &MazeGame, framing: Framing, columns: u16) -> Frame {
    let mut frame = Frame::new(columns, columns, LinearRgb::ZERO);
    MazeScene::new(game).draw_from_above(game, framing, 1.0, &mut frame);
    frame
}

#[test]
fn from_above_every_cell_shows_whether_it_is_a_wall_even_at_80_by_24() {
    let game = MazeGame::new(campaign().remove(0), 1, 300);
    for columns in [32, 48, 80, 100] {
        let frame = from_above(&game, Framing::OnTheGrid { columns }, columns);
        let scale = GridScale::fitting(frame.size());
        let is_clear_of_the_player = |cell: &MazeCell| middle(*cell).distance(middle(MazeCell::START)) > 4.0;
        for cell in MazeCell::all().filter(is_clear_of_the_player) {
            let pixel = scale.pixel(middle(cell));
            let is_wall = matches!(frame[(pixel.x as usize, pixel.y as usize)].part, Part::Wall | Part::FixedWall);
            assert_eq!(is_wall, game.layout().plan[cell].is_solid(), "{cell:?} in {columns} columns");
        }
    }
}

#[test]
fn from_above_an_object_that_has_not_been_seen_leaves_no_trace_until_the_cheat() {
    for (framing, columns) in [(Framing::OnTheGrid { columns: 48 }, 48), (Framing::Tilted, 120)] {
        // Neither of the treasure's cells would hold a torch.
        let game = game_in(&avenue(&[(2, 15, 'T'), (1, 15, 'X'), (4, 14, 'R'), (8, 15, 'A')]), 300);
        let elsewhere = game_in(&avenue(&[(3, 15, 'T'), (1, 15, 'X'), (4, 14, 'R'), (8, 15, 'A')]), 300);
        assert!(from_above(&game, framing, columns) == from_above(&elsewhere, framing, columns));

        let shown = |game: &MazeGame| {
            let frame = from_above(game, framing, columns);
            hud::OBJECTS.map(|(object, ..)| count(&frame, Part::Object(object)) > 0)
        };
        let mut game = game_in(&avenue(&[(9, 14, 'T'), (1, 15, 'X'), (4, 14, 'R'), (6, 15, 'A')]), 300);
        hold(&mut game, WAIT, 1);
        game.tick(Action::AerialOn.into());
        assert_eq!(shown(&game), [false, true, false, false]);
        game.tick(Action::Cheat.into());
        assert_eq!(shown(&game), [true; 4]);
    }
}

#[test]
fn from_above_the_route_is_drawn_where_the_player_has_walked() {
    let mut game = game_in(&avenue(&[(1, 15, 'T')]), 300);
    hold(&mut game, FORWARD, 100);
    let frame = from_above(&game, Framing::OnTheGrid { columns: 100 }, 100);
    let part_at = |row| {
        let pixel = GridScale::fitting(frame.size()).pixel(middle(MazeCell { row, col: 15 }));
        frame[(pixel.x as usize, pixel.y as usize)].part
    };
    assert_eq!([11, 10, 3].map(part_at), [Part::Marker, Part::Marker, Part::Floor]);
}

/// The last word of each line that ends in a number.
fn amounts(details: &[String]) -> Vec<i64> {
    details.iter().filter_map(|line| line.rsplit(' ').next()?.parse().ok()).collect()
}

#[test]
fn the_result_adds_up_however_the_attempt_ends() {
    let time_out: fn(&mut MazeGame) = |game| _ = hold(game, WAIT, 60 * TICKS_A_SECOND);
    let restart: fn(&mut MazeGame) = |game| _ = game.tick(Action::GiveUp.into());
    let endings = [
        (300, steer_to_the_end as fn(&mut MazeGame), vec![300, -50, -30, 520, 740]),
        (300, time_out, vec![300, -50, -30, -200, 20]),
        (300, restart, vec![300, -50, -30, -200, 20]),
        (250, time_out, vec![250, -50, -30, 170]),
        (65, restart, vec![65, -50, -10, 5]),
    ];
    for (score, end, expected) in endings {
        let mut game = game_in(&avenue(&[(1, 15, 'T')]), score);
        hold(&mut game, FORWARD, 57);
        hold(&mut game, RIGHT, 24);
        game.tick(Action::OpenWall.into());
        hold(&mut game, Action::AerialOn.into(), 1);
        hold(&mut game, WAIT, 2 * TICKS_A_SECOND);
        game.tick(Action::AerialOff.into());
        end(&mut game);
        for lang in [Lang::En, Lang::Fr] {
            let shown = amounts(&result::lines(&game, lang));
            assert_eq!(shown, expected);
            let (total, terms) = shown.split_last().unwrap();
            assert_eq!(terms.iter().sum::<i64>(), *total);
        }
    }
}

#[test]
fn a_win_is_marked_if_the_cheat_was_used_even_before_a_save() {
    for (action, is_marked) in [(Action::Cheat, true), (Action::AerialOn, false)] {
        let mut game = game_in(&avenue(&[(1, 15, 'T')]), 300);
        for action in [Action::Cheat, Action::AerialOn, action, Action::AerialOff] {
            game.tick(action.into());
        }
        let mut session = Session::new(300);
        session.screen = MazeScreen::new(game, setup(), session.cx());
        session.cx().has_releases = true;
        session.press(Code::Enter).press(UP).ticks(300);
        assert_eq!(session.screen.ending(), Some(Ending::Won));
        let report = session.screen.played().result;
        assert_eq!(report.marks.is_helped, is_marked);
    }
}

#[test]
fn the_map_cannot_be_studied_once_the_time_is_up() {
    let mut terminal = Watched::new(game_in(&avenue(&[(1, 15, 'T')]), 1000), 80, 24);
    terminal.frame(Action::AerialOn.into(), 1);
    assert!(terminal.says("Aerial view"));
    terminal.frame(WAIT, 60 * TICKS_A_SECOND);
    assert!(!terminal.says("Aerial view") && terminal.says("Time is up"));
}

#[test]
fn moving_frames_stay_under_40_kb_and_standing_still_under_20_kb_a_second() {
    for mut terminal in Watched::in_each_sort_of_block(&game_in(&avenue(&[(9, 15, 'T')]), 300)) {
        assert!(terminal.frame(WAIT, 1) < 40_000);
        for _ in 0..56 {
            let input = pilot(terminal.view.game());
            assert!(terminal.frame(input, 1) < 40_000);
        }
        // The treasure now turns just ahead, which is as busy as a still picture gets.
        for _ in 0..4 {
            terminal.frame(WAIT, 1);
        }
        let still: usize = (0..2 * TICKS_A_SECOND).map(|_| terminal.frame(WAIT, 1)).sum();
        assert!((1000..20_000).contains(&(still / 2)), "{still}");
    }
}
