//! Runs the screens on a real terminal, and gives the terminal back on every way out.

mod display;
mod events;
mod identity;
mod job;
mod link;
mod modes;
pub(super) mod pen;
mod pictures;
mod probe;
mod replies;
#[cfg(unix)]
mod stderr;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod unix_input;
#[cfg(any(windows, test))]
mod windows_input;
#[cfg(any(windows, test))]
mod windows_keys;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::Context;
use super::app::App;
use super::context::variable;
use super::screen::Screen;
use crate::base::Problem;
use display::Display;
use events::{EventQueue, TerminalEvent};
use job::Job;
use modes::Modes;
use probe::Probe;
use replies::Reply;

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
    let mut terminal = Terminal::listen(Probe::new(cx.options.terminal.depth, variable)).map_err(failed)?;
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
    probe: Probe,
    /// When the screens were last told that time had passed.
    ticked: Instant,
    /// Something has happened since the last frame.
    is_stale: bool,
}

impl Terminal {
    fn listen(probe: Probe) -> io::Result<Self> {
        let job = Job::default();
        let events = EventQueue::listen(&job)?;
        let modes = Modes::default();
        Ok(Self { job, events, modes, display: Display::default(), probe, ticked: Instant::now(), is_stale: true })
    }

    fn play(&mut self, app: &mut App) -> io::Result<()> {
        /// Events that are already waiting share one frame, but a flood of them must not freeze the picture.
        const MOST_EVENTS_A_FRAME: usize = 64;
        /// A terminal that has said nothing by then is sent whatever pictures the settings ask for.
        const TIME_TO_REPLY: Duration = Duration::from_secs(1);

        self.enter()?;
        self.redraw(app);
        let asked = Instant::now();
        self.ticked = asked;
        while !app.is_over() && !self.events.is_quitting() {
            self.modes.report_releases(app.holds_keys());
            let mut patience = self.draw_when_the_link_allows(app)?;
            if self.probe.is_waiting() {
                patience = patience.min(TIME_TO_REPLY.saturating_sub(asked.elapsed()));
            }
            let wake_in = app.wake_in().unwrap_or(Duration::MAX);
            let mut next = self.events.next(patience.min(wake_in.saturating_sub(self.ticked.elapsed())));
            let mut has_ticked = false;
            for count in 1.. {
                let is_for_the_screens = match &next {
                    // Time spent stopped is not the player's.
                    Some(TerminalEvent::Continue | TerminalEvent::Quit) => {
                        self.ticked = Instant::now();
                        false
                    }
                    // A receipt must not bring a frame of its own, which would bring another receipt.
                    None | Some(TerminalEvent::Reply(..)) => self.ticked.elapsed() >= wake_in,
                    Some(_) => true,
                };
                if is_for_the_screens && !has_ticked {
                    has_ticked = true;
                    self.tick(app);
                }
                match next {
                    None | Some(TerminalEvent::Quit) => break,
                    Some(event) => self.handle(event, app)?,
                }
                next = if count < MOST_EVENTS_A_FRAME { self.events.next(Duration::ZERO) } else { None };
            }
            if self.probe.is_waiting() && asked.elapsed() >= TIME_TO_REPLY {
                self.probe.is_silent = true;
                self.take_capabilities(app);
            }
        }
        Ok(())
    }

    fn tick(&mut self, app: &mut App) {
        let elapsed = self.ticked.elapsed();
        self.ticked = Instant::now();
        app.tick(elapsed);
        self.is_stale = true;
    }

    /// On a slow link, frames are dropped while the game goes on. Returns how soon to try again.
    fn draw_when_the_link_allows(&mut self, app: &mut App) -> io::Result<Duration> {
        if !self.is_stale {
            return Ok(Duration::MAX);
        }
        let wait = self.display.link.wait(Instant::now());
        if !wait.is_zero() {
            return Ok(wait);
        }
        self.is_stale = false;
        app.cx.view.surface.link_speed = self.display.link.speed();
        app.cx.view.surface.is_link_narrow = self.probe.is_link_narrow;
        let mut frame = app.draw();
        app.cx.options.charset.fit(&mut frame);
        self.events.expect_reply(true);
        self.display.present(frame, &app.cx.view.surface)?;
        self.events.expect_reply(self.display.link.is_receipt_due());
        if let Some(text) = app.cx.clipboard.take() {
            display::copy(&text)?;
        }
        Ok(Duration::MAX)
    }

    fn handle(&mut self, event: TerminalEvent, app: &mut App) -> io::Result<()> {
        match event {
            TerminalEvent::Input(input) => app.input(input),
            TerminalEvent::Reply(reply, at) => self.hear(reply, at, app),
            TerminalEvent::BlocksOutsideTmux(blocks) => {
                self.probe.blocks_outside = blocks;
                self.take_capabilities(app);
            }
            TerminalEvent::Redraw => self.redraw(app),
            TerminalEvent::Suspend if !Job::has_shell() => app.interrupt(),
            TerminalEvent::Suspend => self.suspend(app, Job::stop_with_parents)?,
            TerminalEvent::Stop => self.suspend(app, Job::stop_alone)?,
            TerminalEvent::Continue if Job::is_in_background() => self.suspend(app, || ())?,
            TerminalEvent::Continue => {
                self.modes.renew()?;
                app.interrupt();
                self.redraw(app);
            }
            TerminalEvent::Closed | TerminalEvent::Quit => {}
        }
        Ok(())
    }

    fn hear(&mut self, reply: Reply, at: Instant, app: &mut App) {
        if reply == Reply::Receipt {
            self.display.link.take_receipt(at);
            self.events.expect_reply(self.display.link.is_receipt_due());
        }
        let is_last = matches!(reply, Reply::Attributes(_)) || (reply == Reply::Receipt && self.probe.is_waiting());
        self.probe.hear(reply);
        if self.probe.is_link_narrow != self.display.link.is_narrow() {
            self.probe.is_link_narrow = self.display.link.is_narrow();
            self.take_capabilities(app);
        }
        if is_last {
            self.take_capabilities(app);
            if self.probe.passes_blocks_through_tmux() {
                self.events.ask_tmux();
            }
        }
    }

    fn take_capabilities(&mut self, app: &mut App) {
        let capabilities = self.probe.capabilities();
        if capabilities == app.cx.options.terminal {
            return;
        }
        if capabilities.font != app.cx.options.terminal.font && app.cx.view.surface.has_pictures() {
            self.display.forget();
        }
        app.cx.set_capabilities(capabilities);
        self.is_stale = true;
    }

    /// The shell would take them for typing.
    fn wait_for_replies(&mut self) {
        while self.modes.is_entered() && !Job::is_in_background() && io::stdout().is_terminal() {
            let patience = self.display.link.patience(Instant::now());
            if patience.is_zero() {
                break;
            }
            match self.events.next_in_turn(patience) {
                Some(TerminalEvent::Reply(Reply::Receipt, at)) => self.display.link.take_receipt(at),
                Some(TerminalEvent::Closed) => break,
                _ => {}
            }
        }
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
        self.wait_for_replies();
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

    /// Saves, gives the terminal back and stops.
    fn suspend(&mut self, app: &mut App, stop: fn()) -> io::Result<()> {
        app.interrupt();
        app.save();
        self.leave();
        self.job.park(true);
        stop();
        self.enter()?;
        self.redraw(app);
        self.ticked = Instant::now();
        Ok(())
    }

    /// The font may have changed too, or tmux be shown on another terminal, so the questions are asked again.
    fn redraw(&mut self, app: &mut App) {
        self.display.ask(self.probe.questions());
        self.take_capabilities(app);
        app.resize(display::size());
        self.is_stale = true;
    }
}
