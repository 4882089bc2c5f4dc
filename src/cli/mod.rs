//! The command line: one file for each command.

mod check;
mod daily;
mod global;
mod mods;
mod new;
mod paths;
mod play;
mod replay;
mod report;
mod resolve;
mod run_args;
mod serve;
mod sim;
mod test;
mod workshop;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use global::GlobalOptions;

use crate::base::printable;
use crate::content::{EmbeddedFolders, use_embedded};

/// A match-3 game for the terminal whose rules are Lua scripts. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "potager", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    global: GlobalOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a game
    Play(play::PlayArgs),
    /// Print your result on the daily level, to paste to a friend
    Daily(daily::DailyArgs),
    /// Run the rules on a text board, and show each wave
    Resolve(resolve::ResolveArgs),
    /// Write a working start for a mod, language, figure, bonus, scoring, level or campaign
    New(new::NewArgs),
    /// Open a board to paint and try mods on
    Workshop(workshop::WorkshopArgs),
    /// Find the errors in mods and levels, and warn of what cannot be meant
    Check(check::CheckArgs),
    /// Play a mod's tests
    Test(test::TestArgs),
    /// List, install, remove, switch and pack mods
    #[command(subcommand)]
    Mods(mods::ModsCommand),
    /// Let a bot play, and report how hard each level is
    Sim(sim::SimArgs),
    /// Let another program play a level, over standard input and output
    Serve(serve::ServeArgs),
    /// Show a recorded game, or check it with no screen
    Replay(replay::ReplayArgs),
    /// Print where content, mods, saves, replays, settings and the log are
    Paths,
}

/// Runs the command that the process's arguments name, and returns its exit status: 0 when it is done, 1 for bad
/// content or a refused turn, and 2 for bad usage.
pub fn run(embedded: EmbeddedFolders) -> ExitCode {
    use_embedded(embedded);
    let Arguments { command, mut global } = Arguments::try_parse().unwrap_or_else(|error| harmless(error).exit());
    global.gather_mods(std::env::args_os());
    let outcome = match command {
        None => play::menu(&global),
        Some(Command::Play(args)) => play::run(args, &global),
        Some(Command::Daily(args)) => daily::run(args, &global),
        Some(Command::Replay(args)) => replay::run(&args, &global),
        Some(Command::Resolve(args)) => resolve::run(args, &global),
        Some(Command::New(args)) => new::run(args, &global),
        Some(Command::Workshop(args)) => workshop::run(args, &global),
        Some(Command::Check(args)) => check::run(args, &global),
        Some(Command::Test(args)) => test::run(args, &global),
        Some(Command::Mods(command)) => mods::run(command, &global),
        Some(Command::Sim(args)) => sim::run(args, &global),
        Some(Command::Serve(args)) => serve::run(args, &global),
        Some(Command::Paths) => paths::run(&global),
    };
    outcome.map_or_else(report::conclude, |()| ExitCode::SUCCESS)
}

/// The same complaint, quoting no argument that a terminal would obey. A shell's `*` can bring in any file's name.
fn harmless(error: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
    Arguments::try_parse_from(arguments).err().unwrap_or(error)
}
