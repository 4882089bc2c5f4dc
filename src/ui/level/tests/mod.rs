mod events;
mod looks;
mod moves;
mod obstacles;
mod play;
mod school;
mod seasons;
mod sounds;
mod watching;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::LevelScreen;
use crate::base::Lang;
use crate::content::{AnyLevel, Content};
use crate::match3::Level;
use crate::ui::Context;
use crate::ui::play_screen::Setup;
use crate::ui::test_app::TestApp;

const SECOND: Duration = Duration::from_secs(1);

/// The cursor starts on the middle `F`, and moving it down makes a line.
const PUZZLE: &str = r#"
name = "Puzzle"
about = { en = "A line to make.", fr = "Une ligne à faire." }
rules = "extended"
moves = 9
seconds = 90
refill = false
board = """
S  P O M #
P  O M S P
O* M F P S
P  F S F O
S  P O M P
"""
contract = { F = 30, O = 20 }
bonuses = { bomb = 1, rocket_h = 2, joker = 1 }
"#;

fn levels(campaign: &str, content: &Content) -> Vec<(String, Arc<Level>)> {
    let level = |file: &crate::content::LevelFile| match &file.level {
        AnyLevel::Match3(level) => (file.stem.to_string(), level.clone()),
        AnyLevel::Maze(_) => panic!("{campaign} is a maze"),
    };
    content.campaign(campaign).unwrap().levels.iter().map(level).collect()
}

/// Loads a level and a script as a mod.
fn load(level: &str, script: &str, cx: &mut Context) -> Arc<Level> {
    cx.content = Rc::new(Content::with_mods(&[("mod.lua", script), ("levels/test/1.toml", level)]));
    assert_eq!(cx.content.problems, []);
    cx.view.definitions = cx.content.rulebook.definitions();
    levels("test", &cx.content).remove(0).1
}

fn setup() -> Setup {
    Setup { heading: "Test 1/1".into(), player: Some("Zoé".into()), lives: Some(3), ..Setup::default() }
}

fn deal(level: &Arc<Level>, setup: Setup, cx: &Context) -> LevelScreen {
    let (session, opening) = crate::session::Session::start(level, 1, &cx.content).unwrap();
    LevelScreen::new(session, Some(opening), setup, cx)
}

/// The level, with its contract on screen.
fn open(lang: Lang, level: &str, script: &str) -> TestApp {
    TestApp::new(lang, |cx| deal(&load(level, script, cx), setup(), cx))
}

fn start(level: &str, script: &str) -> TestApp {
    let mut app = open(Lang::En, level, script);
    app.press("<Enter>");
    app
}

impl TestApp {
    /// Finds words whatever stands between them, short of another word.
    #[track_caller]
    fn says(&mut self, words: &str) -> &mut Self {
        let screen = self.text();
        let plain = screen.replace(['▀', '▄', '█'], " ").split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(plain.contains(words), "no {words:?} in\n{screen}");
        self
    }
}
