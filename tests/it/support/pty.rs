//! Plays a program on a pseudo-terminal, and reads its screen as a person would.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use unicode_width::UnicodeWidthStr;

pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const RIGHT: &str = "\x1b[C";
pub(crate) const LEFT: &str = "\x1b[D";
pub(crate) const ENTER: &str = "\r";
/// In the kitty protocol's form: a bare escape byte would merge with the key after it.
pub(crate) const ESC: &str = "\x1b[27u";

/// What the game sends to hear that a frame has arrived, and the reply.
const RECEIPT_QUESTION: &[u8] = b"\x1b[5n";
pub(crate) const RECEIPT: &str = "\x1b[0n";

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Pty {
    child: Box<dyn Child + Send + Sync>,
    /// `None` once the terminal is closed.
    line: Option<Line>,
    parser: vt100::Parser,
    received: Vec<u8>,
    /// How much of what was received has been put on the screen.
    parsed: usize,
}

struct Line {
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
    master: Box<dyn MasterPty + Send>,
    output: Receiver<Vec<u8>>,
}

impl Pty {
    /// A terminal that gives receipts, and says nothing of itself: the settings may choose any pictures.
    pub(crate) fn start(command: &Command, cols: u16, rows: u16) -> Self {
        Self::over_link(command, cols, rows, f64::INFINITY)
    }

    /// A terminal that takes only that many bytes a second.
    pub(crate) fn over_link(command: &Command, cols: u16, rows: u16, speed: f64) -> Self {
        Self::open(command, cols, rows, speed, RECEIPT)
    }

    /// A terminal that replies to nothing, unless the test does.
    pub(crate) fn silent(command: &Command) -> Self {
        Self::open(command, 80, 24, f64::INFINITY, "")
    }

    fn open(command: &Command, cols: u16, rows: u16, speed: f64, receipt: &'static str) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap_or_default());
        }
        if let Some(folder) = command.get_current_dir() {
            builder.cwd(folder);
        }
        let pair = portable_pty::native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(builder).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        let keyboard = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let replies = Arc::downgrade(&keyboard);
        thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            let mut unread = Vec::new();
            while let Ok(count @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..count].to_vec()).is_ok()
            {
                thread::sleep(Duration::from_secs_f64(count as f64 / speed));
                unread.extend(&chunk[..count]);
                if let Some(keyboard) = replies.upgrade() {
                    let _ = keyboard.lock().unwrap().write_all(receipt.repeat(receipts_asked(&unread)).as_bytes());
                }
                // A question may be cut in two.
                unread.drain(..unread.len().saturating_sub(RECEIPT_QUESTION.len() - 1));
            }
        });
        let line = Some(Line { keyboard, master: pair.master, output });
        let [rows, cols] = screen_size(cols, rows);
        Self { child, line, parser: vt100::Parser::new(rows, cols, 0), received: Vec::new(), parsed: 0 }
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.line.as_ref().unwrap().keyboard.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for some text, and clicks on it.
    pub(crate) fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.wait_for(text).text();
        let (x, y) =
            screen.lines().zip(1..).find_map(|(line, y)| Some((line[..line.find(text)?].width() + 1, y))).unwrap();
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.line.as_ref().unwrap().master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let [rows, cols] = screen_size(cols, rows);
        self.parser.screen_mut().set_size(rows, cols);
        self
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.text().contains(text))
    }

    /// Reads whole frames until the condition holds. It is also tried every few milliseconds, so it may look at files.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what:?}; the screen is:\n{}", self.text());
            self.read(Duration::from_millis(5));
        }
        self
    }

    /// Takes in the next output, if any comes in time.
    pub(crate) fn read(&mut self, timeout: Duration) -> bool {
        let next = self.line.as_ref().map(|line| line.output.recv_timeout(timeout));
        let chunk = match next {
            Some(Ok(chunk)) => chunk,
            Some(Err(RecvTimeoutError::Timeout)) => return false,
            // No more can come. Whoever is waiting for something else must not take the processor from it.
            Some(Err(RecvTimeoutError::Disconnected)) | None => {
                thread::sleep(Duration::from_millis(1));
                return false;
            }
        };
        self.received.extend(chunk);
        let whole = whole_frames(&self.received[self.parsed..]);
        self.parser.process(whole);
        self.parsed += whole.len();
        true
    }

    /// Waits for the program to end, and returns its exit status.
    #[track_caller]
    pub(crate) fn wait_for_exit(&mut self) -> u32 {
        self.wait_until("the program to end", |pty| pty.child.try_wait().unwrap().is_some());
        while self.read(PATIENCE) {}
        self.child.wait().unwrap().exit_code()
    }

    /// Closes the terminal under the program, as closing its window does.
    pub(crate) fn close(&mut self) -> &mut Self {
        let Line { keyboard, master, output } = self.line.take().unwrap();
        // The reading thread holds the terminal open until output wakes it, and a new size makes the program draw.
        drop(output);
        let size = master.get_size().unwrap();
        master.resize(PtySize { cols: size.cols + 1, ..size }).unwrap();
        drop(keyboard);
        self
    }

    /// Sends the program a signal, such as `TERM`.
    pub(crate) fn signal(&mut self, name: &str) -> &mut Self {
        assert!(send_signal(name, self.pid()));
        self
    }

    /// Ends the program as a power cut would, with no chance to tidy up.
    pub(crate) fn kill(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            send_signal("KILL", self.pid());
            let _ = self.child.wait();
        }
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Every byte read so far.
    pub(crate) fn received(&self) -> &[u8] {
        &self.received
    }

    /// Whether the terminal is as a shell expects it.
    pub(crate) fn is_restored(&self) -> bool {
        let screen = self.screen();
        let sent = String::from_utf8_lossy(&self.received);
        let pushes = sent.split("\x1b[>").skip(1).filter(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()));
        let has_kitty_keys = pushes.count() > sent.matches("\x1b[<1u").count();
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || has_mouse
            || has_kitty_keys
            || screen.bracketed_paste()
            || self.is_raw())
    }

    pub(crate) fn is_raw(&self) -> bool {
        #[cfg(unix)]
        if let Some(modes) = self.line.as_ref().and_then(|line| line.master.get_termios()) {
            return !modes.local_flags.iter_names().any(|(name, _)| name == "ICANON");
        }
        false
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn receipts_asked(output: &[u8]) -> usize {
    output.windows(RECEIPT_QUESTION.len()).filter(|&window| window == RECEIPT_QUESTION).count()
}

/// The output up to any frame that has begun and not ended, even if it is cut within the mark that begins it.
fn whole_frames(output: &[u8]) -> &[u8] {
    const BEGIN: &[u8] = b"\x1b[?2026h";
    const END: &[u8] = b"\x1b[?2026l";

    let last = |mark: &[u8]| output.windows(mark.len()).rposition(|window| window == mark);
    if let Some(begin) = last(BEGIN)
        && last(END).is_none_or(|end| end < begin)
    {
        return &output[..begin];
    }
    (1..BEGIN.len()).find_map(|length| output.strip_suffix(&BEGIN[..length])).unwrap_or(output)
}

fn send_signal(name: &str, pid: u32) -> bool {
    Command::new("sh").arg("-c").arg(format!("kill -{name} {pid}")).status().is_ok_and(|status| status.success())
}

/// A terminal that reports no size still has one.
fn screen_size(cols: u16, rows: u16) -> [NonZeroU16; 2] {
    let rows = if rows == 0 { 24 } else { rows };
    let cols = if cols == 0 { 80 } else { cols };
    [rows, cols].map(|size| NonZeroU16::new(size).unwrap())
}
