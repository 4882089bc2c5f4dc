//! Finds out whether the terminal shows real pictures. The first frame does not wait for the answer.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use crossterm::terminal::window_size;
use ratatui::layout::Size;

use crate::ui::pixels::Protocol;

/// How many colours a sixel picture may have, and then what the terminal can do, which every terminal answers.
const QUESTIONS: &[u8] = b"\x1b[?1;1;0S\x1b[c";
const FEWEST_COLOURS: u32 = 256;
/// What is typed after this is a key, from a terminal that will never answer.
const PATIENCE: Duration = Duration::from_secs(1);

/// The pixels of one character, if the terminal tells.
pub(super) fn font() -> Option<Size> {
    let size = window_size().ok()?;
    let font = Size::new(size.width.checked_div(size.columns)?, size.height.checked_div(size.rows)?);
    ((4..=64).contains(&font.width) && (8..=128).contains(&font.height)).then_some(font)
}

/// A multiplexer answers for itself, and not for the terminal that it is shown on.
fn is_direct() -> bool {
    let name = std::env::var("TERM").unwrap_or_default();
    let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].iter().any(|variable| std::env::var_os(variable).is_some());
    !is_multiplexed && !name.starts_with("tmux") && !name.starts_with("screen") && font().is_some()
}

/// What is known without asking.
pub(super) fn by_name() -> Option<Protocol> {
    (std::env::var("TERM").is_ok_and(|name| name == "xterm-kitty") && is_direct()).then_some(Protocol::Kitty)
}

pub(super) fn is_worth_asking() -> bool {
    cfg!(unix) && is_direct() && by_name().is_none()
}

/// Nothing else may be reading the input: crossterm would drop the answer.
pub(super) fn ask() -> io::Result<Option<Protocol>> {
    // Without a buffer, which would keep the keys that follow the answer.
    #[cfg(unix)]
    let mut input = std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?);
    #[cfg(not(unix))]
    let mut input = io::stdin();
    let mut out = io::stdout();
    out.write_all(QUESTIONS)?;
    out.flush()?;
    let asked = Instant::now();
    let mut heard = String::new();
    let mut byte = [0];
    while numbers(&heard, 'c').is_none() {
        input.read_exact(&mut byte)?;
        heard.push(byte[0].into());
        let is_answering =
            heard.rsplit_once('\x1b').is_some_and(|(_, rest)| rest.chars().all(|c| "[?;S0123456789".contains(c)));
        if asked.elapsed() > PATIENCE && !is_answering {
            break;
        }
    }
    Ok(has_sixel(&heard).then_some(Protocol::Sixel))
}

/// The numbers of the answer that ends in that letter.
fn numbers(heard: &str, last: char) -> Option<Vec<u32>> {
    heard.split("\x1b[?").skip(1).find_map(|answer| {
        let (numbers, _) = answer.split_once(last)?;
        numbers.split_terminator(';').map(|number| number.parse().ok()).collect()
    })
}

fn has_sixel(heard: &str) -> bool {
    let has_few_colours = matches!(numbers(heard, 'S').as_deref(), Some(&[1, 0, colours]) if colours < FEWEST_COLOURS);
    numbers(heard, 'c').is_some_and(|abilities| abilities.iter().skip(1).any(|&code| code == 4)) && !has_few_colours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixel_is_used_only_with_enough_colours() {
        let answers = [
            ("\x1b[I\x1b[?1;0;256S\x1b[?63;1;2;4;6c", true),
            ("\x1b[?62;4;c", true),
            ("\x1b[?1;0;16S\x1b[?63;1;2;4;6c", false),
            ("\x1b[?1;0;1024S\x1b[?64;1;2;6c", false),
            ("\x1b[?4;6c", false),
        ];
        for (heard, expected) in answers {
            assert_eq!(has_sixel(heard), expected, "{heard:?}");
        }
    }
}
