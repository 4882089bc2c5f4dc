//! Watches a game: one that was recorded, or one that a bot is playing.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::advice::Advice;
use super::hand::Hand;
use super::referee::{Opened, Referee};
use super::table::Table;
use crate::base::{Chance, Problem};
use crate::bot::Bot;
use crate::match3::{Game, Level, Record, Turn};
use crate::progress::Recording;
use crate::ui::Context;
use crate::ui::board::Motion;
use crate::ui::input::Input;
use crate::ui::playback::{Playback, Seek};
use crate::ui::screen::{Go, Screen};
use crate::ui::stage::Setup;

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
    playback: Playback,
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
        let mut referee = Referee::new(&recording.level, cx)?;
        let (game, opening) = referee.amend(|rules| recording.replay_opening(rules))?;
        Ok(Self::new(referee, game, opening, recording, t!(cx, "level.replay"), cx))
    }

    pub(super) fn bot(bot: Bot, heading: String, level: &Arc<Level>, seed: u64, cx: &Context) -> Result<Self, Problem> {
        let mut referee = Referee::new(level, cx)?;
        let Opened { game, opening, recording, .. } = referee.open(level, seed, cx)?;
        Ok(Self { bot: Some((bot, Chance::new(!seed))), ..Self::new(referee, game, opening, recording, heading, cx) })
    }

    fn new(referee: Referee, game: Game, opening: Record, recording: Recording, heading: String, cx: &Context) -> Self {
        let hand = Hand::over(&game);
        let mut table = Table::new(game, referee, Setup { heading, ..Setup::default() });
        table.show_opening(opening, cx);
        Self { table, hand, recording, bot: None, played: 0, phase: Phase::Showing, playback: Playback::new() }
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
                referee.amend(|rules| self.recording.replay_turn(self.played, game, rules))?;
                self.phase = Phase::Over;
            }
        }
        Ok(())
    }

    fn play(&mut self, cx: &Context) -> Result<(), Problem> {
        let Table { game, referee, .. } = &mut self.table;
        let before = game.clone();
        let record = referee.amend(|rules| self.recording.replay_turn(self.played, game, rules))?;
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
        referee.amend(|rules| {
            (*game, _) = self.recording.replay_opening(rules)?;
            (0..played).try_for_each(|turn| self.recording.replay_turn(turn, game, rules).map(drop))
        })?;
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
        let Some(seek) = self.playback.input(input, self.phase == Phase::Over, cx) else { return Go::Stay };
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
        self.table.advance(elapsed);
        let result = match &mut self.phase {
            Phase::Showing if self.table.motion.is_none() => self.aim(cx),
            Phase::Aiming(left) if !self.playback.is_paused => {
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
            Phase::Aiming(left) if !self.playback.is_paused => {
                Some(left.div_f32(self.playback.speed()).max(Motion::FRAME))
            }
            _ => None,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let key = match (self.phase, self.playback.is_paused) {
            (Phase::Over, _) => "level.watching_over",
            (_, true) => "level.watching_paused",
            (_, false) => "level.watching",
        };
        let keys = t!(cx, key, speed = self.playback.speed(), n = self.played);
        self.table.draw(area, buf, cx, Some(&self.hand), &keys);
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.playback.is_paused = true;
    }
}
