//! `potager serve`: one level, played by another program over standard input and output.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::{GlobalOptions, report, resolve, sim};
use crate::base::Problem;
use crate::content::Content;
use crate::match3::{Game, Level, Outcome, Pos, Rules, Target, Turn, TurnError};

/// Room for a chain through every cell of the largest board.
const LONGEST_LINE: usize = 64 << 10;

#[derive(clap::Args)]
pub(super) struct ServeArgs {
    /// A campaign, or a level file
    #[arg(value_name = "CAMPAIGN|LEVEL.toml")]
    target: PathBuf,
    /// The level of the campaign
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: u32,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// All that a player would see.
#[derive(Serialize)]
struct Position<'a> {
    board: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls: Vec<[Pos; 2]>,
    score: u64,
    moves_left: Option<u32>,
    needed: BTreeMap<String, u64>,
    counters: BTreeMap<&'a str, i64>,
    outcome: Option<&'static str>,
    turns: Vec<Turn>,
}

pub(super) fn run(args: ServeArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    let content = global.sound_content()?;
    let (mut game, rules, preview_rules) = open(&args, &content)?;
    let mut input = io::stdin().lock();
    let mut out = io::stdout().lock();
    send(&mut out, &Position::of(&game, &preview_rules)?)?;
    while game.outcome().is_none()
        && let Some(turn) = read_turn(&mut input)?
    {
        let played = turn.map(|turn| (game.attempt(&turn, &rules), turn));
        for line in content.rulebook.take_printed() {
            report::say(&line);
        }
        match played {
            Ok((Ok(_), _)) => send(&mut out, &Position::of(&game, &preview_rules)?)?,
            Err(cause) => send(&mut out, &json!({ "error": cause }))?,
            Ok((Err(TurnError::Refused(refusal)), turn)) => {
                send(&mut out, &json!({ "error": resolve::explain(&refusal, &turn, &rules) }))?;
            }
            Ok((Err(TurnError::Failed(failure)), _)) => {
                send(&mut out, &json!({ "error": failure.problem.to_string() }))?;
                return Err(Problem::from(failure).into());
            }
        }
    }
    Ok(())
}

/// The game, its rules, and the same in a Lua state of their own for trying turns.
fn open(args: &ServeArgs, content: &Content) -> anyhow::Result<(Game, Rules, Rules)> {
    let (_, file) = sim::chosen_levels(&args.target, Some(args.level), content)?.remove(0);
    let level: &Arc<Level> =
        file.match3().ok_or_else(|| file.source.whole().error("this level is a maze, and `serve` is for match-3"))?;
    let rules = content.rulebook.rules_for(level)?;
    let (game, _) = Game::start(level, &rules, args.seed).map_err(|error| {
        let problem = Problem::from(error);
        Problem { place: problem.place.or(Some(file.source.whole())), ..problem }
    })?;
    Ok((game, rules, content.preview_rulebook().rules_for(level)?))
}

/// The turn on the next line, or why that is none. `None` at the end of the input.
fn read_turn(input: &mut impl BufRead) -> io::Result<Option<Result<Turn, String>>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("this line is over the limit of {} KiB", LONGEST_LINE >> 10))));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&line);
    Ok(Some(text.trim().parse()))
}

/// One line, sent at once: the other side is waiting for it.
fn send(out: &mut impl Write, message: &impl Serialize) -> anyhow::Result<()> {
    writeln!(out, "{}", serde_json::to_string(message)?)?;
    Ok(out.flush()?)
}

impl<'a> Position<'a> {
    fn of(game: &Game, rules: &'a Rules) -> Result<Self, Problem> {
        let status = game.status();
        let mut needed = BTreeMap::new();
        for goal in &status.goals {
            let name = match goal.target {
                Target::Kind(kind) => kind.to_string(),
                Target::Score => "score".to_owned(),
                Target::Tile(rule) | Target::Counter(rule) | Target::Fired(rule) => rules[rule].id.to_string(),
            };
            let count = needed.entry(name).or_insert(0);
            *count = goal.needed().max(*count);
        }
        Ok(Self {
            board: game.board().text_as_seen(rules),
            walls: game.board().walls().collect(),
            score: status.score,
            moves_left: status.moves_left,
            needed,
            counters: status.gauges.iter().map(|gauge| (&*rules[gauge.counter].id, gauge.value)).collect(),
            outcome: game.outcome().map(Outcome::won_or_lost),
            turns: game.every_turn(rules)?,
        })
    }
}
