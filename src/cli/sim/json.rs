//! What `sim --json` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::{Measure, SimArgs, SuggestedLimit};
use crate::bot::{Bot, Stats};
use crate::campaign::RunStats;
use crate::cli::report::write_json;

#[derive(Serialize)]
struct SimReport<'a> {
    bot: Bot,
    seed: u64,
    levels: Vec<LevelReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<&'a RunStats>,
}

#[derive(Serialize)]
struct LevelReport<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    without_mods: Option<Results<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggested_moves: Option<SuggestedLimit>,
}

#[derive(Serialize)]
struct Results<'a> {
    games: u64,
    wins: u64,
    win_rate: f64,
    win_rate_95: [f64; 2],
    moves_to_win: Option<MovesToWin>,
    waves: Waves,
    calm_share: f64,
    hard_stops: u64,
    figures: &'a BTreeMap<String, u64>,
    others: &'a BTreeMap<String, u64>,
    moves: u64,
    cleared: u64,
    score: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct MovesToWin {
    p10: u32,
    p50: u32,
    p90: u32,
}

#[derive(Serialize)]
struct Waves {
    p50: u32,
    max: u32,
}

pub(super) fn write(
    out: &mut impl Write,
    args: &SimArgs,
    measures: &[Measure],
    runs: Option<&RunStats>,
) -> io::Result<()> {
    let levels = measures.iter().map(|measure| LevelReport {
        name: &measure.name,
        results: results(&measure.stats, measure.time),
        without_mods: measure.without_mods.as_ref().map(|(stats, time)| results(stats, *time)),
        suggested_moves: measure.suggestion,
    });
    write_json(out, &SimReport { bot: args.bot, seed: args.seed, levels: levels.collect(), runs })
}

fn results(stats: &Stats, time: Duration) -> Results<'_> {
    let rounded = |share: f64| (share * 1e4).round() / 1e4;
    let moves_to_win = || {
        let at = |percent| stats.moves_to_win.percentile(percent);
        Some(MovesToWin { p10: at(10)?, p50: at(50)?, p90: at(90)? })
    };
    let [p50, max] = [50, 100].map(|percent| stats.waves.percentile(percent).unwrap_or(0));
    Results {
        games: stats.games,
        wins: stats.wins(),
        win_rate: stats.win_rate(),
        win_rate_95: stats.win_rate_95().map(rounded),
        moves_to_win: moves_to_win(),
        waves: Waves { p50, max },
        calm_share: rounded(stats.calm_share()),
        hard_stops: stats.hard_stops,
        figures: &stats.figures,
        others: &stats.others,
        moves: stats.moves,
        cleared: stats.cleared,
        score: stats.score,
        seconds: time.as_secs_f64(),
    }
}
