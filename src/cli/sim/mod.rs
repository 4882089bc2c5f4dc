//! `potager sim`: lets a bot play, and reports how hard each level is.

mod json;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use super::GlobalOptions;
use super::report::BadUsage;
use super::run_args::RunArgs;
use crate::base::{Lang, Location, Problem};
use crate::bot::{Bot, Simulation, Stats, thread_pool};
use crate::campaign::{LevelList, RunSimulation, RunStats};
use crate::content::{AnyLevel, Content, ContentPaths, LevelFile, is_level_file};
use crate::match3::Level;

/// To suggest a limit, the bot gets this many times the level's moves, and at least `LEAST_ROOM`.
const ROOM: u32 = 5;
const LEAST_ROOM: u32 = 200;

#[derive(clap::Args)]
pub(super) struct SimArgs {
    /// A campaign, or a level file
    #[arg(value_name = "CAMPAIGN|LEVEL.toml")]
    target: PathBuf,
    /// Only this level of the campaign
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    #[arg(long, default_value = "casual", ignore_case = true, value_parser = bot())]
    bot: Bot,
    /// Games for each level
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Default: one for each core. The results are the same for any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Play the same seeds without the mods too, and show what they changed
    #[arg(long)]
    compare: bool,
    /// Give the move limit at which the bot wins this often, such as 0.8 or 80%
    #[arg(long, value_name = "RATE", value_parser = rate)]
    suggest: Option<f64>,
    /// Play whole games of the campaign, with their lives and relics
    #[arg(long, conflicts_with_all = ["level", "compare", "suggest"])]
    run: bool,
    #[command(flatten)]
    terms: RunArgs,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

fn bot() -> impl TypedValueParser<Value = Bot> {
    let named = |name: String| Bot::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Bot::ALL.map(Bot::name)).try_map(move |name| named(name).ok_or("no such bot"))
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let rate = number.trim().replace(',', ".").parse::<f64>().map(|number| number / whole);
    rate.ok().filter(|&rate| rate > 0.0 && rate <= 1.0).ok_or("give a rate above 0 and up to 1, or a percentage with %")
}

/// What was measured of one level.
struct Measure {
    number: usize,
    name: String,
    move_limit: Option<u32>,
    stats: Stats,
    time: Duration,
    without_mods: Option<(Stats, Duration)>,
    /// If one was asked for.
    suggestion: Option<SuggestedLimit>,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
enum SuggestedLimit {
    Moves(u32),
    /// The bot never wins so often.
    OutOfReach,
}

struct Runner<'a> {
    args: &'a SimArgs,
    pool: rayon::ThreadPool,
    bar: ProgressBar,
}

pub(super) fn run(args: SimArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    anyhow::ensure!(args.run || !args.terms.is_given(), BadUsage("--stake, --kit and --locked need --run".into()));
    let content = global.sound_content()?;
    let levels = chosen_levels(&args.target, args.level, &content)?;
    let mut plain = None;
    if args.compare {
        plain =
            Some(Content::load(&ContentPaths { content: content.paths.content.clone(), ..ContentPaths::default() }));
    }

    let pool = thread_pool(args.threads.unwrap_or(0).into());
    let pool = pool.map_err(|error| Problem::new(format!("the threads cannot be started: {error}")))?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
        .unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(games_in_all(&args, levels.len())).with_style(style);
    let runner = Runner { args: &args, pool, bar };
    let results = if args.run {
        runner.measure_runs(&levels, &content).map(|(measures, runs)| (measures, Some(runs)))
    } else {
        let measure = |(number, file): &(usize, LevelFile)| runner.measure(*number, file, &content, plain.as_ref());
        levels.iter().map(measure).collect::<Result<Vec<_>, _>>().map(|measures| (measures, None)).map_err(Into::into)
    };
    runner.bar.finish_and_clear();

    let (measures, runs) = results?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        json::write(&mut out, &args, &measures, runs.as_ref())?;
    } else {
        table::write(&mut out, &args, &measures)?;
        if let Some(runs) = &runs {
            table::write_runs(&mut out, runs)?;
        }
    }
    Ok(out.flush()?)
}

fn games_in_all(args: &SimArgs, levels: usize) -> u64 {
    if args.run {
        return args.games;
    }
    let mut passes = 1;
    if args.compare {
        passes += 1;
    }
    if args.suggest.is_some() {
        passes += 1;
    }
    args.games * passes * levels as u64
}

/// Each with its number in its campaign.
pub(super) fn chosen_levels(
    target: &Path,
    only: Option<u32>,
    content: &Content,
) -> anyhow::Result<Vec<(usize, LevelFile)>> {
    let levels = if is_level_file(target) {
        vec![content.read_level(target)?]
    } else {
        content.campaign(&target.to_string_lossy())?.levels.clone()
    };
    let count = levels.len();
    let wanted = |number: usize| only.is_none_or(|level| level as usize == number);
    let chosen: Vec<_> = (1..).zip(levels).filter(|&(number, _)| wanted(number)).collect();
    if chosen.is_empty() {
        anyhow::bail!(BadUsage(format!("--level must be from 1 to {count} for {}", target.display())));
    }
    Ok(chosen)
}

fn match3_of(file: &LevelFile) -> Result<&Arc<Level>, Problem> {
    match &file.level {
        AnyLevel::Match3(level) => Ok(level),
        AnyLevel::Maze(_) => {
            Err(file.source.whole().error("this level is a maze, and `sim` is for match-3: bots play no mazes"))
        }
    }
}

impl Runner<'_> {
    fn measure(
        &self,
        number: usize,
        file: &LevelFile,
        content: &Content,
        plain: Option<&Content>,
    ) -> Result<Measure, Problem> {
        let level = match3_of(file)?;
        let place = file.source.whole();
        let (stats, time) = self.simulate(content, level, &place)?;
        let name = level.name.get(Lang::En).to_owned();
        let mut measure =
            Measure { number, name, move_limit: level.moves, stats, time, without_mods: None, suggestion: None };
        if let Some(plain) = plain {
            // A mod may have replaced the campaign. If it added it, its levels are played by the built-in rules.
            let campaign = plain.campaign(&self.args.target.to_string_lossy()).ok();
            let built_in = campaign.and_then(|campaign| campaign.levels.get(number - 1));
            let level = built_in.map_or(Ok(level), match3_of)?;
            if plain.rulebook.rules_for(level).is_err() {
                return Err(
                    place.error(format!("--compare needs a built-in ruleset, and `{}` is a mod's", level.rules))
                );
            }
            measure.without_mods = Some(self.simulate(plain, level, &place)?);
        }
        if let Some(rate) = self.args.suggest {
            let moves = level.moves.map(|moves| (moves * ROOM).clamp(LEAST_ROOM, Level::MOST));
            let (roomy, _) = self.simulate(content, &Arc::new(Level { moves, ..Level::clone(level) }), &place)?;
            // The small allowance keeps 0.55 × 100 from rounding up to 56.
            let wins = (rate * roomy.games as f64 - 1e-9).ceil() as u64;
            let limit = roomy.moves_to_win.reaching(wins);
            measure.suggestion = Some(limit.map_or(SuggestedLimit::OutOfReach, SuggestedLimit::Moves));
        }
        Ok(measure)
    }

    /// Each level is measured by the attempts that the runs made at it, and takes an equal share of their time.
    fn measure_runs(
        &self,
        files: &[(usize, LevelFile)],
        content: &Content,
    ) -> anyhow::Result<(Vec<Measure>, RunStats)> {
        let levels = files.iter().map(|(_, file)| match3_of(file).cloned()).collect::<Result<Vec<_>, _>>()?;
        let list = if is_level_file(&self.args.target) {
            LevelList::single(&files[0].1, content)
        } else {
            LevelList::of(content.campaign(&self.args.target.to_string_lossy())?, content)
        };
        let &SimArgs { bot, games, seed, .. } = self.args;
        let request = &self.args.terms.request(None, &list, content)?;
        let start = Instant::now();
        let mut runs = RunSimulation { scripts: &content.scripts, list: &list, bot, games, seed, request }
            .run(&self.pool, &|| self.bar.inc(1))?;
        let time = start.elapsed() / levels.len() as u32;
        let measure = |((number, level), stats): ((usize, &Arc<Level>), Stats)| {
            let name = level.name.get(Lang::En).to_owned();
            let move_limit = level.moves;
            Measure { number, name, move_limit, stats, time, without_mods: None, suggestion: None }
        };
        Ok(((1..).zip(&levels).zip(std::mem::take(&mut runs.levels)).map(measure).collect(), runs))
    }

    fn simulate(&self, content: &Content, level: &Arc<Level>, file: &Location) -> Result<(Stats, Duration), Problem> {
        let &SimArgs { bot, games, seed, .. } = self.args;
        Simulation { scripts: &content.scripts, level, file: file.clone(), bot, games, seed }
            .run(&self.pool, &|| self.bar.inc(1))
    }
}
