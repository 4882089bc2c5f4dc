//! Keys, clicks, replies and signals, gathered into one queue.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::identity::blocks_outside_tmux;
use super::job::{Job, JobSignal};
use super::replies::{Received, Reply};
#[cfg(unix)]
use super::unix_input::read;
#[cfg(windows)]
use super::windows_input::read;
use crate::ui::input::{Arrow, Button, Code, Input, Key, Mouse};
use crate::ui::pixels::Blocks;

/// More than any text field takes.
const LONGEST_PASTE: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum TerminalEvent {
    Input(Input),
    /// The terminal has changed size, or may no longer show what was sent.
    Redraw,
    /// Ctrl-Z.
    Suspend,
    /// A signal to stop, which is for this process alone.
    Stop,
    /// The process runs again, after a stop that it may not have seen coming.
    Continue,
    /// With the moment at which it came.
    Reply(Reply, Instant),
    BlocksOutsideTmux(Blocks),
    /// No more input can come.
    Closed,
    Quit,
}

pub(super) struct EventQueue {
    events: Receiver<TerminalEvent>,
    sender: EventSender,
    is_reply_due: Arc<AtomicBool>,
    asking_tmux: Option<JoinHandle<()>>,
}

impl EventQueue {
    pub(super) fn listen(job: &Job) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let sender = EventSender { sender, is_quitting: Arc::default() };
        let signals = sender.clone();
        let closing = sender.clone();
        let input = sender.clone();
        job.forward_signals(move |signal| {
            signals.send(match signal {
                JobSignal::Quit => TerminalEvent::Quit,
                JobSignal::Stop => TerminalEvent::Stop,
                JobSignal::Continue => TerminalEvent::Continue,
                JobSignal::Resize => TerminalEvent::Redraw,
            });
        })?;
        thread::Builder::new().name("closing".into()).spawn(move || watch_for_closing(&closing))?;
        let is_reply_due = Arc::default();
        let is_due = Arc::clone(&is_reply_due);
        thread::Builder::new().name("input".into()).spawn(move || read_input(&input, &is_due))?;
        Ok(Self { events, sender, is_reply_due, asking_tmux: None })
    }

    pub(super) fn expect_reply(&self, is_due: bool) {
        self.is_reply_due.store(is_due, Ordering::SeqCst);
    }

    /// Its answer comes as an event, if at all.
    pub(super) fn ask_tmux(&mut self) {
        if self.asking_tmux.as_ref().is_some_and(|asking| !asking.is_finished()) {
            return;
        }
        let sender = self.sender.clone();
        let ask = move || {
            if let Some(blocks) = blocks_outside_tmux() {
                sender.send(TerminalEvent::BlocksOutsideTmux(blocks));
            }
        };
        self.asking_tmux = thread::Builder::new().name("tmux".into()).spawn(ask).ok();
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.sender.is_quitting.load(Ordering::SeqCst)
    }

    /// The next event, if one comes in time. Quitting goes before any that are waiting.
    pub(super) fn next(&self, patience: Duration) -> Option<TerminalEvent> {
        if self.is_quitting() { Some(TerminalEvent::Quit) } else { self.next_in_turn(patience) }
    }

    pub(super) fn next_in_turn(&self, patience: Duration) -> Option<TerminalEvent> {
        self.events.recv_timeout(patience).ok()
    }
}

#[derive(Clone)]
struct EventSender {
    sender: Sender<TerminalEvent>,
    is_quitting: Arc<AtomicBool>,
}

impl EventSender {
    fn send(&self, event: TerminalEvent) {
        if event == TerminalEvent::Quit {
            self.is_quitting.store(true, Ordering::SeqCst);
            crate::script::set_interrupted(true);
        }
        // Nobody listens once the program is on its way out.
        let _ = self.sender.send(event);
    }
}

fn read_input(sender: &EventSender, is_reply_due: &AtomicBool) {
    read(is_reply_due, |received| match received {
        Received::Reply(reply) => sender.send(TerminalEvent::Reply(reply, Instant::now())),
        Received::Event(event::Event::Paste(text)) => {
            for input in pasted(&text) {
                sender.send(TerminalEvent::Input(input));
            }
        }
        Received::Event(raw) => {
            if let Some(event) = translate(&raw) {
                sender.send(event);
            }
        }
    });
    sender.send(TerminalEvent::Quit);
    sender.send(TerminalEvent::Closed);
}

/// SIGHUP goes to the shell first, and a shell that ignores it never passes it on.
fn watch_for_closing(sender: &EventSender) {
    while io::stdout().is_terminal() {
        thread::sleep(Duration::from_secs(2));
    }
    sender.send(TerminalEvent::Quit);
}

/// A paste as one line of text.
fn pasted(text: &str) -> impl Iterator<Item = Input> {
    let letters = text.trim().chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    letters.filter(|letter| !letter.is_control()).take(LONGEST_PASTE).map(Input::Paste)
}

fn translate(raw: &event::Event) -> Option<TerminalEvent> {
    match raw {
        event::Event::Key(key) => translate_key(key),
        event::Event::Mouse(mouse) => Some(TerminalEvent::Input(Input::Mouse(
            translate_mouse(mouse.kind)?,
            Position::new(mouse.column, mouse.row),
        ))),
        event::Event::FocusLost => Some(TerminalEvent::Input(Input::FocusLost)),
        event::Event::Resize(..) => Some(TerminalEvent::Redraw),
        _ => None,
    }
}

fn translate_key(raw: &KeyEvent) -> Option<TerminalEvent> {
    let code = match raw.code {
        KeyCode::Char(typed) => Code::Char(typed),
        KeyCode::Up => Code::Arrow(Arrow::Up),
        KeyCode::Down => Code::Arrow(Arrow::Down),
        KeyCode::Left => Code::Arrow(Arrow::Left),
        KeyCode::Right => Code::Arrow(Arrow::Right),
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Esc,
        KeyCode::Tab | KeyCode::BackTab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::F(number) => Code::Function(number),
        _ => return None,
    };
    let shift = raw.modifiers.contains(KeyModifiers::SHIFT) && !matches!(code, Code::Char(_));
    // Windows reports AltGr as Ctrl+Alt.
    let ctrl = raw.modifiers.contains(KeyModifiers::CONTROL) && !raw.modifiers.contains(KeyModifiers::ALT);
    let key = Key::new(code, shift, ctrl);
    Some(match key.code {
        // The key that comes up is the one that went down, whatever has been pressed since.
        _ if raw.kind == KeyEventKind::Release => TerminalEvent::Input(Input::Release(code.into())),
        Code::Char('c' | 'C') if ctrl => TerminalEvent::Quit,
        Code::Char('z' | 'Z') if ctrl => TerminalEvent::Suspend,
        Code::Char('l' | 'L') if ctrl => TerminalEvent::Redraw,
        // What some terminals send for these two keys.
        Code::Char('h') if ctrl => TerminalEvent::Input(Input::Key(Code::Backspace.into())),
        Code::Char('j') if ctrl => TerminalEvent::Input(Input::Key(Code::Enter.into())),
        _ => TerminalEvent::Input(Input::Key(key)),
    })
}

fn translate_mouse(kind: MouseEventKind) -> Option<Mouse> {
    let button = |button| match button {
        MouseButton::Left => Button::Left,
        MouseButton::Middle => Button::Middle,
        MouseButton::Right => Button::Right,
    };
    match kind {
        MouseEventKind::Down(which) => Some(Mouse::Down(button(which))),
        MouseEventKind::Up(which) => Some(Mouse::Up(button(which))),
        MouseEventKind::Drag(which) => Some(Mouse::Drag(button(which))),
        MouseEventKind::Moved => Some(Mouse::Move),
        MouseEventKind::ScrollUp => Some(Mouse::WheelUp),
        MouseEventKind::ScrollDown => Some(Mouse::WheelDown),
        MouseEventKind::ScrollLeft | MouseEventKind::ScrollRight => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_ctrl(typed: char) -> TerminalEvent {
        translate_key(&KeyEvent::new(KeyCode::Char(typed), KeyModifiers::CONTROL)).unwrap()
    }

    #[test]
    fn control_keys_work_in_every_alphabet() {
        // The keys C, Z, L and U in Russian, with Caps Lock too, and in Greek, Armenian, Georgian, Hebrew and Arabic.
        for letters in ["сядг", "СЯДГ", "ψζλθ", "չժհւ", "ცზლუ", "בזךו", "ؤئمع"] {
            let events: Vec<_> = letters.chars().map(with_ctrl).collect();
            let clear_field = TerminalEvent::Input(Input::Key("Ctrl+u".parse().unwrap()));
            assert_eq!(events[..3], [TerminalEvent::Quit, TerminalEvent::Suspend, TerminalEvent::Redraw], "{letters}");
            assert_eq!(events[3], clear_field, "{letters}");
        }
        assert_eq!(with_ctrl('щ'), TerminalEvent::Input(Input::Key("Ctrl+щ".parse().unwrap())));
    }

    #[test]
    fn without_ctrl_or_with_alt_gr_a_letter_is_itself() {
        for modifiers in [KeyModifiers::NONE, KeyModifiers::CONTROL | KeyModifiers::ALT] {
            let event = translate_key(&KeyEvent::new(KeyCode::Char('с'), modifiers));
            assert_eq!(event, Some(TerminalEvent::Input(Input::Key(Code::Char('с').into()))));
        }
    }
}
