//! A match-3 level in play.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::advice::Advice;
use super::dialogs::{self, Choice};
use super::hand::{Answer, Hand, Holding, Wish};
use super::referee::{Opened, Referee};
use super::table::Table;
use super::words;
use crate::base::{Lang, Problem};
use crate::match3::{Game, Level, Outcome, Refusal, Snapshot, Turn, TurnError};
use crate::progress::{Recorded, Recording, Speed};
use crate::ui::Context;
use crate::ui::board::Motion;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::stage::{Ending, Report, Setup, Stage};
use crate::ui::widgets::Dialog;

const LINGER: Duration = Duration::from_millis(800);

pub(crate) struct LevelScreen {
    table: Table,
    hand: Hand,
    recording: Recording,
    /// The first is in sight. Clock and motion stand still while there is one.
    dialogs: VecDeque<Dialog<Choice>>,
    /// How much longer the last board stays in sight, once the level is decided.
    linger: Duration,
    ending: Option<Ending>,
    lang: Lang,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    game: Snapshot,
    recording: Recording,
}

impl LevelScreen {
    pub(crate) fn new(level: &Arc<Level>, setup: Setup, cx: &Context) -> Result<Self, Problem> {
        let mut referee = Referee::new(level, cx)?;
        let Opened { game, opening, recording, faults } = referee.open(level, setup.seed, cx)?;
        let mut table = Table::new(game, referee, setup);
        table.show_opening(opening, cx);
        let failures = faults.iter().map(|fault| dialogs::failure(fault, &table, cx));
        let dialogs = failures.chain([dialogs::contract(&table, cx)]).collect();
        Ok(Self::of(table, recording, dialogs, cx))
    }

    pub(crate) fn resume(snapshot: &Value, setup: Setup, cx: &Context) -> Result<Self, Problem> {
        let Saved { game, recording } =
            Saved::deserialize(snapshot).map_err(|error| Problem::new(error.to_string()))?;
        let mut referee = Referee::new(&game.level, cx)?;
        referee.amend(|rules| recording.outages().for_each(|outage| rules.switch_off(outage)));
        let table = Table::new(Game::restore(&game, referee.rules())?, referee, setup);
        let dialog = match (table.game.outcome(), recording.turns().len()) {
            (Some(_), _) => None,
            (None, 0) => Some(dialogs::contract(&table, cx)),
            (None, _) => Some(dialogs::pause(&table, cx)),
        };
        Ok(Self::of(table, recording, dialog.into_iter().collect(), cx))
    }

    fn of(table: Table, recording: Recording, dialogs: VecDeque<Dialog<Choice>>, cx: &Context) -> Self {
        let linger = if cx.settings.speed == Speed::Off { Duration::ZERO } else { LINGER };
        Self { hand: Hand::over(&table.game), table, recording, dialogs, linger, ending: None, lang: cx.lang }
    }

    fn choose(&mut self, choice: Choice) -> Go {
        match choice {
            Choice::Rules => return self.open_rules(),
            Choice::Play => {}
            Choice::Restart => self.ending = Some(Ending::Restart),
            Choice::Quit => self.ending = Some(Ending::Quit),
        }
        self.dialogs.pop_front();
        Go::Stay
    }

    fn open_rules(&self) -> Go {
        Go::push(RulesScreen::of_level(self.table.game.level().clone()))
    }

    fn steer(&mut self, input: Input, cx: &Context) -> Go {
        let before = self.hand;
        let wish = self.hand.input(input, &mut self.table, cx);
        if (self.hand.cursor, self.hand.holding) != (before.cursor, before.holding) {
            self.table.news = None;
            // A hint stays in sight while the cursor only moves.
            if [before.holding, self.hand.holding] != [Holding::Nothing; 2] {
                self.table.advice = Advice::for_hand(&self.hand, &self.table, cx);
            }
        }
        match wish {
            Some(Wish::Play(turn)) => self.play(turn, cx),
            Some(Wish::Refused(refusal)) => self.refuse(refusal, cx),
            Some(Wish::Hint) => {
                let (advice, from) = Advice::hint(&self.table, cx);
                (self.table.advice, self.hand) = (advice, Hand::at(from.unwrap_or(self.hand.cursor)));
            }
            Some(Wish::Rules) => return self.open_rules(),
            Some(Wish::Pause) => self.dialogs.push_back(dialogs::pause(&self.table, cx)),
            None => {}
        }
        Go::Stay
    }

    fn play(&mut self, turn: Turn, cx: &Context) {
        let table = &mut self.table;
        let before = table.game.clone();
        match table.referee.play(&mut table.game, &turn, &mut self.recording, cx) {
            Ok(record) => {
                self.hand = Hand::at(if let Turn::Swap(swap) = turn { swap.to } else { self.hand.cursor });
                table.show_turn(before, record, cx);
            }
            Err(TurnError::Refused(refusal)) => {
                if let (Refusal::NoMatch | Refusal::Identical, Turn::Swap(swap)) = (refusal, turn) {
                    let (board, standing) = (before.board().clone(), before.standing().clone());
                    table.motion = Some(Motion::rebound(board, standing, swap, cx.settings.speed));
                }
                self.refuse(refusal, cx);
            }
            Err(TurnError::Failed(fault)) => {
                (self.hand, table.advice) = (Hand::at(self.hand.cursor), Advice::default());
                self.dialogs.push_back(dialogs::failure(&fault, table, cx));
            }
        }
    }

    fn refuse(&mut self, refusal: Refusal, cx: &Context) {
        self.table.advice.words = None;
        self.table.news = Some(Line::styled(words::refusal(refusal, cx), cx.theme.warning()));
    }

    /// Ends the level if it is decided, and all has been shown.
    fn conclude(&mut self) {
        if self.dialogs.is_empty() && self.table.motion.is_none() && self.linger.is_zero() && self.ending.is_none() {
            self.ending = self.table.game.outcome().map(|outcome| match outcome {
                Outcome::Won => Ending::Won,
                Outcome::OutOfTime => Ending::OutOfTime,
                Outcome::OutOfMoves | Outcome::Stuck => Ending::OutOfMoves,
            });
        }
    }

    fn keys(&self) -> Option<&'static str> {
        Some(match self.hand.holding {
            _ if !self.dialogs.is_empty() || self.table.game.outcome().is_some() => return None,
            _ if self.table.motion.as_ref().is_some_and(Motion::is_eventful) => "level.keys_in_motion",
            Holding::Nothing => "level.keys",
            Holding::Item => "level.keys_with_item",
            Holding::Bonus(_, Answer::Kind(_)) => "level.keys_with_kind",
            Holding::Bonus(_, Answer::Confirming) => "level.keys_to_confirm",
            Holding::Bonus(..) => "level.keys_to_aim",
        })
    }
}

impl Screen for LevelScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(dialog) = self.dialogs.front_mut() {
            let choice = if input.asks_for_rules() { Some(Choice::Rules) } else { dialog.input(input, cx) };
            return choice.map_or(Go::Stay, |choice| self.choose(choice));
        }
        let is_press = input.key().is_some() || input.click().is_some() || input.cancels();
        // Two items sliding are no reason to lose a key: a quick player is already making the next move.
        let skipped = self.table.motion.take_if(|_| is_press).is_some_and(|motion| motion.is_eventful());
        let go = match self.table.game.outcome() {
            None if !skipped && self.table.motion.is_none() => self.steer(input, cx),
            // The clock runs out in mid-gesture, and those keys must not answer the next question.
            None | Some(Outcome::OutOfTime) => Go::Stay,
            Some(_) => {
                self.linger *= u32::from(!is_press);
                Go::Stay
            }
        };
        self.table.advance(Duration::ZERO);
        self.conclude();
        go
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) -> Go {
        match self.table.game.outcome() {
            _ if !self.dialogs.is_empty() => {}
            _ if self.table.motion.is_some() => self.table.advance(elapsed),
            Some(outcome) => {
                self.linger = self.linger.saturating_sub(elapsed);
                self.table.cheer =
                    if outcome == Outcome::Won { 1.0 - self.linger.div_duration_f32(LINGER) } else { 0.0 };
            }
            None => self.recording.spend(&mut self.table.game, elapsed),
        }
        self.conclude();
        Go::Stay
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        let until_next_second = |left: Duration| Duration::from_millis((left.as_millis() as u64 + 999) % 1000 + 1);
        match self.table.game.outcome() {
            _ if !self.dialogs.is_empty() => None,
            _ if self.table.motion.is_some() => Some(Motion::FRAME),
            Some(_) => self.ending.is_none().then_some(Motion::FRAME),
            None => self.table.game.standing().time_left.map(until_next_second),
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let keys = self.keys().map(|key| t!(cx, key)).unwrap_or_default();
        let hand = Some(&self.hand).filter(|_| self.dialogs.is_empty() && self.ending.is_none());
        self.table.draw(area, buf, cx, hand, &keys);
        self.dialogs.front_mut().into_iter().for_each(|dialog| dialog.draw(area, buf, cx));
    }

    fn interrupt(&mut self, cx: &mut Context) {
        if self.dialogs.is_empty() && self.table.game.outcome().is_none() {
            self.dialogs.push_back(dialogs::pause(&self.table, cx));
        }
    }
}

impl Stage for LevelScreen {
    /// Definitions that had failed are switched on again.
    fn reload(&mut self, cx: &Context) -> Result<(), Problem> {
        let referee = Referee::new(self.table.game.level(), cx)?;
        let game = Game::restore(&self.table.game.snapshot(self.table.rules()), referee.rules())?;
        self.table = Table::new(game, referee, self.table.setup.clone());
        self.hand = Hand::at(self.hand.cursor);
        Ok(())
    }

    fn show_lives(&mut self, lives: Option<u32>) {
        self.table.setup.lives = lives;
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn snapshot(&self) -> Value {
        let saved = Saved { game: self.table.game.snapshot(self.table.rules()), recording: self.recording.clone() };
        serde_json::to_value(saved).unwrap_or_default()
    }

    fn report(&self) -> Report {
        let game = &self.table.game;
        let is_won = game.outcome() == Some(Outcome::Won);
        Report {
            score: game.standing().score,
            stars: if is_won { game.level().stars_for(game.standing().moves_made) } else { 0 },
            carried: None,
            details: words::details(game, self.table.rules(), self.lang),
            recording: Recorded::Match3(self.recording.clone()),
        }
    }
}
