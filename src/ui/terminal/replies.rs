//! The questions that a terminal is asked, and how its replies are told from the keys that they come among.

use ratatui::layout::Size;

/// In the order of [`Reply`]. Every terminal answers the last, so no more is to come after that.
pub(super) const QUESTIONS: &str = "\x1b[>q\x1b[>c\x1b[16t\x1b[?1;1;0S\x1b[c";
/// Whether a picture of one pixel would be taken. tmux and screen would make it the window's title.
pub(super) const KITTY_QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// The terminal replies to this when it has dealt with all that came before.
pub(super) const RECEIPT_QUESTION: &str = "\x1b[5n";

/// No reply is this long, so one that never ends cannot swallow the keys.
const LONGEST_REPLY: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// XTVERSION, such as `kitty(0.26.5)`.
    Name(String),
    /// The secondary device attributes: a model, a version, and a number more.
    Model(Vec<u32>),
    Font(Size),
    SixelColours(u32),
    /// The primary device attributes.
    Attributes(Vec<u32>),
    HasKitty,
    Receipt,
    /// A refusal, or the reply to another program's question.
    Other,
}

/// What comes from the terminal.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Received {
    Event(crossterm::event::Event),
    Reply(Reply),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Whole(Reply),
    /// It may yet become a reply.
    Partial,
    /// The last byte is no part of what came before it.
    CutShort,
    NoReply,
}

/// Reads what has followed an escape. It is called again with each new byte, until that is no longer partial.
pub(super) fn read(text: &[u8]) -> Reading {
    match text {
        [] | [b'P' | b'_'] | b"P>" => Reading::Partial,
        [b'[', rest @ ..] => read_numbers(rest),
        [b'P', b'>', b'|', rest @ ..] => read_string(rest, |name| Reply::Name(name.into())),
        [b'_', b'G', rest @ ..] => {
            read_string(rest, |status| if status.ends_with(";OK") { Reply::HasKitty } else { Reply::Other })
        }
        [b'P' | b'_' | 0x1b, ..] => Reading::CutShort,
        _ => Reading::NoReply,
    }
}

fn read_numbers(text: &[u8]) -> Reading {
    let (marker, text) = match text {
        [marker @ (b'?' | b'>'), rest @ ..] => (Some(*marker), rest),
        _ => (None, text),
    };
    let length = text.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';' | b'$')).count();
    let Some(&last) = text.get(length) else {
        return if length < LONGEST_REPLY { Reading::Partial } else { Reading::CutShort };
    };
    if last.is_ascii_control() {
        return Reading::CutShort;
    }
    let numbers: Vec<u32> = String::from_utf8_lossy(&text[..length]).split(';').flat_map(str::parse).collect();
    Reading::Whole(match (marker, &numbers[..], last) {
        (None, [0], b'n') => Reply::Receipt,
        (None, &[6, height, width], b't') => {
            Reply::Font(Size::new(width.try_into().unwrap_or(0), height.try_into().unwrap_or(0)))
        }
        (None, ..) => return Reading::NoReply,
        (Some(b'?'), &[1, 0, colours], b'S') => Reply::SixelColours(colours),
        (Some(b'?'), _, b'c') => Reply::Attributes(numbers),
        (Some(b'>'), _, b'c') => Reply::Model(numbers),
        _ => Reply::Other,
    })
}

/// A string ends with an escape and a backslash, of which Windows gives only the second.
fn read_string(text: &[u8], reply: fn(&str) -> Reply) -> Reading {
    match text {
        [string @ .., 0x1b, b'\\'] | [string @ .., b'\\' | 0x07] => {
            Reading::Whole(reply(&String::from_utf8_lossy(string)))
        }
        [.., 0x1b, _] => Reading::CutShort,
        [.., 0x1b] => Reading::Partial,
        [.., last] if last.is_ascii_control() || text.len() > LONGEST_REPLY => Reading::CutShort,
        _ => Reading::Partial,
    }
}
