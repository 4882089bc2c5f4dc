//! `potager`, which opens the menu, and `potager play`, which opens one game.

use std::path::Path;

use super::GlobalOptions;
use super::report::BadUsage;
use super::run_args::RunArgs;
use crate::base::Problem;
use crate::campaign::RunRequest;
use crate::content::is_level_file;
use crate::progress::{Name, today};
use crate::script::Deadline;
use crate::ui::{self, CampaignScreen, Context, Entrance, GamesScreen, MainMenu, Practised};

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// A campaign, such as `farmheroes`, or a level file to practise. Without it, the games are listed
    #[arg(value_name = "CAMPAIGN|LEVEL.toml")]
    game: Option<String>,
    /// Practise this level of the campaign: no name is asked and no progress changes
    #[arg(long, value_name = "N", requires = "game")]
    level: Option<usize>,
    /// Deal the next level from this seed. Over a game in hand, it asks whether to start a new one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play as this player, going on from any saved game. Without it, whoever played last, unless the game asks
    #[arg(long, value_name = "NAME", value_parser = Name::new)]
    player: Option<Name>,
    #[command(flatten)]
    run: RunArgs,
}

fn load(global: &GlobalOptions) -> Result<Context, Problem> {
    // The first frame needs both, and each takes a while the first time.
    std::thread::spawn(|| (today(), ui::load_catalogues()));
    global.context(global.content())
}

pub(super) fn menu(global: &GlobalOptions) -> anyhow::Result<()> {
    let _deadline = Deadline::for_key();
    let cx = load(global)?;
    let menu = MainMenu::new(&cx);
    Ok(ui::show(cx, menu)?)
}

pub(super) fn run(PlayArgs { game, level, seed, player, run }: PlayArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    let _deadline = Deadline::for_key();
    let mut cx = load(global)?;
    let is_whole_game = level.is_none() && game.as_ref().is_some_and(|game| !is_level_file(Path::new(game)));
    anyhow::ensure!(
        is_whole_game || !run.is_given(),
        BadUsage("--stake, --kit and --locked start a whole run: name its campaign, and no level".into())
    );
    let Some(game) = game else {
        let request = RunRequest { seed, ..RunRequest::default() };
        let campaigns = GamesScreen::play(Entrance { player, request }, &mut cx);
        return Ok(ui::show(cx, campaigns)?);
    };
    let (practised, level) = match Path::new(&game) {
        file if is_level_file(file) => (Practised::File(file.into()), level.or(Some(1))),
        _ => (Practised::Campaign(game.clone()), level),
    };
    let list = practised.list(&cx.content)?;
    let count = list.len();
    match level {
        None => {
            let request = run.request(seed, &list, &cx.content)?;
            let screen = Entrance { player, request }.to(list, &cx);
            Ok(ui::show_boxed(cx, screen)?)
        }
        Some(number) if (1..=count).contains(&number) => {
            let practice = CampaignScreen::practise(list, number - 1, seed, &mut cx).following_edits(practised, &cx);
            Ok(ui::show(cx, practice)?)
        }
        Some(number) => anyhow::bail!(BadUsage(format!("`{game}` has no level {number}; its levels are 1 to {count}"))),
    }
}
