//! `potager replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{GlobalOptions, report};
use crate::base::{Location, Problem};
use crate::progress::Replay;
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
    let replay = Replay::load(&args.file)?;
    let content = global.sound_content()?;
    let file = Location::path(&args.file);
    let locate = |problem: Problem| Problem { place: problem.place.or(Some(file.clone())), ..problem };
    let differences = replay.mod_differences(&content);
    differences.iter().take(MOST_TOLD).for_each(|difference| report::print(&file.warning(difference.to_string())));
    if replay.is_edited() {
        report::print(
            &file.warning("the scripts were edited while this level was played, so it may not replay as it went"),
        );
    } else if differences.is_empty() && replay.has_other_scripts(&content) {
        report::print(&file.warning("the scripts have changed since this was recorded"));
    }
    if args.verify {
        let result = replay.verify(&content.into()).map_err(locate)?;
        return Ok(writeln!(io::stdout(), "{file}: verified: {result}")?);
    }
    let mut cx = global.context(content)?;
    let viewer = ui::viewer(replay, &mut cx).map_err(locate)?;
    Ok(ui::show_boxed(cx, viewer)?)
}
