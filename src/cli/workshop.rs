//! `potager workshop`.

use std::path::PathBuf;

use super::GlobalOptions;
use crate::script::Deadline;
use crate::ui::{self, WorkshopScreen};

#[derive(clap::Args)]
pub(super) struct WorkshopArgs {
    /// A text board or a level to start from. It is read again whenever it is saved
    #[arg(value_name = "BOARD or LEVEL.toml")]
    file: Option<PathBuf>,
    /// The ruleset to start with
    #[arg(long, value_name = "ID")]
    rules: Option<String>,
}

pub(super) fn run(args: WorkshopArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    let _deadline = Deadline::for_key();
    let cx = global.context(global.content())?;
    let workshop = WorkshopScreen::new(args.file.as_deref(), args.rules.as_deref(), &cx)?;
    Ok(ui::show(cx, workshop)?)
}
