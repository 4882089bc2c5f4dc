//! Runs the screens on a real terminal, and gives the terminal back on every way out.

mod display;
mod events;
pub(super) mod pen;
#[cfg(all(test, unix))]
mod tests;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::Context;
use super::app::App;
use super::screen::Screen;
use crate::base::Problem;
use display::Display;
use events::TerminalEvent;

/// Shows `first`, and all that it leads to, until the player leaves.
pub(crate) fn show(cx: Context, first: impl Screen + 'static) -> Result<(), Problem> {
    show_boxed(cx, Box::new(first))
}

pub(crate) fn show_boxed(cx: Context, first: Box<dyn Screen>) -> Result<(), Problem> {
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(Problem::new("this command needs a terminal, for both its input and its output"));
    }
    let failed = |error: io::Error| Problem::new(format!("the terminal failed: {error}"));
    let events = events::listen().map_err(failed)?;
    let mut app = App::new(cx, first, display::size());
    let mut display = Display::default();

    // A panic's message would vanish with the alternate screen, so it is held until the terminal is restored.
    let crash = Arc::new(OnceLock::new());
    let (usual_hook, held) = (panic::take_hook(), Arc::clone(&crash));
    panic::set_hook(Box::new(move |info| drop(held.set(info.to_string()))));
    let played = panic::catch_unwind(AssertUnwindSafe(|| play(&mut app, &mut display, &events)));
    let saved = panic::catch_unwind(AssertUnwindSafe(|| app.save()));
    display.leave();
    panic::set_hook(usual_hook);

    if let Some(notice) = &app.cx.notice {
        display::say(notice);
    }
    match (played, saved) {
        // A terminal that has closed is a way out like another, and there is nobody left to tell.
        (Ok(Err(_)), Ok(())) if !io::stdout().is_terminal() => Ok(()),
        (Ok(result), Ok(())) => result.map_err(failed),
        _ => Err(Problem::new(format!("internal error: {}", crash.get().map_or("", String::as_str)))),
    }
}

fn play(app: &mut App, display: &mut Display, events: &Receiver<TerminalEvent>) -> io::Result<()> {
    /// Events that are already waiting share one frame, but a flood of them must not freeze the picture.
    const MOST_EVENTS_A_FRAME: usize = 64;

    display.enter()?;
    let mut ticked = Instant::now();
    while !app.is_over() {
        display.present(app.draw(), std::mem::take(&mut app.cx.bell))?;
        let patience = app.wake_in().map_or(Duration::MAX, |delay| delay.saturating_sub(ticked.elapsed()));
        let first = events.recv_timeout(patience).ok();
        let now = Instant::now();
        app.tick(now - std::mem::replace(&mut ticked, now));
        for event in first.into_iter().chain(events.try_iter().take(MOST_EVENTS_A_FRAME)) {
            match event {
                TerminalEvent::Input(input) => app.input(input),
                TerminalEvent::Quit => return Ok(()),
                TerminalEvent::Redraw => {
                    display.forget();
                    app.resize(display::size());
                }
                TerminalEvent::Suspend => {
                    app.interrupt();
                    app.save();
                    display.leave();
                    events::stop_until_continued();
                    display.enter()?;
                    app.resize(display::size());
                    ticked = Instant::now();
                }
            }
        }
    }
    Ok(())
}
