//! Watches a game: one that was recorded, or one that a bot is playing.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::preview::Preview;
use super::referee::{Opened, Referee};
use super::selection::Selection;
use super::view::LevelView;
use crate::base::{Problem, Rng};
use crate::bot::Bot;
use crate::match3::{EventLog, Game, Level, Turn};
use crate::progress::Recording;
use crate::ui::Context;
use crate::ui::board::Animation;
use crate::ui::input::Input;
use crate::ui::play_screen::Setup;
use crate::ui::playback::{Playback, Seek};
use crate::ui::screen::{Go, Screen};

/// How long each turn is pointed out before it is played.
const AIMING: Duration = Duration::from_millis(650);

pub(crate) struct LevelViewer {
    view: LevelView,
    selection: Selection,
    recording: Recording,
    /// It adds to the recording whenever that runs out.
    bot: Option<(Bot, Rng)>,
    /// How many turns have been played.
    played: usize,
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
    pub(crate) fn replay(recording: Recording, cx: &Context) -> Result<Self, Problem> {
        let mut referee = Referee::new(&recording.level, cx)?;
        let (game, opening) = referee.amend(|rules| recording.replay_opening(rules))?;
        Ok(Self::new(referee, game, opening, recording, t!(cx, "level.replay"), cx))
    }

    pub(super) fn bot(bot: Bot, heading: String, level: &Arc<Level>, seed: u64, cx: &Context) -> Result<Self, Problem> {
        let mut referee = Referee::new(level, cx)?;
        let Opened { game, opening, recording, .. } = referee.open(level, seed, cx)?;
        Ok(Self { bot: Some((bot, Rng::new(!seed))), ..Self::new(referee, game, opening, recording, heading, cx) })
    }

    fn new(
        referee: Referee,
        game: Game,
        opening: EventLog,
        recording: Recording,
        heading: String,
        cx: &Context,
    ) -> Self {
        let selection = Selection::over(&game);
        let mut view = LevelView::new(game, referee, Setup { heading, ..Setup::default() });
        view.show_opening(opening, cx);
        Self {
            view,
            selection,
            recording,
            bot: None,
            played: 0,
            phase: ViewerPhase::Showing,
            playback: Playback::new(),
        }
    }

    /// Points out the next turn, or finds that there is none.
    fn aim(&mut self, cx: &Context) -> Result<(), Problem> {
        let LevelView { game, referee, .. } = &mut self.view;
        if let Some((bot, rng)) = &mut self.bot
            && self.played == self.recording.turns().len()
            && game.outcome().is_none()
            && let Some(spare) = referee.spare(game.level(), cx)
            && let Some(turn) = bot.choose(game, spare, rng)?
        {
            self.recording.push(turn, game);
        }
        match self.recording.turns().nth(self.played) {
            Some(turn) => {
                (self.selection, self.phase) =
                    (Selection::about_to_play(turn, referee.rules()), ViewerPhase::Aiming(AIMING));
                self.view.preview = Preview::for_turn(turn, &self.selection, &self.view, cx);
            }
            None => {
                referee.amend(|rules| self.recording.replay_turn(self.played, game, rules))?;
                self.phase = ViewerPhase::Over;
            }
        }
        Ok(())
    }

    fn play(&mut self, cx: &Context) -> Result<(), Problem> {
        let LevelView { game, referee, .. } = &mut self.view;
        let before = game.clone();
        let log = referee.amend(|rules| self.recording.replay_turn(self.played, game, rules))?;
        self.selection = match self.recording.turns().nth(self.played) {
            Some(Turn::Swap(swap)) => Selection::at(swap.to),
            _ => Selection::at(self.selection.cursor),
        };
        self.view.show_turn(before, log.unwrap_or_default(), cx);
        (self.played, self.phase) = (self.played + 1, ViewerPhase::Showing);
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
        let LevelView { game, referee, animation, message, .. } = &mut self.view;
        *referee = Referee::new(&self.recording.level, cx)?;
        referee.amend(|rules| {
            (*game, _) = self.recording.replay_opening(rules)?;
            (0..played).try_for_each(|turn| self.recording.replay_turn(turn, game, rules).map(drop))
        })?;
        (self.played, *animation, *message) = (played, None, None);
        self.aim(cx)
    }

    /// Changed scripts can make a recorded turn impossible. The game then stops there, and says why.
    fn stop_at(&mut self, result: Result<(), Problem>, cx: &mut Context) -> Go {
        if let Err(problem) = result {
            self.view.preview = Preview::default();
            self.view.message = Some(Line::styled(t!(cx, "level.cannot_go_on"), cx.theme.bad()));
            (self.phase, cx.notice) = (ViewerPhase::Over, Some(problem.to_string()));
        }
        Go::Stay
    }
}

impl Screen for LevelViewer {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels() {
            return Go::Back;
        }
        let Some(seek) = self.playback.input(input, self.phase == ViewerPhase::Over, cx) else { return Go::Stay };
        self.playback.is_paused = !matches!(seek, Seek::Start);
        let result = match seek {
            Seek::Start => self.rewind(0, cx),
            Seek::Back => self.rewind(self.played.saturating_sub(1), cx),
            Seek::Forward => self.step(cx),
        };
        self.stop_at(result, cx)
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        let elapsed = elapsed.mul_f32(self.playback.speed());
        self.view.advance(elapsed);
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

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        match self.phase {
            ViewerPhase::Showing => Some(Animation::FRAME),
            ViewerPhase::Aiming(left) if !self.playback.is_paused => {
                Some(left.div_f32(self.playback.speed()).max(Animation::FRAME))
            }
            _ => None,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let key = match (self.phase, self.playback.is_paused) {
            (ViewerPhase::Over, _) => "level.watching_over",
            (_, true) => "level.watching_paused",
            (_, false) => "level.watching",
        };
        let keys = t!(cx, key, speed = self.playback.speed(), n = self.played);
        self.view.draw(area, buf, cx, Some(&self.selection), &keys);
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.playback.is_paused = true;
    }
}
