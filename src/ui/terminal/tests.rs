//! No input makes the real program panic, so this test starts its own binary again, to show a screen that does.

#[allow(dead_code, reason = "the tests of the real binary use the rest")]
#[path = "../../../tests/it/support/pty.rs"]
mod pty;

use std::process::Command;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::content::{Content, Home};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::{Context, LaunchOptions, ViewContext};

struct Fragile;

impl Screen for Fragile {
    fn input(&mut self, _: Input, _: &mut Context) -> Go {
        panic!("dropped it");
    }

    fn draw(&mut self, _: Rect, buf: &mut Buffer, _: &ViewContext) {
        buf.set_string(0, 0, "Fragile", Style::new());
    }

    fn save(&mut self, cx: &mut Context) {
        cx.settings.music = false;
        cx.save_settings();
    }
}

#[test]
fn a_panic_saves_and_restores_the_terminal_before_it_is_told() {
    if let Some(home) = std::env::var_os("FRAGILE_HOME") {
        let cx = Context::new(Home::under(home.as_ref()), LaunchOptions::default(), Content::built_in()).unwrap();
        return println!("{}", super::show(cx, Fragile).unwrap_err());
    }
    let home = tempfile::TempDir::new().unwrap();
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--nocapture", "a_panic_saves_and_restores"]).env("FRAGILE_HOME", home.path()).env("TERM", "xterm");
    let mut pty = pty::Pty::start(&again, 120, 24);
    assert_eq!(pty.wait_for("Fragile").send("x").wait_for_exit(), 0);
    assert!(pty.is_restored() && pty.text().contains("dropped it"), "{}", pty.text());
    assert!(home.path().join("settings.toml").exists());
}
