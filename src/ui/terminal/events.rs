//! Keys, clicks and signals, gathered into one queue.
//!
//! Input is read on a thread of its own, because crossterm can spin for ever once the terminal has closed.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::ui::input::{Arrow, Button, Code, Input, Key, Mouse};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum TerminalEvent {
    Input(Input),
    /// The terminal has changed size, or may no longer show what was sent.
    Redraw,
    Suspend,
    Quit,
}

pub(super) fn listen() -> io::Result<Receiver<TerminalEvent>> {
    let (sender, receiver) = mpsc::channel();
    forward_signals(sender.clone())?;
    watch_for_closing(sender.clone())?;
    thread::Builder::new().name("input".into()).spawn(move || {
        while let Ok(raw) = event::read() {
            if translate(&raw).is_some_and(|event| sender.send(event).is_err()) {
                return;
            }
        }
        let _ = sender.send(TerminalEvent::Quit);
    })?;
    Ok(receiver)
}

/// SIGHUP goes to the shell first, and a shell that ignores it never passes it on.
fn watch_for_closing(sender: Sender<TerminalEvent>) -> io::Result<()> {
    let watch = move || {
        while io::stdout().is_terminal() {
            thread::sleep(Duration::from_secs(2));
        }
        sender.send(TerminalEvent::Quit)
    };
    thread::Builder::new().name("closing".into()).spawn(watch).map(drop)
}

#[cfg(unix)]
fn forward_signals(sender: Sender<TerminalEvent>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    // crossterm listens for SIGWINCH too, but only from its first read, which may come after the first frame.
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
    let meaning = |signal| match signal {
        SIGTSTP => TerminalEvent::Suspend,
        SIGCONT | SIGWINCH => TerminalEvent::Redraw,
        _ => TerminalEvent::Quit,
    };
    let forward = move || signals.forever().try_for_each(|signal| sender.send(meaning(signal)));
    thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}

#[cfg(not(unix))]
fn forward_signals(_: Sender<TerminalEvent>) -> io::Result<()> {
    Ok(())
}

/// Stops the process, as Ctrl-Z does outside raw mode.
pub(super) fn stop_until_continued() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}

fn translate(raw: &event::Event) -> Option<TerminalEvent> {
    match raw {
        event::Event::Key(key) => translate_key(key),
        event::Event::Mouse(mouse) => Some(TerminalEvent::Input(Input::Mouse(
            translate_mouse(mouse.kind)?,
            Position::new(mouse.column, mouse.row),
        ))),
        event::Event::FocusLost => Some(TerminalEvent::Input(Input::FocusLost)),
        event::Event::Resize(..) if cfg!(not(unix)) => Some(TerminalEvent::Redraw),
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
    let key = Key { code, shift, ctrl };
    Some(match code {
        _ if raw.kind == KeyEventKind::Release => TerminalEvent::Input(Input::Release(key)),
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
