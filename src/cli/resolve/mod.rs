//! `potager resolve`: runs the rules on a text board, or plays a level.

mod drawing;
mod json;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::report::BadUsage;
use super::{GlobalOptions, report};
use crate::base::{Location, Problem, did_you_mean};
use crate::content::{AnyLevel, Content, is_level_file, read, read_kinds, read_stream};
use crate::match3::{
    Asks, Board, EventLog, Game, Kind, Layout, Level, MoveStyle, Refusal, Rule, Rules, Turn, TurnError, TurnExtent,
};

#[derive(clap::Args)]
pub(super) struct ResolveArgs {
    /// A text board, - for one on standard input, or a level to play with its contract
    #[arg(value_name = "BOARD|LEVEL.toml")]
    board: PathBuf,
    /// The ruleset, which a text board needs
    #[arg(long, value_name = "ID")]
    rules: Option<String>,
    /// Move the item at the first cell to the second
    #[arg(long, value_name = "R,C:R,C", value_parser = swap, allow_hyphen_values = true)]
    swap: Option<Turn>,
    /// Use a bonus, which needs no stock
    #[arg(long = "use", value_name = "BONUS@R,C[=KIND|=R,C]", value_parser = bonus, conflicts_with = "swap")]
    bonus: Option<Turn>,
    /// Play a turn, such as 1,3:2,3 or tap@2,3 or tilt=left or pick=ID (repeatable)
    #[arg(long = "turn", value_name = "TEXT", conflicts_with_all = ["swap", "bonus"], allow_hyphen_values = true)]
    turns: Vec<Turn>,
    /// The kinds that refill a text board, such as SFPOM. Default: the ruleset's
    #[arg(long)]
    kinds: Option<String>,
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
    before: Board,
    after: Game,
    log: EventLog,
    is_settled: bool,
}

impl Resolution {
    /// Plays a turn or settles the board, unless `--waves` has cut an earlier turn short.
    fn play(&mut self, turn: Option<&Turn>, rules: &Rules) -> Result<(), Problem> {
        if self.is_settled {
            self.is_settled = self.after.resolve(turn, rules, &mut self.log).map_err(|error| match (error, turn) {
                (TurnError::Refused(refusal), Some(turn)) => Problem::new(explain(&refusal, turn, rules)),
                (error, _) => error.into(),
            })?;
        }
        Ok(())
    }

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
    let (level, rules) = read_level(&args, &content)?;
    let has_contract = is_level_file(&args.board) && args.rules.is_none();
    let (mut game, mut log) = if has_contract {
        Game::start(&level, &rules, args.seed).map_err(|error| {
            let problem = Problem::from(error);
            Problem { place: problem.place.or(Some(Location::path(&args.board))), ..problem }
        })?
    } else {
        (Game::as_drawn(&level, &rules, args.seed)?, EventLog::default())
    };
    let before = game.board().clone();
    if !has_contract {
        game.run_start_listeners(&rules, &mut log).map_err(Problem::from)?;
    }
    log.extent = args.waves.map_or(TurnExtent::Whole, TurnExtent::Waves);
    let mut resolution = Resolution { before, after: game, log, is_settled: true };
    let turns: Vec<Turn> = args.turns.into_iter().chain(args.swap).chain(args.bonus).collect();
    let played = if turns.is_empty() && !has_contract {
        resolution.play(None, &rules)
    } else {
        turns.iter().try_for_each(|turn| resolution.play(Some(turn), &rules))
    };
    // What the scripts printed helps most when they have failed.
    for line in content.rulebook.take_printed() {
        report::say(&line);
    }
    played?;

    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        report::write_json(&mut out, &json::ResolveReport::of(&resolution, &rules))?;
    } else {
        drawing::draw(&mut out, &resolution, &rules)?;
    }
    Ok(out.flush()?)
}

fn read_level(args: &ResolveArgs, content: &Content) -> anyhow::Result<(Arc<Level>, Rules)> {
    let Some(ruleset) = &args.rules else {
        anyhow::ensure!(is_level_file(&args.board), BadUsage("a text board needs --rules <ID>".into()));
        return match content.read_level(&args.board)?.level {
            AnyLevel::Match3(mut level) => {
                let rules = content.rulebook.rules_for(&level)?;
                if let Some(used) = &args.bonus
                    && let Some((_, rule, bonus)) = rules.bonuses().find(|(_, rule, _)| used.id() == Some(&rule.id))
                    && level.stock_of(&rule.id, bonus) == Some(0)
                {
                    Arc::make_mut(&mut level).bonuses.insert(rule.id.to_string(), 1);
                }
                Ok((level, rules))
            }
            AnyLevel::Maze(_) => {
                Err(Location::path(&args.board).error("this level is a maze, and `resolve` is for match-3").into())
            }
        };
    };
    let rules = content.rulebook.rules(ruleset)?;
    let kinds = match &args.kinds {
        Some(letters) => {
            read_kinds(letters, &rules).map_err(|cause| anyhow::anyhow!(BadUsage(format!("--kinds: {cause}"))))?
        }
        None => rules.ruleset.kinds.clone(),
    };
    let source =
        if args.board.as_os_str() == "-" { read_stream("(standard input)", io::stdin(), 1) } else { read(&args.board) };
    Ok((Arc::new(Level::sandbox(Layout::read(&source?, &rules)?, kinds, &rules)), rules))
}

/// Why a turn is refused and, if it is only written wrongly, how to write it.
pub(super) fn explain(refusal: &Refusal, turn: &Turn, rules: &Rules) -> String {
    let advice = match (refusal, turn.id()) {
        (Refusal::NoSuchBonus, Some(id)) => did_you_mean(
            id,
            rules.bonuses().map(|(_, rule, _)| &rule.id).chain(rules.moves().map(|(_, rule, _)| &rule.id)),
        ),
        (Refusal::WrongChoice, Some(id)) => {
            let at = turn.ends()[0];
            let rule = rules.find(id).map(|id| &rules[id]);
            let asks = rule.and_then(Rule::bonus).map(|bonus| bonus.asks);
            match (asks, rule.and_then(Rule::as_move).map(|scripted_move| scripted_move.style)) {
                (Some(Asks::AimAndKind), _) => format!("; write {id}@{at}=KIND, with one of the level's kinds"),
                (Some(Asks::AimAndCell), _) | (_, Some(MoveStyle::Drag | MoveStyle::Chain)) => {
                    format!("; write {id}@{at}=R,C")
                }
                (_, Some(MoveStyle::Direction)) => format!("; write {id}=left, or right, up or down"),
                _ => format!("; write {id}@{at}"),
            }
        }
        _ => String::new(),
    };
    format!("{turn} is refused: {refusal}{advice}")
}
