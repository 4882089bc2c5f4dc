//! `potager resolve`: runs the rules on a text board.

mod drawing;
mod json;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::report::BadUsage;
use super::{GlobalOptions, report};
use crate::base::{Problem, did_you_mean};
use crate::content::{read, read_kinds, read_stream};
use crate::match3::{Asks, EventLog, Game, Kind, Layout, Level, Refusal, Rules, Turn, TurnError};

#[derive(clap::Args)]
pub(super) struct ResolveArgs {
    /// A text board, or - for standard input
    board: PathBuf,
    /// The ruleset
    #[arg(long, value_name = "ID")]
    rules: String,
    /// Move the item at the first cell to the second
    #[arg(long, value_name = "R,C:R,C", value_parser = swap, allow_hyphen_values = true)]
    swap: Option<Turn>,
    /// Use a bonus, which needs no stock
    #[arg(long = "use", value_name = "BONUS@R,C[=KIND|=R,C]", value_parser = bonus, conflicts_with = "swap")]
    bonus: Option<Turn>,
    /// The kinds that refill the board
    #[arg(long, default_value = "SFPOM")]
    kinds: String,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many waves
    #[arg(long, value_name = "N")]
    waves: Option<u32>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

fn swap(text: &str) -> Result<Turn, String> {
    if text.contains(':') && !text.contains('@') {
        text.parse()
    } else {
        Err("write two cells, such as 1,3:2,3".into())
    }
}

fn bonus(text: &str) -> Result<Turn, String> {
    if text.contains('@') { text.parse() } else { Err("write a bonus's id, @ and a cell".into()) }
}

/// A board, and what became of it.
struct Resolution {
    before: Game,
    after: Game,
    log: EventLog,
    is_settled: bool,
}

impl Resolution {
    fn credit(&self) -> BTreeMap<Kind, i64> {
        let mut total = BTreeMap::new();
        for (kind, credit) in self.log.waves().flat_map(|(wave, _)| wave.credit()) {
            *total.entry(kind).or_default() += credit;
        }
        total.retain(|_, credit| *credit != 0);
        total
    }
}

pub(super) fn run(args: ResolveArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    let content = global.sound_content()?;
    let rules = content.rulebook.rules(&args.rules)?;
    let kinds =
        read_kinds(&args.kinds, &rules).map_err(|cause| anyhow::anyhow!(BadUsage(format!("--kinds: {cause}"))))?;
    let source =
        if args.board.as_os_str() == "-" { read_stream("(standard input)", io::stdin(), 1) } else { read(&args.board) };
    let level = Level::sandbox(Layout::read(&source?, &rules)?, kinds, &rules);

    let before = Game::as_drawn(&Arc::new(level), &rules, args.seed)?;
    let (mut after, mut log) = (before.clone(), args.waves.map_or_else(EventLog::default, EventLog::up_to));
    let settled = match args.swap.or(args.bonus) {
        Some(turn) => after.play(&turn, &rules, &mut log).map_err(|error| explain(error, &turn, &rules)),
        None => after.resolve(None, &rules, &mut log).map_err(Problem::from),
    };
    content.rulebook.take_printed().iter().for_each(|line| report::say(line));
    let resolution = Resolution { before, after, log, is_settled: settled? };

    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        serde_json::to_writer(&mut out, &json::ResolveReport::of(&resolution, &rules)).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        drawing::draw(&mut out, &resolution, &rules)?;
    }
    Ok(out.flush()?)
}

fn explain(error: TurnError, turn: &Turn, rules: &Rules) -> Problem {
    let TurnError::Refused(refusal) = error else { return error.into() };
    let advice = match (refusal, turn) {
        (Refusal::NoSuchBonus, Turn::Bonus { id, .. }) => {
            did_you_mean(id, rules.bonuses().map(|(_, rule, _)| &rule.id))
        }
        (Refusal::WrongChoice, Turn::Bonus { id, at, .. }) => match rules.find(id).and_then(|id| rules[id].bonus()) {
            Some(bonus) if bonus.asks == Asks::AimAndKind => format!("; write {id}@{at}=KIND, with one of --kinds"),
            Some(bonus) if bonus.asks == Asks::AimAndCell => format!("; write {id}@{at}=R,C"),
            _ => format!("; write {id}@{at}"),
        },
        _ => String::new(),
    };
    Problem::new(format!("{turn} is refused: {refusal}{advice}"))
}
