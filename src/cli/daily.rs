//! `potager daily`.

use std::io::Write;

use super::{GlobalOptions, report};
use crate::base::Problem;
use crate::progress::{Name, all_saves, today};
use crate::ui::{describe_today, time_to_next_level};

#[derive(clap::Args)]
pub(super) struct DailyArgs {
    /// Whose result. Without it, whoever played last
    #[arg(long, value_name = "NAME", value_parser = Name::new)]
    player: Option<Name>,
}

pub(super) fn run(DailyArgs { player }: DailyArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    let cx = global.context(global.content())?;
    let save = all_saves(&cx.home.saves).into_iter().find(|save| player.as_ref().is_none_or(|name| *name == save.name));
    if let (Some(name), None) = (player, &save) {
        anyhow::bail!(Problem::new(format!("there is no player called `{name}`")));
    }
    writeln!(std::io::stdout(), "{}", describe_today(save.as_ref(), today(), &cx)?)?;
    // It is no part of what is pasted to a friend.
    report::say(&time_to_next_level(&cx));
    Ok(())
}
