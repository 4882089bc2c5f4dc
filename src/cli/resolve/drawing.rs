//! What `resolve` shows a person: each wave's board, with what it takes in brackets, and the board after its fall.

use std::io::{self, Write};

use super::Resolution;
use crate::base::{Lang, printable};
use crate::match3::{Board, Cells, Detail, EventKind, Flow, Kind, Outcome, Pos, Redeal, Rules, Wave};

/// Wider than this, the board after a fall is left for the next wave to show.
const WIDEST: usize = 100;

pub(super) fn draw(out: &mut impl Write, resolution: &Resolution, rules: &Rules) -> io::Result<()> {
    let mut board = &resolution.before;
    for event in &resolution.log.events {
        match &event.kind {
            EventKind::Dealt => {}
            EventKind::Swapped(swap) => writeln!(out, "The item at {} moves to {}.\n", swap.from, swap.to)?,
            EventKind::Wave(wave, _) => {
                describe(out, wave, rules)?;
                side_by_side(out, &grid(board, &wave.cleared, rules), &grid(&event.board, &Cells::EMPTY, rules))?;
            }
            EventKind::Redealt(Redeal::HardStop) => {
                writeln!(out, "The cascade does not end, so the board is dealt again.\n")?
            }
            EventKind::Redealt(Redeal::Shuffled) => writeln!(out, "No move is left, so the items are shuffled.\n")?,
            EventKind::Redealt(Redeal::NoMove) => writeln!(out, "No move is left, so the board is dealt again.\n")?,
        }
        board = &event.board;
    }
    let waves = resolution.log.waves().count();
    let ending = match (waves, resolution.is_settled) {
        (0, true) => "No figure.".to_owned(),
        (_, settled) => format!(
            "{} after {waves} wave{}: score {}, credit {}.",
            if settled { "Settled" } else { "Stopped" },
            if waves == 1 { "" } else { "s" },
            resolution.after.status().score,
            list_credit(resolution.credit().into_iter()),
        ),
    };
    writeln!(out, "{ending}")?;
    for text in resolution.log.said() {
        writeln!(out, "Said: {}", text.get(Lang::En))?;
    }
    let game = &resolution.after;
    for (id, value) in game.counters().iter().filter(|(_, value)| **value != 0) {
        writeln!(out, "Counter {} is {value}.", printable(id))?;
    }
    match (game.outcome(), game.loss()) {
        (Some(Outcome::Won), _) => writeln!(out, "The level is won.")?,
        (_, Some(reason)) => writeln!(out, "The level is lost: {}", reason.get(Lang::En))?,
        (Some(Outcome::Stuck), _) => writeln!(out, "No move is left, so the level is lost.")?,
        (Some(_), _) => writeln!(out, "The level is lost.")?,
        (None, _) => {}
    }
    for turn in game.shop_turns(rules) {
        writeln!(out, "On offer: {turn}")?;
    }
    for row in grid(board, &Cells::EMPTY, rules) {
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

fn describe(out: &mut impl Write, wave: &Wave, rules: &Rules) -> io::Result<()> {
    let calm = if wave.is_calm { " (calm)" } else { "" };
    writeln!(out, "Wave {}{calm}: score {}, credit {}", wave.number, wave.score, list_credit(wave.credit()))?;
    for firing in &wave.firings {
        let what = match (firing.detail, firing.kind) {
            (Detail::Match { .. }, Some(kind)) => format!(" of {kind} at {}", firing.at),
            (Detail::Fire, _) => ", held over from the last wave".into(),
            (Detail::AfterTurn { .. }, _) => ", after the turn".into(),
            (Detail::Direction(step), _) => format!(" {}", Flow::word_for(step)),
            (Detail::Listener(_), _) => ", a listener".into(),
            (Detail::Tile { layers_left }, _) => format!(" at {}, down to {layers_left}", firing.at),
            _ => format!(" at {}", firing.at),
        };
        let taken = wave.taken_by(firing).len();
        let points = firing.points;
        writeln!(out, "  {}{what}: takes {taken}, scores {points}", rules[firing.rule].id)?;
    }
    for line in &wave.ledger {
        writeln!(out, "  | {}", printable(&line.text(rules, Lang::En)))?;
    }
    for (at, tile) in &wave.unlaid {
        writeln!(out, "  {} is taken away at {at}", rules[tile.rule].id)?;
    }
    for at in wave.removed.iter() {
        writeln!(out, "  {at} is emptied")?;
    }
    for moved in &wave.moved {
        writeln!(out, "  {} moves to {}", moved.from, moved.to)?;
    }
    for (at, item) in &wave.placed {
        writeln!(out, "  {} is put at {at}", item.text(rules))?;
    }
    for (at, tile) in &wave.laid {
        writeln!(out, "  {} is laid at {at}", rules[tile.rule].id)?;
    }
    Ok(())
}

fn list_credit(credit: impl Iterator<Item = (Kind, i64)>) -> String {
    let parts: Vec<String> = credit.map(|(kind, credit)| format!("{kind} {credit}")).collect();
    if parts.is_empty() { "none".into() } else { parts.join(", ") }
}

/// The board's rows, all of one width.
fn grid(board: &Board, taken: &Cells, rules: &Rules) -> Vec<String> {
    let rows = 0..board.rows() as i16;
    let cols = 0..board.cols() as i16;
    let text = |row, col| board.cell_text(Pos::new(row, col), rules);
    let widths: Vec<usize> =
        cols.clone().map(|col| rows.clone().map(|row| text(row, col).chars().count()).max().unwrap_or(1)).collect();
    let cell = |row, col: i16| {
        let (open, close) = if taken.has(Pos::new(row, col)) { ('(', ')') } else { (' ', ' ') };
        format!("{:1$}", format!("{open}{}{close}", text(row, col)), widths[col as usize] + 2)
    };
    rows.clone()
        .map(|row| std::iter::once(" ".to_owned()).chain(cols.clone().map(|col| cell(row, col))).collect())
        .collect()
}

fn side_by_side(out: &mut impl Write, before: &[String], after: &[String]) -> io::Result<()> {
    writeln!(out)?;
    if before[0].len() + after[0].len() > WIDEST {
        for row in before {
            writeln!(out, "{}", row.trim_end())?;
        }
    } else {
        for (nth, (before, after)) in before.iter().zip(after).enumerate() {
            writeln!(out, "{before} {} {}", if nth == 0 { "->" } else { "  " }, after.trim_end())?;
        }
    }
    writeln!(out)
}
