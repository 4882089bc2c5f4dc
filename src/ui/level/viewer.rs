//! Watches a game: one that was recorded, or one that a bot is playing.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::advice::Advice;
use super::hand::Hand;
use super::referee::Referee;
use super::table::Table;
use crate::base::{Chance, Problem};
use crate::bot::Bot;
use crate::match3::{Level, Turn};
use crate::progress::Recording;
use crate::ui::Context;
use crate::ui::board::Motion;
use crate::ui::input::{Arrow, Code, Input};
use crate::ui::screen::{Go, Screen};
use crate::ui::stage::Setup;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// How long each turn is pointed out before it is played.
const AIMING: Duration = Duration::from_millis(650);

pub(crate) struct Viewer {
    table: Table,
    hand: Hand,
    recording: Recording,
    /// It adds to the recording whenever that runs out.
    bot: Option<(Bot, Chance)>,
    /// How many turns have been played.
    played: usize,
    phase: Phase,
    /// Its place among the `SPEEDS`.
    speed: usize,
    is_paused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Showing,
    /// For so much longer.
    Aiming(Duration),
    Over,
}

impl Viewer {
    pub(crate) fn replay(recording: Recording, cx: &Context) -> Result<Self, Problem> {
        Self::new(recording, None, t!(cx, "level.replay"), cx)
    }

    pub(super) fn bot(bot: Bot, heading: String, level: &Arc<Level>, seed: u64, cx: &Context) -> Result<Self, Problem> {
        let recording = Referee::new(level, cx)?.open(level, seed, cx)?.recording;
        Self::new(recording, Some((bot, Chance::new(!seed))), heading, cx)
    }

    fn new(recording: Recording, bot: Option<(Bot, Chance)>, heading: String, cx: &Context) -> Result<Self, Problem> {
        let mut referee = Referee::new(&recording.level, cx)?;
        let (game, opening) = recording.replay_opening(referee.rules_mut())?;
        let hand = Hand::over(&game);
        let mut table = Table::new(game, referee, Setup { heading, ..Setup::default() });
        table.show_opening(opening, cx);
        Ok(Self { table, hand, recording, bot, played: 0, phase: Phase::Showing, speed: 2, is_paused: false })
    }

    /// Points out the next turn, or finds that there is none.
    fn aim(&mut self, cx: &Context) -> Result<(), Problem> {
        let Table { game, referee, .. } = &mut self.table;
        if let Some((bot, chance)) = &mut self.bot
            && self.played == self.recording.turns().len()
            && game.outcome().is_none()
            && let Some(spare) = referee.spare(game.level(), cx)
            && let Some(turn) = bot.choose(game, spare, chance)?
        {
            self.recording.push(turn, game);
        }
        match self.recording.turns().nth(self.played) {
            Some(turn) => {
                (self.hand, self.phase) = (Hand::about_to_play(turn, referee.rules()), Phase::Aiming(AIMING));
                self.table.advice = Advice::for_turn(turn, &self.hand, &self.table, cx);
            }
            None => {
                self.recording.replay_turn(self.played, game, referee.rules_mut())?;
                self.phase = Phase::Over;
            }
        }
        Ok(())
    }

    fn play(&mut self, cx: &Context) -> Result<(), Problem> {
        let before = self.table.game.clone();
        let record = self.recording.replay_turn(self.played, &mut self.table.game, self.table.referee.rules_mut())?;
        self.hand = match self.recording.turns().nth(self.played) {
            Some(Turn::Swap(swap)) => Hand::at(swap.to),
            _ => Hand::at(self.hand.cursor),
        };
        self.table.show_turn(before, record.unwrap_or_default(), cx);
        (self.played, self.phase) = (self.played + 1, Phase::Showing);
        Ok(())
    }

    fn step(&mut self, cx: &Context) -> Result<(), Problem> {
        if self.phase == Phase::Showing {
            self.table.motion = None;
            self.aim(cx)?;
        }
        if self.phase == Phase::Over { Ok(()) } else { self.play(cx) }
    }

    fn rewind(&mut self, played: usize, cx: &Context) -> Result<(), Problem> {
        let Table { game, referee, motion, news, .. } = &mut self.table;
        *referee = Referee::new(&self.recording.level, cx)?;
        (*game, _) = self.recording.replay_opening(referee.rules_mut())?;
        (0..played).try_for_each(|turn| self.recording.replay_turn(turn, game, referee.rules_mut()).map(drop))?;
        (self.played, *motion, *news) = (played, None, None);
        self.aim(cx)
    }

    /// Changed scripts can make a recorded turn impossible. The game then stops there, and says why.
    fn stop_at(&mut self, result: Result<(), Problem>, cx: &mut Context) -> Go {
        if let Err(problem) = result {
            self.table.advice = Advice::default();
            self.table.news = Some(Line::styled(t!(cx, "level.cannot_go_on"), cx.theme.bad()));
            (self.phase, cx.notice) = (Phase::Over, Some(problem.to_string()));
        }
        Go::Stay
    }
}

impl Screen for Viewer {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels() {
            return Go::Back;
        }
        let Some(key) = input.key() else { return Go::Stay };
        let mut result = Ok(());
        match (key.typed(), key.arrow(cx.settings.keys)) {
            _ if key.code == Code::Home || key.confirms() && self.phase == Phase::Over => {
                (result, self.is_paused) = (self.rewind(0, cx), false);
            }
            _ if key.confirms() => self.is_paused ^= true,
            (Some('+' | '='), _) | (_, Some(Arrow::Up)) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Some('-'), _) | (_, Some(Arrow::Down)) => self.speed = self.speed.saturating_sub(1),
            (_, Some(Arrow::Right)) => (result, self.is_paused) = (self.step(cx), true),
            (_, Some(Arrow::Left)) => (result, self.is_paused) = (self.rewind(self.played.saturating_sub(1), cx), true),
            _ => {}
        }
        self.stop_at(result, cx)
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        let elapsed = elapsed.mul_f32(SPEEDS[self.speed]);
        self.table.advance(elapsed);
        let result = match &mut self.phase {
            Phase::Showing if self.table.motion.is_none() => self.aim(cx),
            Phase::Aiming(left) if !self.is_paused => {
                *left = left.saturating_sub(elapsed);
                if left.is_zero() { self.play(cx) } else { Ok(()) }
            }
            _ => Ok(()),
        };
        self.stop_at(result, cx)
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        match self.phase {
            Phase::Showing => Some(Motion::FRAME),
            Phase::Aiming(left) if !self.is_paused => Some(left.div_f32(SPEEDS[self.speed]).max(Motion::FRAME)),
            _ => None,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let key = match (self.phase, self.is_paused) {
            (Phase::Over, _) => "level.watching_over",
            (_, true) => "level.watching_paused",
            (_, false) => "level.watching",
        };
        let keys = t!(cx, key, speed = SPEEDS[self.speed], n = self.played);
        self.table.draw(area, buf, cx, Some(&self.hand), &keys);
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.is_paused = true;
    }
}
