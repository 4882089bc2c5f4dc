//! `potager paths`.

use std::io::Write;

use super::GlobalOptions;

pub(super) fn run(global: &GlobalOptions) -> anyhow::Result<()> {
    let home = global.home()?;
    let content = global.paths().content_folder().unwrap_or_else(|| "(embedded in the program)".into());
    let places = [
        ("content", content),
        ("mods", home.mods),
        ("saves", home.saves),
        ("replays", home.replays),
        ("settings", home.settings),
        ("log", home.log),
    ];
    for (name, path) in places {
        writeln!(std::io::stdout(), "{name:9}{}", crate::base::printable(&path.to_string_lossy()))?;
    }
    Ok(())
}
