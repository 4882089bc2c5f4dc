//! A game as it is shown, to its player or in a replay.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::Line;

use super::aerial::{self, AerialScale};
use super::paint::picture::{self, FrameRate};
use super::paint::{CellEncoder, Subject};
use super::scene::{Camera, Frame, LinearRgb, MazeScene, ramp};
use super::{effects, hud, seconds};
use crate::maze::{MazeEvent, MazeGame, MazeInput, MazeOutcome, TICKS_A_SECOND, View};
use crate::ui::Context;
use crate::ui::pixels::Image;
use crate::ui::theme::Depth;
use crate::ui::widgets::draw_lines;

/// How long the end of an attempt is shown.
const ENDING_TICKS: u32 = TICKS_A_SECOND * 8 / 5;
const NEWS_TICKS: u32 = TICKS_A_SECOND * 2;
/// While the player stands still, flames and objects move only this often.
const STILL_TICKS: u32 = TICKS_A_SECOND / 8;

pub(super) struct MazeView {
    game: MazeGame,
    heading: String,
    scene: MazeScene,
    encoder: CellEncoder,
    /// The last real picture.
    image: Image,
    picture_rate: FrameRate,
    /// The game's ticks, and then those of its ending.
    clock: u32,
    /// The last thing that happened, and when.
    news: Option<(MazeEvent, u32)>,
    teleported: Option<u32>,
    /// When the view last changed.
    moved: u32,
    /// How the picture differs from the one last painted, if it does.
    change: Option<Subject>,
    painted_for: (Size, Depth),
    has_pictures: bool,
}

impl MazeView {
    pub(super) fn new(game: MazeGame, heading: String) -> Self {
        let (scene, clock, encoder) = (MazeScene::new(&game), game.ticks(), CellEncoder::default());
        Self {
            game,
            heading,
            scene,
            encoder,
            image: Image::default(),
            picture_rate: FrameRate::default(),
            clock,
            news: None,
            teleported: None,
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
        (self.clock, self.news, self.teleported, self.change) = (game.ticks(), None, None, Some(Subject::Moving));
        self.game = game;
    }

    /// The ticks until the picture may change, if the player does nothing.
    pub(super) fn ticks_to_wait(&self) -> u32 {
        if self.moved == self.clock { 1 } else { STILL_TICKS - self.clock % STILL_TICKS }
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
        let events = self.game.tick(input);
        self.clock += 1;
        self.news = events.last().map(|&event| (event, self.clock)).or(self.news);
        self.teleported = events.contains(&MazeEvent::Teleported).then_some(self.clock).or(self.teleported);

        let is_rested = self.encoder.rest(seconds(1));
        let is_sliding = self.game.sliding_walls().any(|(cell, _)| self.scene.shows(cell));
        if before != outlook(&self.game) || is_sliding || self.warp().is_some() || self.game.outcome().is_some() {
            (self.change, self.moved) = (Some(Subject::Moving), self.clock);
            if self.has_pictures {
                self.picture_rate.note_moving_tick();
            }
        } else if is_rested && self.clock.is_multiple_of(STILL_TICKS) && self.game.view() == View::Ground {
            self.change.get_or_insert(Subject::Still);
        }
        events
    }

    /// `keys` is the help to show while there is no news.
    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context, keys: &str) {
        let has_pictures = cx.surface.has_pictures() && !self.picture_rate.is_too_low;
        let is_switched = std::mem::replace(&mut self.has_pictures, has_pictures) != has_pictures;
        if std::mem::replace(&mut self.painted_for, (area.as_size(), cx.theme.depth)) != self.painted_for || is_switched
        {
            self.change = Some(Subject::Portrait);
        }
        self.encoder.frame_bytes = cx.frame_bytes;
        let news = self.news.filter(|&(_, at)| self.clock - at < NEWS_TICKS && !self.is_over());
        let news = news.map(|(event, _)| hud::news(event, &self.game, cx));
        if self.game.view() == View::Ground {
            self.draw_ground(area, buf, cx, news.unwrap_or_else(|| hud::keys(keys, area.width, cx)));
        } else {
            let is_ending = self.game.outcome().is_some();
            self.draw_aerial(area, buf, cx, news.filter(|_| is_ending), keys);
        }
    }

    fn draw_ground(&mut self, area: Rect, buf: &mut Buffer, cx: &Context, footer: Line) {
        let [top, middle, bottom] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        if self.has_pictures {
            if let Some(subject) = self.change.take() {
                self.image = picture::image(&self.render(picture::frame_size(middle, &cx.surface)));
                if subject == Subject::Moving {
                    self.picture_rate.note_frame();
                }
            }
            cx.surface.draw(&self.image, middle, buf);
        } else {
            if let Some(subject) = self.change.take() {
                let frame = self.render(middle.as_size());
                self.encoder.paint(&frame, subject, cx.theme.depth);
            }
            self.encoder.show(middle, buf);
        }
        hud::draw_status(&self.game, &self.heading, top, buf, cx);
        draw_lines(bottom, buf, &[footer.centered()]);
    }

    fn draw_aerial(&mut self, area: Rect, buf: &mut Buffer, cx: &Context, news: Option<Line<'static>>, keys: &str) {
        let scale = AerialScale::fitting(Size::new(area.width.saturating_sub(hud::PANEL_WIDTH + 2), area.height));
        let widths = [scale.size().width, hud::PANEL_WIDTH].map(Constraint::Length);
        let [map, panel] = Layout::horizontal(widths).flex(Flex::Center).spacing(2).areas(area);
        let map = map.centered_vertically(Constraint::Length(scale.size().height));
        if self.change.take().is_some() {
            self.encoder.paint(&aerial::map(&self.game, scale), Subject::Map, cx.theme.depth);
        }
        self.encoder.show(map, buf);
        aerial::draw_marks(&self.game, scale, map, buf, cx);
        hud::draw_panel(&self.game, news, keys, panel, buf, cx);
    }

    fn render(&mut self, size: Size) -> Frame {
        let mut frame = Frame::new(size.width, size.height, LinearRgb::ZERO);
        let (mut camera, time, warp) = (Camera::of(&self.game, &frame), seconds(self.clock), self.warp());
        effects::shake(&mut camera, &self.game, time);
        warp.inspect(|&since| effects::stretch(&mut camera, since));
        self.scene.draw(&self.game, &camera, time, &mut frame);
        warp.inspect(|&since| effects::flash(&mut frame, since));
        match (self.game.outcome(), seconds(self.ending_ticks())) {
            (Some(MazeOutcome::Found), since) => effects::glory(&mut frame, since),
            (Some(_), since) => effects::dusk(&mut frame, ramp(since, 0.0, 0.8)),
            (None, _) => {}
        }
        frame
    }

    /// The seconds since a teleporter was taken, while that still shows.
    fn warp(&self) -> Option<f32> {
        self.teleported.map(|at| seconds(self.clock - at)).filter(|&since| since <= effects::WARP)
    }

    fn ending_ticks(&self) -> u32 {
        self.clock - self.game.ticks()
    }
}
