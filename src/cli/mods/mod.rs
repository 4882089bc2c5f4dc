//! `potager mods`.

mod list;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::report::{self, say};
use super::{GlobalOptions, check, test};
use crate::base::{Location, Problem, printable};
use crate::content::{Content, ContentPaths, Home, MANIFEST, Mod};
use crate::modding::{self, Installed};
use crate::progress::SettingsFile;

#[derive(clap::Subcommand)]
pub(super) enum ModsCommand {
    /// Show each mod, its version, and whether it loads
    List {
        /// Print JSON, for programs
        #[arg(long)]
        json: bool,
    },
    /// Check a zip, a folder or a script, and put it into your mods folder in place of any other version
    Install { path: PathBuf },
    /// Move a mod from your mods folder to removed-mods. Its saves and settings stay
    Remove { id: String },
    /// Switch a mod on
    Enable { id: String },
    /// Switch a mod off
    Disable { id: String },
    /// Check and test a package, and write it as ID-VERSION.zip into the current folder
    Pack { folder: PathBuf },
}

pub(super) fn run(command: ModsCommand, global: &GlobalOptions) -> anyhow::Result<()> {
    match command {
        ModsCommand::List { json } => list::run(&global.content(), json),
        ModsCommand::Pack { folder } => pack(&folder, global),
        ModsCommand::Install { path } => change(global, |home, content| install(&path, home, content)),
        ModsCommand::Remove { id } => change(global, |home, content| remove(&id, home, content)),
        ModsCommand::Enable { id } => change(global, |home, content| switch(content.installed_mod(&id)?, true, home)),
        ModsCommand::Disable { id } => change(global, |home, content| switch(content.installed_mod(&id)?, false, home)),
    }
}

/// Changes the player's mods, and prints what was done and whatever that broke.
fn change(
    global: &GlobalOptions,
    action: impl FnOnce(&Home, &Content) -> anyhow::Result<String>,
) -> anyhow::Result<()> {
    let home = global.home()?;
    let installed = || Content::load(&ContentPaths { mods: Vec::new(), ..global.paths_in(Some(&home)) });
    let before = installed();
    let done = action(&home, &before)?;
    // Another mod may have needed this one.
    for problem in installed().errors().filter(|problem| !before.problems.contains(problem)) {
        report::print(&Problem { is_error: false, ..problem.clone() });
    }
    Ok(writeln!(io::stdout(), "{}", printable(&done))?)
}

fn title(found: &Mod) -> String {
    found.version().map_or_else(|| found.name.clone(), |version| format!("{} {version}", found.name))
}

fn install(path: &Path, home: &Home, content: &Content) -> anyhow::Result<String> {
    let Installed { new, kept } = match modding::install(path, home, content) {
        Ok(installed) => installed,
        Err(problems) => {
            for problem in &problems {
                report::print(problem);
            }
            say("Nothing was installed.");
            anyhow::bail!(report::Reported);
        }
    };
    say_what_is_kept(&kept);
    if content.paths.disabled.contains(&new.name) {
        say(&printable(&format!("It is switched off; run `potager mods enable {}`.", new.name)));
    }
    Ok(format!("Installed {} as {}", title(&new), new.path.display()))
}

fn say_what_is_kept(places: &[PathBuf]) {
    for place in places {
        say(&printable(&format!("What it replaces is kept in {}.", place.display())));
    }
}

fn remove(id: &str, home: &Home, content: &Content) -> anyhow::Result<String> {
    let found = content.installed_mod(id)?;
    let mut done = format!("Removed {}.", title(found));
    for place in modding::remove(found, home, content)? {
        done += &format!(" Its files are kept in {}.", place.display());
    }
    if !found.is_on {
        // Installed again, it should play.
        switch(found, true, home)?;
    }
    Ok(done)
}

fn switch(found: &Mod, is_on: bool, home: &Home) -> anyhow::Result<String> {
    let (mut file, _) = SettingsFile::open(&home.settings);
    let mut settings = file.stored.clone();
    if is_on {
        settings.disabled_mods.remove(&found.name);
    } else {
        settings.disabled_mods.insert(found.name.clone());
    }
    file.save(&settings)?;
    Ok(format!("Switched {} {}.", title(found), if is_on { "on" } else { "off" }))
}

fn pack(folder: &Path, global: &GlobalOptions) -> anyhow::Result<()> {
    if !folder.join(MANIFEST).is_file() {
        let cause = "give a folder with a `mod.toml`, as `potager new mod NAME` writes";
        return Err(Location::path(folder).error(cause).into());
    }
    let asked = [folder.to_owned()];
    let content = check::load(&asked, global);
    check::check(&asked, &content, &mut io::stderr())?;
    test::test(&asked, &content, &mut io::stderr())?;
    let packed = content.mods.iter().rfind(|found| found.is_on_command_line && found.is_loaded);
    let manifest = packed
        .and_then(|found| found.manifest.as_ref())
        .ok_or(Location::path(folder).error("this mod does not load"))?;
    let target = std::env::current_dir()?.join(format!("{}-{}.zip", manifest.id, manifest.version));
    say_what_is_kept(&modding::pack(folder, &target, &global.home()?)?);
    Ok(writeln!(io::stdout(), "{}", printable(&target.to_string_lossy()))?)
}
