//! The process as a shell's job: signals, stopping, and the right to use the terminal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a signal asks for.
#[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
pub(super) enum JobSignal {
    Quit,
    Stop,
    Continue,
    Resize,
}

#[derive(Default)]
pub(super) struct Job {
    /// All is saved and the terminal is given back, so a signal to end may take effect at once.
    is_parked: Arc<AtomicBool>,
}

impl Job {
    pub(super) fn park(&self, is_parked: bool) {
        self.is_parked.store(is_parked, Ordering::SeqCst);
    }
}

#[cfg(unix)]
impl Job {
    /// Reports each signal from a thread of its own.
    pub(super) fn forward_signals(&self, report: impl Fn(JobSignal) + Send + 'static) -> io::Result<()> {
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

        const ENDING: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        for signal in ENDING {
            // While the job is parked there is nothing left to do, so these end it as they would any program.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&self.is_parked))?;
        }
        let mut signals = signal_hook::iterator::Signals::new(ENDING.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]))?;
        let meaning = |signal| match signal {
            SIGTSTP => JobSignal::Stop,
            SIGCONT => JobSignal::Continue,
            SIGWINCH => JobSignal::Resize,
            _ => JobSignal::Quit,
        };
        let forward = move || {
            for signal in signals.forever() {
                report(meaning(signal));
            }
        };
        std::thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
    }

    /// Whether a shell is there to bring a stopped job back. There is none under `xterm -e potager`.
    pub(super) fn has_shell() -> bool {
        rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
    }

    pub(super) fn is_in_background() -> bool {
        rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != rustix::process::getpgrp())
    }

    /// Stops until continued, with any script that started the game: the shell waits for that script.
    pub(super) fn stop_with_parents() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::STOP);
    }

    /// Stops the job as the system does when one in the background touches the terminal.
    pub(super) fn stop_for_the_terminal() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TTOU);
    }

    pub(super) fn stop_alone() {
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
    }
}

#[cfg(windows)]
impl Job {
    /// Windows ends the process as soon as the handler of a closing window returns. Tokio's never does, which leaves
    /// the game five seconds to save.
    pub(super) fn forward_signals(&self, report: impl Fn(JobSignal) + Send + 'static) -> io::Result<()> {
        use std::task::Poll;

        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        let mut close = ctrl_close()?;
        let mut interrupt = ctrl_c()?;
        let mut stop = ctrl_break()?;
        let forward = move || {
            runtime.block_on(std::future::poll_fn(|cx| {
                let events = [close.poll_recv(cx), interrupt.poll_recv(cx), stop.poll_recv(cx)];
                if events.iter().any(Poll::is_ready) { Poll::Ready(()) } else { Poll::Pending }
            }));
            report(JobSignal::Quit);
        };
        std::thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
    }

    pub(super) fn has_shell() -> bool {
        false
    }

    pub(super) fn is_in_background() -> bool {
        false
    }

    pub(super) fn stop_with_parents() {}

    pub(super) fn stop_for_the_terminal() {}

    pub(super) fn stop_alone() {}
}
