//! Drives screens in tests, with no terminal and no clock.

use std::path::Path;
use std::time::Duration;

use ratatui::layout::{Position, Size};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::input::{Arrow, Button, Code, Input, Key, Mouse};
use super::screen::Screen;
use super::{Context, LaunchOptions};
use crate::base::{Lang, Rng, run_length, stable_hash};
use crate::content::{Content, Home};

pub(super) struct TestApp {
    pub app: App,
    _home: TempDir,
}

impl TestApp {
    /// Opens a screen at 80×24, with an empty home.
    pub(super) fn new<S: Screen + 'static>(lang: Lang, open: impl FnOnce(&mut Context) -> S) -> Self {
        Self::with_content(lang, Content::built_in(), open)
    }

    pub(super) fn with_content<S: Screen + 'static>(
        lang: Lang,
        content: Content,
        open: impl FnOnce(&mut Context) -> S,
    ) -> Self {
        let home = TempDir::new().unwrap();
        let options = LaunchOptions { locale: lang, working_folder: home.path().into(), ..LaunchOptions::default() };
        let mut cx = Context::new(Home::under(home.path()), options, content).unwrap();
        // Tests read the board.
        cx.settings.theme = "letters".into();
        cx.view.theme = cx.themes.for_terminal("letters", cx.view.theme.depth, false);
        let screen = Box::new(open(&mut cx));
        Self { app: App::new(cx, screen, Size::new(80, 24)), _home: home }
    }

    /// Presses keys: characters as they are, and others by name, as in `"2<Down><S-Left><Enter>"`. `<Wait>` takes a second.
    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        let mut rest = keys;
        while let Some(first) = rest.chars().next() {
            let (key, after) = match rest.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
                Some(("Wait", after)) => return self.wait(Duration::from_secs(1)).press(after),
                Some((name, after)) => (named(name), after),
                None => (Code::Char(first).into(), &rest[first.len_utf8()..]),
            };
            self.input(Input::Key(key));
            rest = after;
        }
        self
    }

    /// Clicks where some text first stands.
    pub(super) fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let found = screen.lines().zip(0..).find_map(|(line, y)| Some((line[..line.find(text)?].width() as u16, y)));
        let at = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}")).into();
        self.input(Input::Mouse(Mouse::Down(Button::Left), at)).input(Input::Mouse(Mouse::Up(Button::Left), at))
    }

    pub(super) fn input(&mut self, input: Input) -> &mut Self {
        self.app.draw();
        self.app.tick(Duration::ZERO);
        self.app.input(input);
        self
    }

    /// Lets time pass, waking the screen whenever it asks to be.
    pub(super) fn wait(&mut self, mut time: Duration) -> &mut Self {
        while !time.is_zero() {
            let step = self.app.wake_in().map_or(time, |delay| delay.max(Duration::from_millis(1)).min(time));
            self.app.tick(step);
            time -= step;
        }
        self
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.app.resize(Size::new(width, height));
        self
    }

    /// What the screen shows, without its colours.
    pub(super) fn text(&mut self) -> String {
        let frame = self.app.draw();
        let mut text = String::new();
        for row in frame.content.chunks(frame.area.width.into()) {
            let mut line = String::new();
            let mut x = 0;
            while let Some(cell) = row.get(x) {
                line += cell.symbol();
                x += cell.symbol().width().max(1);
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    /// Gives `count` random keys, clicks, waits and resizes to a screen, which is opened again whenever it closes.
    /// Only the long tests give them all.
    #[track_caller]
    pub(super) fn monkey(count: u32, open: impl Fn() -> Self) {
        const NAMES: &str =
            "Up Down Left Right S-Up S-Right Enter Enter Enter Esc Tab Backspace Delete Home End PageUp PageDown";
        let letters: Vec<char> = "    abcdhjmpqrsuvwz0123456789?+-.*é&ZS🍓\u{301}\u{202e}".chars().collect();
        let names: Vec<&str> = NAMES.split(' ').collect();
        let buttons = [Button::Left, Button::Left, Button::Left, Button::Middle, Button::Right];
        // Each caller has a seed of its own, the same on every run.
        let caller =
            Path::new(std::panic::Location::caller().file()).iter().flat_map(|part| part.as_encoded_bytes().to_vec());
        let mut rng = Rng::new(stable_hash(caller.chain(u64::from(count).to_le_bytes())));
        let mut roll = |bound: usize| rng.below(bound);
        let mut app = open();
        for _ in 0..run_length(count) {
            let button = buttons[roll(5)];
            let at = Position::new(roll(100) as u16, roll(30) as u16);
            let mice = [Mouse::Down(button), Mouse::Up(button), Mouse::Drag(button), Mouse::Move];
            match roll(40) {
                0 => app.resize(roll(170) as u16, roll(60) as u16),
                1 | 2 => app.resize(60 + roll(25) as u16, 20 + roll(6) as u16),
                3 => app.resize(80, 24),
                4..7 => app.wait(Duration::from_millis(roll(700) as u64)),
                7 => app.input(Input::Release(named(names[roll(names.len())]))),
                8 => app.input(Input::Mouse([Mouse::WheelUp, Mouse::WheelDown][roll(2)], at)),
                9..18 => app.input(Input::Mouse(mice[roll(mice.len())], at)),
                18..29 => app.input(Input::Key(Code::Char(letters[roll(letters.len())]).into())),
                _ => app.input(Input::Key(named(names[roll(names.len())]))),
            };
            if app.app.is_over() {
                app = open();
            }
        }
        app.app.save();
    }
}

fn named(name: &str) -> Key {
    let code = match name.rsplit('-').next().unwrap() {
        "Up" => Code::Arrow(Arrow::Up),
        "Down" => Code::Arrow(Arrow::Down),
        "Left" => Code::Arrow(Arrow::Left),
        "Right" => Code::Arrow(Arrow::Right),
        "Enter" => Code::Enter,
        "Esc" => Code::Esc,
        "Tab" => Code::Tab,
        "Backspace" => Code::Backspace,
        "Delete" => Code::Delete,
        "Home" => Code::Home,
        "End" => Code::End,
        "PageUp" => Code::PageUp,
        "PageDown" => Code::PageDown,
        letter => Code::Char(letter.parse().unwrap()),
    };
    Key { code, shift: name.starts_with("S-"), ctrl: name.starts_with("C-") }
}
