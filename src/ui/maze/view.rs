//! A game as it is shown, to its player or in a replay.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;

use super::scene::{Camera, Frame, Framing, LinearRgb, MazeScene, ramp};
use super::{TICK, chart, effects, hud, picture, seconds};
use crate::maze::{MazeEvent, MazeGame, MazeInput, MazeOutcome, TICKS_A_SECOND, View};
use crate::progress::Speed;
use crate::ui::ViewContext;
use crate::ui::pixels::{Film, Grain, Novelty};

/// How long the end of an attempt is shown.
const ENDING_TICKS: u32 = TICKS_A_SECOND * 8 / 5;
const NEWS_TICKS: u32 = TICKS_A_SECOND * 2;
/// While the player stands still, flames and objects move only this often.
const STILL_TICKS: u32 = TICKS_A_SECOND / 8;
/// How long the camera takes to rise. The player pays for that time, so it is short.
const LIFT_TICKS: u32 = TICKS_A_SECOND * 3 / 10;
/// How long the player is told that real pictures have been dropped.
const DROP_NOTICE: Duration = Duration::from_secs(4);

pub(super) struct MazeView {
    game: MazeGame,
    heading: String,
    scene: MazeScene,
    film: Film,
    /// What was last seen from the ground, where there is no colour.
    plain_frame: Frame,
    /// The game's ticks, and then those of its ending.
    clock: u32,
    /// The last thing that happened, and when.
    news: Option<(MazeEvent, u32)>,
    teleported: Option<u32>,
    /// When the camera left the ground, while it is still rising.
    lift_start: Option<u32>,
    /// When the view last changed.
    moved: u32,
    /// How the picture differs from the one last painted, if it does.
    change: Option<Novelty>,
}

impl MazeView {
    pub(super) fn new(game: MazeGame, heading: String) -> Self {
        let scene = MazeScene::new(&game);
        let clock = game.ticks();
        Self {
            game,
            heading,
            scene,
            film: Film::default(),
            plain_frame: Frame::default(),
            clock,
            news: None,
            teleported: None,
            lift_start: None,
            moved: clock,
            change: None,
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
        self.change = Some(Novelty::Cut);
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

        let is_sliding = self.game.sliding_walls().any(|(cell, _)| self.is_aerial() || self.scene.shows(cell));
        let is_animated = was_rising || is_sliding || self.warp().is_some() || self.game.outcome().is_some();
        let is_moving = before != outlook(&self.game) || is_animated;
        self.film.pass(TICK, is_moving);
        if is_moving {
            self.change = Some(Novelty::Movement);
            self.moved = self.clock;
        } else if self.film.is_rested() && self.clock.is_multiple_of(STILL_TICKS) && !self.is_aerial() {
            self.change.get_or_insert(Novelty::Ornaments);
        }
        events
    }

    /// `keys` is the help to show while there is no news.
    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, keys: &str) {
        if cx.speed == Speed::Off {
            self.lift_start = None;
        }
        if self.is_aerial() {
            self.draw_aerial(area, buf, cx, keys);
        } else {
            self.draw_ground(area, buf, cx, keys);
        }
    }

    /// Gets the film ready for an area, and says why it needs a new image, if it does.
    fn take_change(&mut self, area: Rect, cx: &ViewContext) -> Option<Novelty> {
        let change = self.change.take();
        if self.film.prepare(area, &cx.surface, cx.theme.depth) { Some(Novelty::Cut) } else { change }
    }

    fn draw_ground(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, keys: &str) {
        let [top, middle, bottom] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let change = self.take_change(middle, cx);
        if cx.theme.is_monochrome() {
            if change.is_some() {
                self.plain_frame = self.render();
            }
            picture::draw_in_characters(&self.plain_frame, middle, buf);
        } else {
            if let Some(novelty) = change {
                let image = picture::from_the_ground(&self.render(), cx.theme.depth);
                self.film.show(image, novelty);
            }
            self.film.draw(middle, buf, &cx.surface);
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
        let wanted = area.height.saturating_mul(if self.film.is_in_pictures(&cx.surface) { 5 } else { 4 }) / 2;
        let width = wanted.min(area.width.saturating_sub(hud::PANEL_WIDTH + 2));
        let widths = [width, hud::PANEL_WIDTH].map(Constraint::Length);
        let [maze, panel] = Layout::horizontal(widths).flex(Flex::Center).spacing(2).areas(area);
        let maze = maze.centered_vertically(Constraint::Length(width.div_ceil(2)));
        let change = self.take_change(maze, cx);
        if cx.theme.is_monochrome() {
            chart::draw(&self.game, maze, buf, &cx.surface);
        } else {
            if let Some(novelty) = change {
                let image = picture::from_above(&self.render_from_above(maze.width), cx.theme.depth);
                self.film.show(image, novelty);
            } else if self.is_sharpening() {
                self.film.sharpen();
            }
            self.film.draw(maze, buf, &cx.surface);
        }
        hud::draw_panel(&self.game, self.drop_notice(cx), keys, panel, buf, cx);
    }

    fn drop_notice(&self, cx: &ViewContext) -> Option<Line<'static>> {
        let is_shown = self.film.since_drop()? < DROP_NOTICE && self.game.outcome().is_none();
        is_shown.then(|| Line::styled(t!(cx, "maze.pictures_dropped"), cx.theme.warning()))
    }

    fn render_from_above(&mut self, columns: u16) -> Frame {
        let is_moving = self.lift_start.is_some() || self.game.sliding_walls().next().is_some();
        let grain = self.film.grain();
        let framing = if grain == Grain::Smooth { Framing::Tilted } else { Framing::OnTheGrid { columns } };
        let mut frame = picture::frame_for(self.film.size(), grain, is_moving, LinearRgb::ZERO);
        self.scene.draw_from_above(&self.game, framing, self.lift(), &mut frame);
        frame
    }

    fn render(&mut self) -> Frame {
        let mut frame = picture::frame_for(self.film.size(), self.film.grain(), true, LinearRgb::ZERO);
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
        self.is_aerial() && self.film.is_blurred()
    }

    /// The seconds since a teleporter was taken, while that still shows.
    fn warp(&self) -> Option<f32> {
        self.teleported.map(|at| seconds(self.clock - at)).filter(|&since| since <= effects::WARP)
    }

    fn ending_ticks(&self) -> u32 {
        self.clock - self.game.ticks()
    }
}
