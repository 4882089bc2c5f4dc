//! A game as it is shown, to its player or in a replay.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::Line;

use super::paint::picture::{self, FrameRate};
use super::paint::{CellEncoder, Subject};
use super::scene::{Camera, Frame, Framing, LinearRgb, MazeScene, ramp};
use super::{chart, effects, hud, seconds};
use crate::maze::{MazeEvent, MazeGame, MazeInput, MazeOutcome, TICKS_A_SECOND, View};
use crate::progress::Speed;
use crate::ui::ViewContext;
use crate::ui::colour::Depth;
use crate::ui::pixels::Stamp;

/// How long the end of an attempt is shown.
const ENDING_TICKS: u32 = TICKS_A_SECOND * 8 / 5;
const NEWS_TICKS: u32 = TICKS_A_SECOND * 2;
/// While the player stands still, flames and objects move only this often.
const STILL_TICKS: u32 = TICKS_A_SECOND / 8;
/// How long the camera takes to rise. The player pays for that time, so it is short.
const LIFT_TICKS: u32 = TICKS_A_SECOND * 3 / 10;
/// How long an aerial view in half blocks is painted again after it has changed, to bring out its detail.
const SHARPENING_TICKS: u32 = TICKS_A_SECOND;
/// How long the player is told that real pictures have been dropped.
const DROP_NOTICE_TICKS: u32 = TICKS_A_SECOND * 4;

pub(super) struct MazeView {
    game: MazeGame,
    heading: String,
    scene: MazeScene,
    encoder: CellEncoder,
    /// The last real picture.
    image: Stamp,
    picture_rate: FrameRate,
    /// The game's ticks, and then those of its ending.
    clock: u32,
    /// The last thing that happened, and when.
    news: Option<(MazeEvent, u32)>,
    teleported: Option<u32>,
    /// When the camera left the ground, while it is still rising.
    lift_start: Option<u32>,
    /// The last aerial view in half blocks.
    aerial_frame: Frame,
    /// When the view last changed.
    moved: u32,
    /// How the picture differs from the one last painted, if it does.
    change: Option<Subject>,
    painted_for: (Size, Depth),
    has_pictures: bool,
}

impl MazeView {
    pub(super) fn new(game: MazeGame, heading: String) -> Self {
        let scene = MazeScene::new(&game);
        let clock = game.ticks();
        let encoder = CellEncoder::default();
        Self {
            game,
            heading,
            scene,
            encoder,
            image: Stamp::default(),
            picture_rate: FrameRate::default(),
            clock,
            news: None,
            teleported: None,
            lift_start: None,
            aerial_frame: Frame::default(),
            moved: clock,
            change: None,
            painted_for: Default::default(),
            has_pictures: false,
        }
    }

    pub(super) fn game(&self) -> &MazeGame {
        &self.game
    }

    /// Goes to another moment of the same attempt.
    pub(super) fn jump_to(&mut self, game: MazeGame) {
        self.clock = game.ticks();
        self.moved = self.clock;
        self.news = None;
        self.teleported = None;
        self.lift_start = None;
        self.change = Some(Subject::Moving);
        self.game = game;
    }

    /// The ticks until the picture may change, if the player does nothing.
    pub(super) fn ticks_to_wait(&self) -> u32 {
        if self.moved == self.clock || self.is_sharpening() { 1 } else { STILL_TICKS - self.clock % STILL_TICKS }
    }

    /// Whether the attempt has ended, and its ending has been shown.
    pub(super) fn is_over(&self) -> bool {
        self.ending_ticks() >= ENDING_TICKS
    }

    pub(super) fn tick(&mut self, input: MazeInput) -> Vec<MazeEvent> {
        let outlook = |game: &MazeGame| {
            (game.body().position(), game.body().heading(), game.view(), game.sliding_walls().count())
        };
        let before = outlook(&self.game);
        let was_aerial = self.is_aerial();
        let was_rising = self.lift_start.is_some();
        let events = self.game.tick(input);
        self.clock += 1;
        self.picture_rate.tick();
        if let Some(&event) = events.last() {
            self.news = Some((event, self.clock));
        }
        if events.contains(&MazeEvent::Teleported) {
            self.teleported = Some(self.clock);
        }
        if self.is_aerial() && !was_aerial {
            self.lift_start = Some(self.clock - 1);
        } else if !self.is_aerial() || self.lift() >= 1.0 {
            self.lift_start = None;
        }

        let is_rested = self.encoder.rest(seconds(1));
        let is_sliding = self.game.sliding_walls().any(|(cell, _)| self.is_aerial() || self.scene.shows(cell));
        let is_animated = was_rising || is_sliding || self.warp().is_some() || self.game.outcome().is_some();
        if before != outlook(&self.game) || is_animated {
            self.change = Some(Subject::Moving);
            self.moved = self.clock;
            if self.has_pictures {
                self.picture_rate.note_moving_tick();
            }
        } else if self.is_sharpening() || (is_rested && self.clock.is_multiple_of(STILL_TICKS) && !self.is_aerial()) {
            self.change.get_or_insert(Subject::Still);
        }
        events
    }

    /// `keys` is the help to show while there is no news.
    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, keys: &str) {
        let has_pictures = cx.surface.has_pictures() && self.picture_rate.ticks_since_drop().is_none();
        let format = (area.as_size(), cx.theme.depth);
        if has_pictures != self.has_pictures || format != self.painted_for {
            self.has_pictures = has_pictures;
            self.painted_for = format;
            self.change = Some(Subject::Portrait);
        }
        if cx.speed == Speed::Off {
            self.lift_start = None;
        }
        self.encoder.frame_bytes = cx.frame_bytes;
        if self.is_aerial() {
            self.draw_aerial(area, buf, cx, keys);
        } else {
            self.draw_ground(area, buf, cx, keys);
        }
    }

    fn draw_ground(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, keys: &str) {
        let [top, middle, bottom] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        if self.has_pictures {
            if let Some(subject) = self.change.take() {
                let frame = self.render(picture::frame_size(middle, &cx.surface, picture::MOVING_PIXELS));
                self.keep_picture(&frame, subject);
            }
            cx.surface.draw(&self.image, middle, buf);
        } else {
            if let Some(subject) = self.change.take() {
                let frame = self.render(middle.as_size());
                self.encoder.paint(&frame, subject, cx.theme.depth);
            }
            self.encoder.show(middle, buf);
        }
        let news = match self.news {
            Some((event, at)) if self.clock - at < NEWS_TICKS && !self.is_over() => {
                Some(hud::news(event, &self.game, cx))
            }
            _ => self.drop_notice(cx),
        };
        hud::draw_status(&self.game, &self.heading, top, buf, cx);
        hud::draw_footer(&self.game, news, keys, bottom, buf, cx);
    }

    fn draw_aerial(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, keys: &str) {
        // The tilted maze is wider than it is high.
        let wanted = area.height.saturating_mul(if self.has_pictures { 5 } else { 4 }) / 2;
        let width = wanted.min(area.width.saturating_sub(hud::PANEL_WIDTH + 2));
        let widths = [width, hud::PANEL_WIDTH].map(Constraint::Length);
        let [maze, panel] = Layout::horizontal(widths).flex(Flex::Center).spacing(2).areas(area);
        let maze = maze.centered_vertically(Constraint::Length(width.div_ceil(2)));
        let change = self.change.take();
        if cx.theme.depth == Depth::None {
            chart::draw(&self.game, maze, buf);
        } else if self.has_pictures {
            if let Some(subject) = change {
                let is_moving = self.lift_start.is_some() || self.game.sliding_walls().next().is_some();
                let pixels = if is_moving { picture::MOVING_PIXELS } else { picture::STILL_PIXELS };
                let frame = self.render_from_above(picture::frame_size(maze, &cx.surface, pixels), Framing::Tilted);
                self.keep_picture(&frame, subject);
            }
            cx.surface.draw(&self.image, maze, buf);
        } else {
            if let Some(subject) = change {
                if subject != Subject::Still {
                    self.aerial_frame = self.render_from_above(maze.as_size(), Framing::OnTheGrid);
                    self.moved = self.clock;
                }
                self.encoder.paint(&self.aerial_frame, Subject::Aerial, cx.theme.depth);
            }
            self.encoder.show(maze, buf);
        }
        hud::draw_panel(&self.game, self.drop_notice(cx), keys, panel, buf, cx);
    }

    fn keep_picture(&mut self, frame: &Frame, subject: Subject) {
        self.image = picture::image(frame);
        if subject == Subject::Moving {
            self.picture_rate.note_frame();
        }
    }

    fn drop_notice(&self, cx: &ViewContext) -> Option<Line<'static>> {
        let ticks = self.picture_rate.ticks_since_drop()?;
        let is_shown = ticks < DROP_NOTICE_TICKS && self.game.outcome().is_none();
        is_shown.then(|| Line::styled(t!(cx, "maze.pictures_dropped"), cx.theme.warning()))
    }

    fn render_from_above(&mut self, size: Size, framing: Framing) -> Frame {
        let mut frame = Frame::new(size.width, size.height, LinearRgb::ZERO);
        self.scene.draw_from_above(&self.game, framing, self.lift(), &mut frame);
        frame
    }

    fn render(&mut self, size: Size) -> Frame {
        let mut frame = Frame::new(size.width, size.height, LinearRgb::ZERO);
        let mut camera = Camera::of(&self.game, &frame);
        let time = seconds(self.clock);
        let warp = self.warp();
        effects::shake(&mut camera, &self.game, time);
        if let Some(since) = warp {
            effects::stretch(&mut camera, since);
        }
        self.scene.draw(&self.game, &camera, time, &mut frame);
        if let Some(since) = warp {
            effects::flash(&mut frame, since);
        }
        match (self.game.outcome(), seconds(self.ending_ticks())) {
            (Some(MazeOutcome::Found), since) => effects::glory(&mut frame, since),
            (Some(_), since) => effects::dusk(&mut frame, ramp(since, 0.0, 0.8)),
            (None, _) => {}
        }
        frame
    }

    /// An attempt ends on the ground: the maze must not stay in sight, to be studied for free before a retry.
    fn is_aerial(&self) -> bool {
        self.game.view() != View::Ground && self.game.outcome().is_none()
    }

    /// How far the camera has risen, from 0 to 1.
    fn lift(&self) -> f32 {
        self.lift_start.map_or(1.0, |start| (self.clock - start) as f32 / LIFT_TICKS as f32)
    }

    fn is_sharpening(&self) -> bool {
        self.is_aerial() && !self.has_pictures && self.clock - self.moved < SHARPENING_TICKS
    }

    /// The seconds since a teleporter was taken, while that still shows.
    fn warp(&self) -> Option<f32> {
        self.teleported.map(|at| seconds(self.clock - at)).filter(|&since| since <= effects::WARP)
    }

    fn ending_ticks(&self) -> u32 {
        self.clock - self.game.ticks()
    }
}
