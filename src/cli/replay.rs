//! `potager replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{GlobalOptions, report};
use crate::base::{Location, Problem, printable};
use crate::progress::{Replay, ReplayDoubt};
use crate::ui;

const MOST_TOLD: usize = 50;

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// A replay; `potager paths` says where they are kept
    file: PathBuf,
    /// Play it again with no screen, and exit 1 if the result differs
    #[arg(long)]
    verify: bool,
}

pub(super) fn run(args: &ReplayArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    let mut replay = Replay::load(&args.file)?;
    let content = global.content();
    let file = Location::path(&args.file);
    let locate = |problem: Problem| Problem { place: problem.place.or(Some(file.clone())), ..problem };
    let doubt = replay.find_scripts(&content);
    if let Some(doubt) = &doubt {
        // Today's mods stand in for its own only now, so only now must they be sound.
        report::require_sound(content.script_problems())?;
        for warning in warnings(doubt).into_iter().take(MOST_TOLD) {
            report::print(&file.warning(warning));
        }
    }
    if args.verify {
        let result = replay.verify(&content.into()).map_err(locate)?;
        return Ok(writeln!(io::stdout(), "{file}: verified: {}", printable(&result))?);
    }
    let mut cx = global.context(content)?;
    let viewer = ui::viewer(replay, doubt, &mut cx).map_err(locate)?;
    Ok(ui::show_boxed(cx, viewer)?)
}

fn warnings(doubt: &ReplayDoubt) -> Vec<String> {
    match doubt {
        ReplayDoubt::Edited => {
            vec!["the scripts were edited while this level was played, so it may not replay as it went".into()]
        }
        ReplayDoubt::OtherMods(differences) => differences.iter().map(ToString::to_string).collect(),
        ReplayDoubt::OtherScripts => vec!["it does not carry its scripts, and they have changed since".into()],
    }
}
