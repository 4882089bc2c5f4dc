//! A level of the maze in play.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::controls::Controls;
use super::hud::HURRY_SECONDS;
use super::view::MazeView;
use super::{MazeRulesScreen, TickTimer, result};
use crate::base::Lang;
use crate::campaign::{PausedLevel, PlayedLevel};
use crate::keys::{KeyAction, Scope};
use crate::maze::{Action, MazeEvent, MazeGame, MazeOutcome, Object, TICKS_A_SECOND, View};
use crate::sound::GameSound;
use crate::ui::input::Input;
use crate::ui::play_screen::{Ending, PauseChoice, PlayScreen, Setup};
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{Dialog, Entry};
use crate::ui::{Context, ViewContext};

pub(crate) struct MazeScreen {
    view: MazeView,
    controls: Controls,
    timer: TickTimer,
    /// The contract, or the pause. The clock stands while there is one.
    dialog: Option<Dialog<PauseChoice>>,
    ending: Option<Ending>,
    is_last: bool,
    lang: Lang,
}

impl MazeScreen {
    pub(crate) fn new(game: MazeGame, setup: Setup, cx: &Context) -> Self {
        let dialog = match (game.outcome(), game.ticks()) {
            (Some(_), _) => None,
            (None, 0) => Some(contract(&game, &setup, cx)),
            (None, _) => Some(pause(&game, cx)),
        };
        Self {
            view: MazeView::new(game, setup.heading),
            controls: Controls::default(),
            timer: TickTimer::default(),
            dialog,
            ending: None,
            is_last: setup.is_last,
            lang: cx.view.lang,
        }
    }

    pub(super) fn game(&self) -> &MazeGame {
        self.view.game()
    }

    fn choose(&mut self, choice: PauseChoice, cx: &mut Context) -> Go {
        match choice {
            PauseChoice::Rules => return Go::push(MazeRulesScreen::new(self.game().level().clone())),
            PauseChoice::Settings => return Go::push(SettingsScreen::new(cx)),
            PauseChoice::Play => {
                if self.game().ticks() == 0 {
                    cx.play(GameSound::Start);
                }
                cx.play_music(GameSound::MazeMusic.id());
            }
            PauseChoice::Restart => {
                self.view.tick(Action::GiveUp.into());
                self.finish(Ending::Restart, cx);
            }
            PauseChoice::Quit => self.ending = Some(Ending::Quit),
        }
        self.dialog = None;
        Go::Stay
    }

    fn step(&mut self, cx: &mut Context) {
        let left = self.game().seconds_left();
        let input = self.controls.next_tick(self.view.game());
        for event in self.view.tick(input) {
            match event {
                MazeEvent::WallOpened => cx.play(GameSound::Wall),
                MazeEvent::Teleported => {
                    self.controls.stop_steering();
                    cx.play(GameSound::Teleport);
                }
                MazeEvent::Ended(MazeOutcome::Found) => cx.play(GameSound::Treasure),
                MazeEvent::Ended(_) => cx.play(GameSound::TimeUp),
                MazeEvent::Refused(_) => cx.play(GameSound::Refused),
                MazeEvent::PenClosed => {}
            }
        }
        if self.game().seconds_left() != left && left <= HURRY_SECONDS + 1 {
            cx.play(GameSound::LowTime);
        }
        if self.view.is_over() {
            self.finish(if self.is_won() { Ending::Won } else { Ending::OutOfTime }, cx);
        }
    }

    fn finish(&mut self, ending: Ending, cx: &mut Context) {
        self.ending = Some(ending);
        match self.game().outcome() {
            Some(MazeOutcome::GameOver) => cx.play(GameSound::GameOver),
            Some(MazeOutcome::Found) if self.is_last => cx.play(GameSound::Victory),
            _ => {}
        }
    }

    fn is_won(&self) -> bool {
        self.game().outcome() == Some(MazeOutcome::Found)
    }

    fn is_running(&self) -> bool {
        self.dialog.is_none() && self.ending.is_none()
    }
}

fn contract(game: &MazeGame, setup: &Setup, cx: &Context) -> Dialog<PauseChoice> {
    let level = game.level();
    let count = |object| game.layout().all(object).count();
    let openers = t!(cx, "maze.opener_count", n = level.openers);
    let arrows = t!(cx, "maze.arrow_count", n = count(Object::Arrow));
    let teleporters = t!(cx, "maze.teleporter_count", n = count(Object::Teleporter));
    let receivers = t!(cx, "maze.receiver_count", n = count(Object::Receiver));
    let mut body = vec![
        Line::styled(t!(cx, "maze.goal", n = level.seconds), cx.view.theme.good()),
        format!("{openers} · {arrows}").into(),
        format!("{teleporters} · {receivers}").into(),
    ];
    if !level.about.is_empty() {
        body.push(Line::styled(level.about.get(cx.view.lang).to_owned(), cx.view.theme.dim()));
    }
    let choices =
        [(PauseChoice::Play, "maze.start"), (PauseChoice::Rules, "maze.rules"), (PauseChoice::Quit, "maze.quit")];
    let title = format!("{} · {}", setup.heading, level.name.get(cx.view.lang));
    let body = body.into_iter().map(Line::centered).collect();
    Dialog::new(title, body, choices.map(|(choice, key)| Entry::new(choice, t!(cx, key)))).escape(PauseChoice::Quit)
}

fn pause(game: &MazeGame, cx: &Context) -> Dialog<PauseChoice> {
    let price = game.level().score.retry;
    let restart = match price {
        0 => t!(cx, "maze.restart_free"),
        _ => t!(cx, if game.can_pay(price) { "maze.restart" } else { "maze.give_up" }, n = price),
    };
    let choices = [
        Entry::new(PauseChoice::Play, t!(cx, "maze.resume")),
        Entry::new(PauseChoice::Rules, t!(cx, "maze.rules")),
        Entry::new(PauseChoice::Restart, restart),
        Entry::new(PauseChoice::Settings, t!(cx, "options.title")),
        Entry::new(PauseChoice::Quit, t!(cx, "maze.quit")),
    ];
    Dialog::new(t!(cx, "maze.paused"), Vec::new(), choices).escape(PauseChoice::Play)
}

impl Screen for MazeScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match (input.action(Scope::Maze, &cx.view.keys), &mut self.dialog) {
            (Some(KeyAction::Rules), _) => {
                self.interrupt(cx);
                return self.choose(PauseChoice::Rules, cx);
            }
            (_, Some(dialog)) => return dialog.input(input, cx).map_or(Go::Stay, |choice| self.choose(choice, cx)),
            (Some(KeyAction::Back), None) => self.interrupt(cx),
            (_, None) => self.controls.input(input, self.view.game(), cx),
        }
        Go::Stay
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        if !self.is_running() {
            return Go::Stay;
        }
        for _ in 0..self.timer.ticks_in(elapsed) {
            if self.is_running() {
                self.step(cx);
            }
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let game = self.game();
        let keys = match game.view() {
            _ if !self.is_running() || game.outcome().is_some() => String::new(),
            View::Ground if game.wall_to_open().is_ok() => t!(cx, "maze.keys_at_wall", n = game.level().score.wall),
            View::Ground if self.controls.walks_on() => t!(cx, "maze.keys_walking"),
            View::Ground => t!(cx, "maze.keys"),
            View::Aerial | View::Cheat => t!(cx, "maze.aerial_keys"),
        };
        // A pause stops the clock, so it must not leave the map there to be studied for free.
        if self.dialog.is_none() || game.view() == View::Ground {
            self.view.draw(area, buf, cx, &keys);
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(area, buf, cx);
        }
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        self.is_running().then(|| self.timer.until(if self.controls.is_idle() { self.view.ticks_to_wait() } else { 1 }))
    }

    fn interrupt(&mut self, cx: &mut Context) {
        self.controls = Controls::default();
        if self.is_running() && self.game().outcome().is_none() {
            self.dialog = Some(pause(self.game(), cx));
        }
    }

    /// Settings may have changed the language of the pause.
    fn uncover(&mut self, cx: &mut Context) {
        if self.lang != cx.view.lang {
            self.lang = cx.view.lang;
            self.dialog = Some(pause(self.game(), cx));
        }
    }

    fn holds_keys(&self) -> bool {
        self.is_running() && self.game().outcome().is_none()
    }
}

impl PlayScreen for MazeScreen {
    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn paused(&self) -> PausedLevel {
        PausedLevel::maze(self.game())
    }

    fn checkpoint(&self) -> u64 {
        let game = self.game();
        let periods = u64::from(game.ticks() / (5 * TICKS_A_SECOND));
        // The end of the level is worth saving at once.
        if game.outcome().is_some() { periods + 1 } else { periods }
    }

    fn played(&self) -> PlayedLevel {
        PlayedLevel::maze(self.game())
    }

    fn details(&self) -> Vec<String> {
        result::lines(self.game(), self.lang)
    }
}
