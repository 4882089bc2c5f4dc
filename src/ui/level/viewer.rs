//! Watches a game: one that was recorded, or one that a bot is playing.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::preview::Preview;
use super::selection::Selection;
use super::view::LevelView;
use crate::base::{Problem, Rng};
use crate::bot::Bot;
use crate::content::Landscape;
use crate::match3::Level;
use crate::session::{Recording, Replayer, Session};
use crate::ui::board::Animation;
use crate::ui::input::Input;
use crate::ui::play_screen::Setup;
use crate::ui::playback::{Playback, Seek};
use crate::ui::screen::{Go, Screen};
use crate::ui::{Context, ViewContext};

/// How long each turn is pointed out before it is played.
const AIMING: Duration = Duration::from_millis(650);

pub(crate) struct LevelViewer {
    view: LevelView,
    selection: Selection,
    replayer: Replayer,
    /// It adds to the recording whenever that runs out.
    bot: Option<(Bot, Rng)>,
    phase: ViewerPhase,
    playback: Playback,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ViewerPhase {
    Showing,
    /// For so much longer.
    Aiming(Duration),
    Over,
}

impl LevelViewer {
    pub(crate) fn replay(recording: Recording, landscape: Landscape, cx: &Context) -> Result<Self, Problem> {
        Self::new(recording, None, Setup { heading: t!(cx, "level.replay"), landscape, ..Setup::default() }, cx)
    }

    pub(super) fn bot(bot: Bot, setup: Setup, level: &Arc<Level>, seed: u64, cx: &Context) -> Result<Self, Problem> {
        let (session, _) = Session::start(level, seed, &cx.content)?;
        Self::new(session.recording().clone(), Some((bot, Rng::new(!seed))), setup, cx)
    }

    fn new(recording: Recording, bot: Option<(Bot, Rng)>, setup: Setup, cx: &Context) -> Result<Self, Problem> {
        let (replayer, opening) = Replayer::new(recording, &cx.content)?;
        let mut view = LevelView::new(setup);
        view.show_opening(replayer.session(), opening, cx);
        let selection = Selection::over(replayer.session().game());
        Ok(Self { view, selection, replayer, bot, phase: ViewerPhase::Showing, playback: Playback::new() })
    }

    /// Points out the next turn, or finds that there is none.
    fn aim(&mut self, cx: &Context) -> Result<(), Problem> {
        if let Some((bot, rng)) = &mut self.bot {
            self.replayer.extend(*bot, rng)?;
        }
        let Some(turn) = self.replayer.next_turn() else {
            self.phase = ViewerPhase::Over;
            return self.replayer.step().map(drop);
        };
        let session = self.replayer.session();
        self.selection = Selection::about_to_play(turn, session.rules());
        self.phase = ViewerPhase::Aiming(AIMING);
        self.view.preview = Preview::for_turn(turn, &self.selection, session, cx);
        Ok(())
    }

    fn play(&mut self, cx: &Context) -> Result<(), Problem> {
        let before = self.replayer.session().game().clone();
        if let Some(turn) = self.replayer.next_turn() {
            self.selection = self.selection.after(turn);
        }
        let log = self.replayer.step()?.unwrap_or_default();
        self.view.show_turn(&before, log, self.replayer.session().rules(), cx);
        self.phase = ViewerPhase::Showing;
        Ok(())
    }

    fn step(&mut self, cx: &Context) -> Result<(), Problem> {
        if self.phase == ViewerPhase::Showing {
            self.view.animation = None;
            self.aim(cx)?;
        }
        if self.phase == ViewerPhase::Over { Ok(()) } else { self.play(cx) }
    }

    fn rewind(&mut self, played: usize, cx: &Context) -> Result<(), Problem> {
        self.replayer.rewind(played)?;
        self.view.animation = None;
        self.view.message = None;
        self.view.waves.clear();
        self.aim(cx)
    }

    /// Scripts that had to be guessed can make a recorded turn impossible. The game then stops there, and says why.
    fn stop_at(&mut self, result: Result<(), Problem>, cx: &mut Context) -> Go {
        if let Err(problem) = result {
            self.view.preview = Preview::default();
            self.view.message = Some(Line::styled(t!(cx, "level.cannot_go_on"), cx.view.theme.bad()));
            self.phase = ViewerPhase::Over;
            cx.notice = Some(problem.to_string());
        }
        Go::Stay
    }
}

impl Screen for LevelViewer {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let Some(seek) = self.playback.input(input, self.phase == ViewerPhase::Over, cx) else { return Go::Stay };
        self.playback.is_paused = !matches!(seek, Seek::Start);
        let result = match seek {
            Seek::Start => self.rewind(0, cx),
            Seek::Back => self.rewind(self.replayer.played().saturating_sub(1), cx),
            Seek::Forward => self.step(cx),
        };
        self.stop_at(result, cx)
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        let elapsed = elapsed.mul_f32(self.playback.speed());
        self.view.advance(elapsed);
        self.view.play_sounds(self.replayer.session(), cx);
        let result = match &mut self.phase {
            ViewerPhase::Showing if self.view.animation.is_none() => self.aim(cx),
            ViewerPhase::Aiming(left) if !self.playback.is_paused => {
                *left = left.saturating_sub(elapsed);
                if left.is_zero() { self.play(cx) } else { Ok(()) }
            }
            _ => Ok(()),
        };
        self.stop_at(result, cx)
    }

    fn wake_in(&self, cx: &Context) -> Option<Duration> {
        match self.phase {
            ViewerPhase::Showing => Some(Animation::frame(&cx.view)),
            ViewerPhase::Aiming(left) if !self.playback.is_paused => {
                Some(left.div_f32(self.playback.speed()).max(Animation::frame(&cx.view)))
            }
            _ => None,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let key = match (self.phase, self.playback.is_paused) {
            (ViewerPhase::Over, _) => "level.watching_over",
            (_, true) => "level.watching_paused",
            (_, false) => "level.watching",
        };
        let keys = t!(cx, key, speed = self.playback.speed(), n = self.replayer.played());
        self.view.draw(self.replayer.session(), area, buf, cx, Some(&self.selection));
        LevelView::draw_keys(&keys, area, buf, cx);
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.playback.is_paused = true;
    }
}
