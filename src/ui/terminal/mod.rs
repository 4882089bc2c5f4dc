//! Runs the screens on a real terminal, and gives the terminal back on every way out.

mod bandwidth;
mod display;
mod events;
mod job;
mod modes;
pub(super) mod pen;
mod pictures;
mod probe;
#[cfg(unix)]
mod stderr;
#[cfg(all(test, unix))]
mod tests;
mod windows_keys;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::Context;
use super::app::App;
use super::screen::Screen;
use crate::base::Problem;
use display::Display;
use events::{EventQueue, TerminalEvent};
use job::Job;
use modes::Modes;

/// Shows `first`, and all that it leads to, until the player leaves.
pub(crate) fn show(cx: Context, first: impl Screen + 'static) -> Result<(), Problem> {
    show_boxed(cx, Box::new(first))
}

pub(crate) fn show_boxed(cx: Context, first: Box<dyn Screen>) -> Result<(), Problem> {
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(Problem::new("this command needs a terminal, for both its input and its output"));
    }
    if std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return Err(Problem::new("TERM is `dumb`: this command needs a terminal that can move its cursor"));
    }
    let failed = |error: io::Error| Problem::new(format!("the terminal failed: {error}"));
    let mut terminal = Terminal::listen().map_err(failed)?;
    let mut app = App::new(cx, first, display::size());

    // A panic's message would vanish with the alternate screen, so it is held until the terminal is restored.
    let crash = Arc::new(OnceLock::new());
    let usual_hook = panic::take_hook();
    let held = Arc::clone(&crash);
    panic::set_hook(Box::new(move |info| drop(held.set(info.to_string()))));
    #[cfg(unix)]
    let muted = stderr::MutedStderr::begin();
    let played = panic::catch_unwind(AssertUnwindSafe(|| terminal.play(&mut app)));
    let saved = panic::catch_unwind(AssertUnwindSafe(|| app.save()));
    terminal.leave();
    panic::set_hook(usual_hook);
    drop(std::mem::take(&mut app.cx.speaker));
    #[cfg(unix)]
    drop(muted);

    if let Some(notice) = &app.cx.notice {
        modes::say(notice);
    }
    match (played, saved) {
        // A terminal that has closed is no error: the player has left, and nobody would read the message.
        (Ok(Err(_)), Ok(())) if !io::stdout().is_terminal() => Ok(()),
        (Ok(result), Ok(())) => result.map_err(failed),
        _ => Err(Problem::new(format!("internal error: {}", crash.get().map_or("", String::as_str)))),
    }
}

struct Terminal {
    job: Job,
    events: EventQueue,
    modes: Modes,
    display: Display,
}

impl Terminal {
    fn listen() -> io::Result<Self> {
        let job = Job::default();
        Ok(Self { events: EventQueue::listen(&job)?, job, modes: Modes::default(), display: Display::default() })
    }

    fn play(&mut self, app: &mut App) -> io::Result<()> {
        /// Events that are already waiting share one frame, but a flood of them must not freeze the picture.
        const MOST_EVENTS_A_FRAME: usize = 64;

        app.cx.view.surface.font = probe::font();
        app.cx.offer_pictures(probe::by_name());
        self.enter()?;
        let mut ticked = Instant::now();
        while !app.is_over() && !self.events.is_quitting() {
            self.modes.report_releases(app.holds_keys());
            let mut frame = app.draw();
            app.cx.options.charset.fit(&mut frame);
            self.display.present(frame, &app.cx.view.surface)?;
            app.cx.view.frame_bytes = self.display.bandwidth.frame_bytes();
            if let Some(text) = app.cx.clipboard.take() {
                display::copy(&text)?;
            }
            self.events.ask_about_pictures();

            let patience = app.wake_in().map_or(Duration::MAX, |delay| delay.saturating_sub(ticked.elapsed()));
            let mut next = self.events.next(patience);
            let elapsed = ticked.elapsed();
            ticked = Instant::now();
            // Time spent stopped is not the player's.
            if !matches!(next, Some(TerminalEvent::Continue | TerminalEvent::Quit)) {
                app.tick(elapsed);
            }
            for count in 1.. {
                match next {
                    None | Some(TerminalEvent::Quit) => break,
                    Some(TerminalEvent::Input(input)) => app.input(input),
                    Some(TerminalEvent::Pictures(offered)) => {
                        app.cx.offer_pictures(offered);
                        // A terminal that did not understand the question may have printed it.
                        self.redraw(app);
                    }
                    Some(TerminalEvent::Redraw) => self.redraw(app),
                    Some(TerminalEvent::Suspend) if !Job::has_shell() => app.interrupt(),
                    Some(TerminalEvent::Suspend) => ticked = self.suspend(app, Job::stop_with_parents)?,
                    Some(TerminalEvent::Stop) => ticked = self.suspend(app, Job::stop_alone)?,
                    Some(TerminalEvent::Continue) if Job::is_in_background() => ticked = self.suspend(app, || ())?,
                    Some(TerminalEvent::Continue) => {
                        self.modes.renew()?;
                        app.interrupt();
                        self.redraw(app);
                    }
                }
                next = if count < MOST_EVENTS_A_FRAME { self.events.next(Duration::ZERO) } else { None };
            }
        }
        Ok(())
    }

    /// Takes the terminal. In the background, this stops the process until it is brought to the front.
    fn enter(&mut self) -> io::Result<()> {
        self.job.park(true);
        while self.stays_in_the_background() {
            Job::stop_for_the_terminal();
        }
        let entered = if self.events.is_quitting() { Ok(()) } else { self.modes.enter() };
        self.job.park(false);
        entered
    }

    /// Gives the terminal back, with none of the game's pictures left in its memory.
    fn leave(&mut self) {
        // The terminal may be gone.
        let _ = self.display.delete_pictures();
        self.modes.leave();
    }

    /// Waits a moment, in case the process is brought to the front or told to end.
    ///
    /// `kill %1` sends a stopped job SIGTERM, and then wakes it in the background. The handler may run on any thread,
    /// so stopping again at once could freeze it half way, and the signal would be lost.
    fn stays_in_the_background(&self) -> bool {
        const TIME_FOR_SIGNALS: Duration = Duration::from_secs(1);

        let woken = Instant::now();
        while Job::is_in_background() && !self.events.is_quitting() {
            if woken.elapsed() >= TIME_FOR_SIGNALS {
                return true;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        false
    }

    /// Saves, gives the terminal back and stops. Returns the moment at which play goes on.
    fn suspend(&mut self, app: &mut App, stop: fn()) -> io::Result<Instant> {
        app.interrupt();
        app.save();
        self.leave();
        self.job.park(true);
        stop();
        self.enter()?;
        self.redraw(app);
        Ok(Instant::now())
    }

    fn redraw(&mut self, app: &mut App) {
        self.display.forget();
        app.cx.view.surface.font = probe::font();
        app.resize(display::size());
    }
}
