//! The maze's rules, with a level's own numbers and the objects as they look in it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::Line;

use super::hud::OBJECTS;
use super::picture;
use super::scene::{portrait, rgb};
use crate::maze::{MazeLevel, Object, Scoring};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{ScrollText, draw_lines, key_hints, page};
use crate::ui::{Context, ViewContext};

pub(crate) struct MazeRulesScreen {
    level: MazeLevel,
    text: ScrollText,
}

impl MazeRulesScreen {
    pub(crate) fn new(level: MazeLevel) -> Self {
        Self { level, text: ScrollText::default() }
    }

    fn lines(&self, cx: &ViewContext) -> Vec<Line<'static>> {
        let Scoring { start, treasure, retry, wall, aerial } = self.level.score;
        let title = |key| [Line::default(), Line::styled(t!(cx, key), cx.theme.accent())];
        let mut lines = vec![t!(cx, "maze.guide_goal", n = self.level.seconds).into()];
        lines.extend(title("maze.guide_objects"));
        lines.extend(OBJECTS.map(|(_, name, about)| key_hints(cx, &format!("[{}] {}", t!(cx, name), t!(cx, about)))));
        lines.push(key_hints(cx, &t!(cx, "maze.guide_walls")));
        lines.extend(title("maze.guide_score"));
        let prices = [
            ("maze.guide_start", start),
            ("maze.guide_treasure", treasure),
            ("maze.guide_wall", wall),
            ("maze.guide_aerial", aerial),
            ("maze.guide_retry", retry),
        ];
        let prices = prices.into_iter().filter(|&(_, points)| points > 0);
        lines.extend(prices.map(|(key, points)| key_hints(cx, &t!(cx, key, n = points))));
        lines.extend(title("maze.guide_controls"));
        let controls = ["maze.guide_walk", "maze.guide_turn", "maze.guide_open", "maze.guide_fly", "maze.guide_cheat"];
        lines.extend(controls.map(|key| key_hints(cx, &t!(cx, key))));
        lines
    }

    fn draw_object(&self, object: Object, name: String, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        /// The moment of their motions at which all four show their best side.
        const POSE: f32 = 3.0;
        let [place, caption] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let patch = cx.surface.patch(place);
        let size = Size::new(patch.width as u16, patch.height as u16);
        let mut frame = picture::frame_for(size, cx.surface.grain(), true, rgb(self.level.look.fog));
        portrait(object, POSE, 1.0, &mut frame);
        if cx.theme.is_monochrome() {
            picture::draw_in_characters(&frame, place, buf);
        } else {
            cx.surface.draw(&picture::from_the_ground(&frame, cx.theme.depth).into(), place, buf);
        }
        draw_lines(caption, buf, &[Line::from(name).centered()]);
    }
}

impl Screen for MazeRulesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) || input.asks_for_rules(&cx.view.keys) {
            return Go::Back;
        }
        self.text.input(input, cx);
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &t!(cx, "maze.guide_title"), &t!(cx, "maze.guide_keys"));
        let heights = [Constraint::Length((inside.height / 2).min(11)), Constraint::Fill(1)];
        let [gallery, text] = Layout::vertical(heights).spacing(1).areas(inside);
        let places: [Rect; 4] =
            Layout::horizontal([Constraint::Max(20); 4]).flex(Flex::Center).spacing(1).areas(gallery);
        for ((object, name, _), place) in OBJECTS.into_iter().zip(places) {
            self.draw_object(object, t!(cx, name), place, buf, cx);
        }
        self.text.draw(text, buf, cx, &self.lines(cx));
    }
}
