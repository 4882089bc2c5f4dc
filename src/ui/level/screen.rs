//! A match-3 level in play.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::dialogs::{self, Choice};
use super::preview::Preview;
use super::referee::{Opened, Referee};
use super::selection::{BonusStep, Holding, Request, Selection};
use super::view::LevelView;
use super::words;
use crate::base::{Lang, Problem};
use crate::match3::{Game, Level, Outcome, Refusal, Snapshot, Turn, TurnError};
use crate::progress::{AnyRecording, Recording, Speed};
use crate::ui::Context;
use crate::ui::board::Animation;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::play_screen::{AttemptReport, Ending, PlayScreen, Setup};
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::Dialog;

const LINGER: Duration = Duration::from_millis(800);

pub(crate) struct LevelScreen {
    view: LevelView,
    selection: Selection,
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
        let Opened { game, opening, recording, failures } = referee.open(level, setup.seed, cx)?;
        let mut view = LevelView::new(game, referee, setup);
        view.show_opening(opening, cx);
        let failures = failures.iter().map(|failure| dialogs::failure(failure, &view, cx));
        let dialogs = failures.chain([dialogs::contract(&view, cx)]).collect();
        Ok(Self::of(view, recording, dialogs, cx))
    }

    pub(crate) fn resume(snapshot: &Value, setup: Setup, cx: &Context) -> Result<Self, Problem> {
        let Saved { game, recording } =
            Saved::deserialize(snapshot).map_err(|error| Problem::new(error.to_string()))?;
        let mut referee = Referee::new(&game.level, cx)?;
        referee.amend(|rules| recording.disabled_rules().for_each(|disabled| rules.switch_off(disabled)));
        let view = LevelView::new(Game::restore(&game, referee.rules())?, referee, setup);
        let dialog = match (view.game.outcome(), recording.turns().len()) {
            (Some(_), _) => None,
            (None, 0) => Some(dialogs::contract(&view, cx)),
            (None, _) => Some(dialogs::pause(&view, cx)),
        };
        Ok(Self::of(view, recording, dialog.into_iter().collect(), cx))
    }

    fn of(view: LevelView, recording: Recording, dialogs: VecDeque<Dialog<Choice>>, cx: &Context) -> Self {
        let linger = if cx.settings.speed == Speed::Off { Duration::ZERO } else { LINGER };
        Self { selection: Selection::over(&view.game), view, recording, dialogs, linger, ending: None, lang: cx.lang }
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
        Go::push(RulesScreen::of_level(self.view.game.level().clone()))
    }

    fn steer(&mut self, input: Input, cx: &Context) -> Go {
        let before = self.selection;
        let request = self.selection.input(input, &mut self.view, cx);
        if (self.selection.cursor, self.selection.holding) != (before.cursor, before.holding) {
            self.view.message = None;
            // A hint stays in sight while the cursor only moves.
            if [before.holding, self.selection.holding] != [Holding::Nothing; 2] {
                self.view.preview = Preview::for_selection(&self.selection, &self.view, cx);
            }
        }
        match request {
            Some(Request::Play(turn)) => self.play(turn, cx),
            Some(Request::Refused(refusal)) => self.refuse(refusal, cx),
            Some(Request::Hint) => {
                let (preview, from) = Preview::hint(&self.view, cx);
                (self.view.preview, self.selection) = (preview, Selection::at(from.unwrap_or(self.selection.cursor)));
            }
            Some(Request::Rules) => return self.open_rules(),
            Some(Request::Pause) => self.dialogs.push_back(dialogs::pause(&self.view, cx)),
            None => {}
        }
        Go::Stay
    }

    fn play(&mut self, turn: Turn, cx: &Context) {
        let view = &mut self.view;
        let before = view.game.clone();
        match view.referee.play(&mut view.game, &turn, &mut self.recording, cx) {
            Ok(log) => {
                self.selection =
                    Selection::at(if let Turn::Swap(swap) = turn { swap.to } else { self.selection.cursor });
                view.show_turn(before, log, cx);
            }
            Err(TurnError::Refused(refusal)) => {
                if let (Refusal::NoMatch | Refusal::Identical, Turn::Swap(swap)) = (refusal, turn) {
                    let (board, status) = (before.board().clone(), before.status().clone());
                    view.animation = Some(Animation::rebound(board, status, swap, cx.settings.speed));
                }
                self.refuse(refusal, cx);
            }
            Err(TurnError::Failed(failure)) => {
                (self.selection, view.preview) = (Selection::at(self.selection.cursor), Preview::default());
                self.dialogs.push_back(dialogs::failure(&failure, view, cx));
            }
        }
    }

    fn refuse(&mut self, refusal: Refusal, cx: &Context) {
        self.view.preview.words = None;
        self.view.message = Some(Line::styled(words::refusal(refusal, cx), cx.theme.warning()));
    }

    /// Ends the level if it is decided, and all has been shown.
    fn conclude(&mut self) {
        if self.dialogs.is_empty() && self.view.animation.is_none() && self.linger.is_zero() && self.ending.is_none() {
            self.ending = self.view.game.outcome().map(|outcome| match outcome {
                Outcome::Won => Ending::Won,
                Outcome::OutOfTime => Ending::OutOfTime,
                Outcome::OutOfMoves | Outcome::Stuck => Ending::OutOfMoves,
            });
        }
    }

    fn keys(&self) -> Option<&'static str> {
        Some(match self.selection.holding {
            _ if !self.dialogs.is_empty() || self.view.game.outcome().is_some() => return None,
            _ if self.view.animation.as_ref().is_some_and(Animation::is_eventful) => "level.keys_in_motion",
            Holding::Nothing => "level.keys",
            Holding::Item => "level.keys_with_item",
            Holding::Bonus(_, BonusStep::Kind(_)) => "level.keys_with_kind",
            Holding::Bonus(_, BonusStep::Confirming) => "level.keys_to_confirm",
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
        let skipped = self.view.animation.take_if(|_| is_press).is_some_and(|animation| animation.is_eventful());
        let go = match self.view.game.outcome() {
            None if !skipped && self.view.animation.is_none() => self.steer(input, cx),
            // The clock runs out in mid-gesture, and those keys must not answer the next question.
            None | Some(Outcome::OutOfTime) => Go::Stay,
            Some(_) => {
                self.linger *= u32::from(!is_press);
                Go::Stay
            }
        };
        self.view.advance(Duration::ZERO);
        self.conclude();
        go
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) -> Go {
        match self.view.game.outcome() {
            _ if !self.dialogs.is_empty() => {}
            _ if self.view.animation.is_some() => self.view.advance(elapsed),
            Some(outcome) => {
                self.linger = self.linger.saturating_sub(elapsed);
                self.view.cheer =
                    if outcome == Outcome::Won { 1.0 - self.linger.div_duration_f32(LINGER) } else { 0.0 };
            }
            None => self.recording.spend(&mut self.view.game, elapsed),
        }
        self.conclude();
        Go::Stay
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        let until_next_second = |left: Duration| Duration::from_millis((left.as_millis() as u64 + 999) % 1000 + 1);
        match self.view.game.outcome() {
            _ if !self.dialogs.is_empty() => None,
            _ if self.view.animation.is_some() => Some(Animation::FRAME),
            Some(_) => self.ending.is_none().then_some(Animation::FRAME),
            None => self.view.game.status().time_left.map(until_next_second),
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let keys = self.keys().map(|key| t!(cx, key)).unwrap_or_default();
        let selection = Some(&self.selection).filter(|_| self.dialogs.is_empty() && self.ending.is_none());
        self.view.draw(area, buf, cx, selection, &keys);
        self.dialogs.front_mut().into_iter().for_each(|dialog| dialog.draw(area, buf, cx));
    }

    fn interrupt(&mut self, cx: &mut Context) {
        if self.dialogs.is_empty() && self.view.game.outcome().is_none() {
            self.dialogs.push_back(dialogs::pause(&self.view, cx));
        }
    }
}

impl PlayScreen for LevelScreen {
    /// Definitions that had failed are switched on again.
    fn reload(&mut self, cx: &Context) -> Result<(), Problem> {
        let referee = Referee::new(self.view.game.level(), cx)?;
        let game = Game::restore(&self.view.game.snapshot(self.view.rules()), referee.rules())?;
        self.view = LevelView::new(game, referee, self.view.setup.clone());
        self.selection = Selection::at(self.selection.cursor);
        Ok(())
    }

    fn show_lives(&mut self, lives: Option<u32>) {
        self.view.setup.lives = lives;
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn snapshot(&self) -> Value {
        let saved = Saved { game: self.view.game.snapshot(self.view.rules()), recording: self.recording.clone() };
        serde_json::to_value(saved).unwrap_or_default()
    }

    fn report(&self) -> AttemptReport {
        let game = &self.view.game;
        let is_won = game.outcome() == Some(Outcome::Won);
        AttemptReport {
            score: game.status().score,
            stars: if is_won { game.level().stars_for(game.status().moves_made) } else { 0 },
            carried: None,
            details: words::details(game, self.view.rules(), self.lang),
            recording: AnyRecording::Match3(self.recording.clone()),
        }
    }
}
