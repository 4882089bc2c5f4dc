//! What can be told of a script from its text, before it is compiled.

use crate::base::{Problem, Source};

/// Lua's compiler cannot be interrupted, and its time grows with the square of the jumps that it has yet to place.
const MOST_JUMPS: usize = 10_000;

pub(super) fn check_size(text: &str) -> Result<(), String> {
    // No jump is written in fewer than four bytes.
    if text.len() < 4 * MOST_JUMPS {
        return Ok(());
    }
    let code = without_strings_and_comments(text);
    let words = code.split(|c: char| !c.is_ascii_alphabetic());
    let jumps = words.filter(|word| matches!(*word, "and" | "or" | "elseif" | "break" | "goto")).count();
    if jumps + code.matches("::").count() / 2 > MOST_JUMPS {
        return Err(format!("a file may have {MOST_JUMPS} of `and`, `or`, `elseif`, `break`, `goto` and labels"));
    }
    Ok(())
}

/// `^` is the system's own `pow`, which the sandbox cannot replace. With a fraction, its last digit may differ.
pub(crate) fn inexact_powers(source: &Source) -> Vec<Problem> {
    let is_in_number = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let is_fraction =
        |word: Option<&str>| word.and_then(|word| word.parse().ok()).is_some_and(|n: f64| n.fract() > 0.0);
    let has_inexact_power = |line: &str| {
        line.match_indices('^').any(|(at, _)| {
            is_fraction(line[..at].trim_end().rsplit(|c| !is_in_number(c)).next())
                || is_fraction(line[at + 1..].trim_start_matches([' ', '-', '(']).split(|c| !is_in_number(c)).next())
        })
    };
    let cause = "`^` with a fraction may round differently on another system, and change a replay; use `math.pow`";
    let code = without_strings_and_comments(&source.text);
    let lines = code.lines().zip(1..).filter(|(line, _)| has_inexact_power(line));
    lines.take(10).map(|(_, number)| source.line(number).warning(cause)).collect()
}

/// Every line keeps its number.
pub(super) fn without_strings_and_comments(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let skipped = match (first, rest.strip_prefix("--")) {
            (_, Some(comment)) => {
                Some(2 + long_bracket(comment).or_else(|| comment.find('\n')).unwrap_or(comment.len()))
            }
            ('"' | '\'', _) => Some(quoted(rest, first)),
            _ => long_bracket(rest),
        };
        let (taken, after) = rest.split_at(skipped.unwrap_or(first.len_utf8()));
        match skipped {
            Some(_) => {
                code.push(' ');
                code.extend(taken.matches('\n'));
            }
            None => code.push(first),
        }
        rest = after;
    }
    code
}

/// The length of the `[==[ ]==]` that a text starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.find(|c| c != '=').filter(|&level| text[1 + level..].starts_with('['))?;
    let closing = format!("]{}]", "=".repeat(level));
    Some(text.find(&closing).map_or(text.len(), |at| at + closing.len()))
}

/// The length of the string that a text starts with.
fn quoted(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote {
            return at + 1;
        } else if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_power_of_a_fraction_in_code_is_warned_of() {
        let script =
            "a = 2 ^ n + n^2 -- 1.5 ^ n\nb = [=[ ]] 1.5^\n]=] .. '\\'^0.5' --[[\n^0.5]] c = 1.1 ^ n\nd = n^-.5";
        let lines: Vec<_> =
            inexact_powers(&Source::new("a", script)).into_iter().map(|found| found.place?.line).collect();
        assert_eq!(lines, [Some(4), Some(5)]);
    }
}
