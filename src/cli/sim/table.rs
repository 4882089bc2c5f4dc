//! What `sim` shows a person.

use std::collections::BTreeSet;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Measure, SimArgs, SuggestedLimit};
use crate::bot::{Histogram, Stats};
use crate::campaign::RunStats;

const BARS: u32 = 8;
const LONGEST_BAR: u64 = 40;

pub(super) fn write(out: &mut impl Write, args: &SimArgs, measures: &[Measure]) -> io::Result<()> {
    if !args.run {
        for measure in measures {
            writeln!(out, "{}. {}", measure.number, measure.name)?;
            histogram(out, &measure.stats.moves_to_win)?;
            firings(out, measure)?;
            writeln!(out)?;
        }
    }
    let games = if args.run { "whole games" } else { "games a level" };
    writeln!(out, "The {} bot, {} {games}, seed {}:\n", args.bot.name(), args.games, args.seed)?;
    let mut heading =
        ["", "Level", "Limit", "Wins", "95%", "Moves to win", "Score", "Waves", "Calm"].map(String::from).to_vec();
    heading.extend(args.suggest.map(|rate| format!("Limit for {}", percent(rate))));
    let mut rows = vec![heading];
    for measure in measures {
        let limit = measure.move_limit.map(|moves| moves.to_string()).unwrap_or_default();
        let mut row = [measure.number.to_string(), measure.name.clone(), limit].to_vec();
        row.extend(summary(&measure.stats));
        match measure.suggestion {
            Some(SuggestedLimit::Moves(moves)) => row.push(moves.to_string()),
            Some(SuggestedLimit::OutOfReach) => row.push("out of reach".into()),
            None => {}
        }
        rows.push(row);
        if let Some((plain, _)) = &measure.without_mods {
            rows.push(["", "  without mods", ""].map(String::from).into_iter().chain(summary(plain)).collect());
            let points = (measure.stats.win_rate() - plain.win_rate()) * 100.0;
            let score = format!("{:+.0}", mean_score(&measure.stats) - mean_score(plain));
            rows.push(["", "  change", "", &format!("{points:+.0}%"), "", "", &score].map(String::from).into());
        }
    }
    aligned(out, &rows, 1)?;
    writeln!(out, "\nMoves to win: 10th, 50th and 90th percentiles. Score: mean. Waves: median and most in a turn.")
}

pub(super) fn write_runs(out: &mut impl Write, runs: &RunStats) -> io::Result<()> {
    let rate = |wins: u64, games: u64| percent(wins as f64 / games as f64);
    writeln!(out, "\nIt won {} of {} whole games: {}.", runs.wins, runs.games, rate(runs.wins, runs.games))?;
    if runs.relics.is_empty() {
        return Ok(());
    }
    let mut rows = vec![["Relic", "Held at the end", "Wins", "Of all wins"].map(String::from).to_vec()];
    for (id, relic) in &runs.relics {
        let share = rate(relic.wins, runs.wins.max(1));
        rows.push(vec![id.clone(), relic.taken.to_string(), rate(relic.wins, relic.taken), share]);
    }
    writeln!(out)?;
    aligned(out, &rows, 0)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn mean_score(stats: &Stats) -> f64 {
    stats.score as f64 / stats.games.max(1) as f64
}

fn summary(stats: &Stats) -> [String; 6] {
    let at =
        |histogram: &Histogram, percent| histogram.percentile(percent).map_or("-".into(), |value| value.to_string());
    let [low, high] = stats.win_rate_95();
    [
        percent(stats.win_rate()),
        format!("{:.0}-{}", low * 100.0, percent(high)),
        [10, 50, 90].map(|percent| at(&stats.moves_to_win, percent)).join(" "),
        format!("{:.0}", mean_score(stats)),
        [50, 100].map(|percent| at(&stats.waves, percent)).join(" "),
        percent(stats.calm_share()),
    ]
}

fn histogram(out: &mut impl Write, moves: &Histogram) -> io::Result<()> {
    let Some((least, most)) = moves.reaching(1).zip(moves.percentile(100)) else {
        return writeln!(out, "  No game was won.");
    };
    let width = (most - least) / BARS + 1;
    let wins_from = |start: u32| {
        moves.counts().filter(|(value, _)| (start..start + width).contains(value)).map(|(_, wins)| wins).sum()
    };
    let bars: Vec<(u32, u64)> = (least..=most).step_by(width as usize).map(|start| (start, wins_from(start))).collect();
    let tallest = bars.iter().map(|&(_, wins)| wins).max().unwrap_or(1);
    writeln!(out, "  Moves to win")?;
    for (start, wins) in bars {
        let range = if width == 1 { start.to_string() } else { format!("{start}-{}", most.min(start + width - 1)) };
        writeln!(out, "  {range:>9} {} {wins}", "█".repeat((wins * LONGEST_BAR).div_ceil(tallest) as usize))?;
    }
    Ok(())
}

fn firings(out: &mut impl Write, measure: &Measure) -> io::Result<()> {
    let tallies: Vec<&Stats> =
        std::iter::once(&measure.stats).chain(measure.without_mods.as_ref().map(|(stats, _)| stats)).collect();
    let count = |stats: &Stats, id: &String| stats.figures.get(id).or(stats.others.get(id)).copied();
    let ids: BTreeSet<&String> =
        tallies.iter().flat_map(|stats| stats.figures.keys().chain(stats.others.keys())).collect();
    let mut ids: Vec<_> = ids.into_iter().collect();
    ids.sort_by_key(|id| std::cmp::Reverse(count(&measure.stats, id)));

    let mut rows = vec![["  Fired", "in a game", "without mods"].map(String::from)[..=tallies.len()].to_vec()];
    for id in ids {
        let each = |stats: &&Stats| {
            count(stats, id).map_or("-".into(), |times| format!("{:.2}", times as f64 / stats.games as f64))
        };
        rows.push(std::iter::once(format!("    {id}")).chain(tallies.iter().map(each)).collect());
    }
    aligned(out, &rows, 0)
}

/// Writes columns flush right, but for the one that holds names.
fn aligned(out: &mut impl Write, rows: &[Vec<String>], names: usize) -> io::Result<()> {
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max().unwrap_or(0);
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(widest(column) - cell.width());
            if column == names { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
