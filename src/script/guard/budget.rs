//! The limits on scripts, and the count of what they have used.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use super::clock::Clock;
use super::deadline::Deadline;

/// Lua's memory, and what one call may queue or print.
pub(super) const MOST_BYTES: usize = 64 << 20;
const CALL_INSTRUCTIONS: u64 = 5_000_000;
const TURN_INSTRUCTIONS: u64 = 100_000_000;
/// The backstop for work that is not counted. Work that is has its own allowance on top, so that a heavy but honest
/// script does not fail only on slow machines.
const TURN_TIME: Duration = Duration::from_secs(2);
const NANOSECONDS_FOR_AN_INSTRUCTION: u64 = 25;

#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Call,
    Turn,
    Time,
    Deadline,
    Memory,
    Held,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let call = CALL_INSTRUCTIONS / 1_000_000;
        let turn = TURN_INSTRUCTIONS / 1_000_000;
        let seconds = TURN_TIME.as_secs();
        let mebibytes = MOST_BYTES >> 20;
        match self {
            Self::Call => write!(f, "stopped after {call} million instructions in one call; does a loop never end?"),
            Self::Turn => write!(f, "stopped after {turn} million instructions in one turn, or in loading"),
            Self::Time => write!(f, "stopped after {seconds} seconds in one turn, or in loading"),
            Self::Deadline => write!(f, "stopped for keeping the player waiting"),
            Self::Memory => write!(f, "stopped at {mebibytes} MiB of memory; does a loop or a recursion never end?"),
            Self::Held => write!(f, "stopped after queuing or printing {mebibytes} MiB in one call"),
        }
    }
}

/// Counts a script's work. Functions written in Rust report theirs to it, since Lua sees each as one instruction.
#[derive(Clone, Default)]
pub(crate) struct Budget(Rc<Used>);

#[derive(Default)]
struct Used {
    in_call: Cell<u64>,
    in_turn: Cell<u64>,
    bytes: Cell<usize>,
    clock: Clock,
    /// When the turn first called a script.
    started: Cell<Option<Duration>>,
    /// A broken limit stays broken until the call ends, or a script could catch the error and go on.
    broken: Cell<Option<Limit>>,
    depth: Cell<u32>,
}

impl Budget {
    /// Counts work worth that many Lua instructions.
    #[inline]
    pub(crate) fn charge(&self, instructions: u64) -> mlua::Result<()> {
        let add = |count: &Cell<u64>| {
            count.set(count.get().saturating_add(instructions));
            count.get()
        };
        if add(&self.0.in_call) > CALL_INSTRUCTIONS {
            // Work that is refused is never done, so the turn does not pay for it.
            Err(self.trip(Limit::Call))
        } else if add(&self.0.in_turn) > TURN_INSTRUCTIONS {
            Err(self.trip(Limit::Turn))
        } else {
            self.check()
        }
    }

    /// Counts bytes that this call makes the game keep outside Lua.
    #[inline]
    pub(crate) fn hold(&self, bytes: usize) -> mlua::Result<()> {
        self.0.bytes.set(self.0.bytes.get().saturating_add(bytes));
        if self.0.bytes.get() > MOST_BYTES { Err(self.trip(Limit::Held)) } else { self.check() }
    }

    pub(crate) fn instructions_in_turn(&self) -> u64 {
        self.0.in_turn.get()
    }

    pub(super) fn instructions_left(&self) -> u64 {
        CALL_INSTRUCTIONS.saturating_sub(self.0.in_call.get())
    }

    /// Counts the instructions since the last tick, and looks at the clock.
    pub(super) fn tick(&self, instructions: u32) -> mlua::Result<()> {
        if self.0.depth.get() == 0 {
            // Between two calls only the game's own Lua runs.
            return Ok(());
        }
        match self.time_limit() {
            Some(limit) => Err(self.trip(limit)),
            None => self.charge(instructions.into()),
        }
    }

    /// How long the turn has taken, in steps of some milliseconds.
    pub(crate) fn spent(&self) -> Duration {
        let now = self.0.clock.now();
        let started = self.0.started.get().unwrap_or(now);
        self.0.started.set(Some(started));
        now.saturating_sub(started)
    }

    pub(crate) fn is_past_deadline(&self) -> bool {
        let spent = self.spent();
        self.0.started.get().is_some_and(|started| Deadline::stops(started, started + spent))
    }

    /// Whether the turn as a whole has taken too much, which need not be the fault of the last script to run.
    pub(crate) fn is_turn_over_limit(&self) -> bool {
        self.0.in_turn.get() > TURN_INSTRUCTIONS || self.time_limit().is_some()
    }

    fn time_limit(&self) -> Option<Limit> {
        let allowed = TURN_TIME + Duration::from_nanos(self.0.in_turn.get() * NANOSECONDS_FOR_AN_INSTRUCTION);
        let spent = self.spent();
        let started = self.0.started.get()?;
        if spent > allowed {
            Some(Limit::Time)
        } else {
            Deadline::stops(started, started + spent).then_some(Limit::Deadline)
        }
    }

    #[inline]
    pub(super) fn check(&self) -> mlua::Result<()> {
        match self.0.broken.get() {
            Some(limit) => Err(self.trip(limit)),
            None => Ok(()),
        }
    }

    #[cold]
    pub(super) fn trip(&self, limit: Limit) -> mlua::Error {
        let first = self.0.broken.get().unwrap_or(limit);
        self.0.broken.set(Some(first));
        mlua::Error::runtime(first)
    }

    #[inline]
    pub(super) fn begin(&self) {
        self.0.in_turn.set(0);
        self.0.started.set(None);
    }

    #[inline]
    pub(super) fn enter(&self) {
        self.0.depth.set(self.0.depth.get() + 1);
        if self.0.started.get().is_none() {
            self.0.started.set(Some(self.0.clock.now()));
        }
    }

    #[inline]
    pub(super) fn leave(&self) {
        self.0.depth.set(self.0.depth.get() - 1);
        if self.0.depth.get() == 0 {
            self.0.in_call.set(0);
            self.0.bytes.set(0);
            self.0.broken.set(None);
        }
    }
}
