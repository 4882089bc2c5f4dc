//! `potager check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::{ProgressFinish, ProgressIterator};

use super::GlobalOptions;
use super::report::{Reported, print_with_note};
use crate::base::{Location, Problem, Source};
use crate::content::{Content, LevelFile, MANIFEST, is_header, is_level_file, is_mod, package_around, read, real_path};
use crate::match3::Layout;
use crate::modding::{Checker, Finding};
use crate::script::{Origin, inexact_powers};
use crate::ui::{language_problems, theme_problems};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// Mods, scripts, levels, themes or text boards. By default, all that the game would load
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(CheckArgs { paths }: CheckArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    // A campaign is checked as its folder.
    let as_folder = |path: PathBuf| if path.is_file() && is_header(&path) { path.with_file_name(".") } else { path };
    let paths: Vec<_> = paths.into_iter().map(as_folder).collect();
    check(&paths, &load(&paths, global), &mut std::io::stdout())
}

/// The content, with the mods that these paths are or are part of.
pub(super) fn load(paths: &[PathBuf], global: &GlobalOptions) -> Content {
    let mut content_paths = global.paths();
    for path in paths {
        if path.exists()
            && let Some(package) = package_around(path)
        {
            content_paths.mods.push(package);
        } else if is_mod(path) {
            content_paths.mods.push(path.clone());
        }
    }
    Content::load(&content_paths)
}

/// Prints what it finds, and writes how much that was to `out`.
pub(super) fn check(paths: &[PathBuf], content: &Content, out: &mut dyn Write) -> anyhow::Result<()> {
    let scope = CheckScope::new(paths, content);
    let mut checker = Checker::new(&content.rulebook);
    let scripts: Vec<&Source> =
        content.scripts.files.iter().map(|file| &file.source).filter(|script| scope.has(script)).collect();
    let mut problems = content.problems.clone();
    problems.extend(theme_problems(&content.themes));
    problems.extend(language_problems(&content.languages));
    problems.extend_from_slice(&content.replacements);
    for script in &scripts {
        problems.extend(inexact_powers(script));
    }
    for problem in problems {
        checker.report(problem, None);
    }
    let levels = levels_asked(paths, &scope, content, &mut checker);
    let files = content.campaigns.iter().flat_map(|campaign| &campaign.levels).chain(&levels);
    let every_level: Vec<_> = files.filter_map(LevelFile::match3).cloned().collect();
    let has_built_ins =
        content.scripts.files.iter().any(|file| file.origin == Origin::BuiltIn && scope.has(&file.source));
    checker.try_scripts(&every_level, has_built_ins);
    try_levels(&levels, &scope, content, &mut checker);
    checker.report_warnings();
    let levels = levels.len();
    let mut findings = checker.findings;
    findings.retain(|finding| !scope.is_another_mods(&finding.problem));

    let themes = content.themes.iter().filter(|theme| scope.has(theme)).count();
    if let [folder] = paths
        && folder.is_dir()
        && !folder.join(MANIFEST).exists()
        && scripts.len() + themes + content.languages.len() + levels + findings.len() == 0
    {
        return Err(Location::path(folder).error("there is no script or level here").into());
    }
    conclude(findings, scripts.len(), levels, out)
}

fn levels_asked(paths: &[PathBuf], scope: &CheckScope, content: &Content, checker: &mut Checker) -> Vec<LevelFile> {
    let mut levels = Vec::<LevelFile>::new();
    for campaign in &content.campaigns {
        levels.extend(campaign.levels.iter().filter(|level| scope.has(&level.source)).cloned());
    }
    for path in paths.iter().flat_map(|path| loose_files(path)) {
        let is_new = levels.iter().all(|known| real_path(&*known.source.name) != real_path(&path));
        match read_loose(&path, content) {
            Ok(Some(level)) if is_new => levels.push(level),
            Ok(_) => {}
            Err(problem) => checker.report(problem, None),
        }
    }
    levels
}

fn try_levels(levels: &[LevelFile], scope: &CheckScope, content: &Content, checker: &mut Checker) {
    // A mod's script can fail in any level, and so all of them are played with it.
    let has_script = content.scripts.files.iter().any(|file| scope.has(&file.source));
    let others = content.campaigns.iter().flat_map(|campaign| &campaign.levels);
    let played: Vec<_> = levels.iter().chain(others.filter(|level| has_script && !scope.has(&level.source))).collect();
    for file in played.into_iter().progress().with_finish(ProgressFinish::AndClear) {
        let Some(level) = file.match3() else { continue };
        let mut built_in = content.campaigns.iter().filter(|campaign| campaign.origin == Origin::BuiltIn);
        let place = file.source.whole();
        let games = if scope.has(&file.source) { 3 } else { 1 };
        let is_built_in =
            built_in.any(|campaign| campaign.levels.iter().any(|known| known.source.name == file.source.name));
        if is_built_in {
            checker.try_built_in_level(level, &place, games);
        } else {
            checker.try_level(level, &place, games);
        }
        // Playing all the built-in levels to their end would take longer than the rest of the check.
        if scope.has(&file.source) && !(is_built_in && scope.asked.is_empty()) {
            checker.try_contract(level, &file.source);
        }
    }
}

fn conclude(mut findings: Vec<Finding>, scripts: usize, levels: usize, out: &mut dyn Write) -> anyhow::Result<()> {
    // The errors come last, where they are read first.
    findings.sort_by_key(|finding| finding.problem.is_error);
    for finding in &findings {
        print_with_note(&finding.problem, finding.note.as_deref());
    }
    let errors = findings.iter().filter(|finding| finding.problem.is_error).count();
    let counts = [(scripts, "script"), (levels, "level"), (errors, "error"), (findings.len() - errors, "warning")];
    let [scripts, levels, errors_found, warnings] = counts.map(|(count, noun)| match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    });
    let written = writeln!(out, "Checked {scripts} and {levels}: {errors_found}, {warnings}.");
    anyhow::ensure!(errors == 0, Reported);
    Ok(written?)
}

/// What loading passes over: a level or a board by itself, or the levels of a campaign that lies in no `levels/`.
fn loose_files(path: &Path) -> Vec<PathBuf> {
    if !is_mod(path) {
        return vec![path.into()];
    }
    let files: Vec<_> = std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let (header, mut levels): (Vec<_>, Vec<_>) =
        (files.into_iter().filter(|file| is_level_file(file) && file.is_file())).partition(|file| is_header(file));
    levels.sort();
    if header.is_empty() { Vec::new() } else { levels }
}

fn read_loose(path: &Path, content: &Content) -> Result<Option<LevelFile>, Problem> {
    if is_level_file(path) {
        content.read_level(path).map(Some)
    } else {
        Layout::read(&read(path)?, &content.rulebook.definitions()).map(|_| None)
    }
}

/// What was asked about. The player's other mods load too, since it may need them, but are not reported on.
struct CheckScope {
    asked: Vec<PathBuf>,
    other_mods: Vec<PathBuf>,
}

impl CheckScope {
    fn new(paths: &[PathBuf], content: &Content) -> Self {
        let asked: Vec<PathBuf> = paths.iter().map(real_path).collect();
        let is_apart = |path: &PathBuf| asked.iter().all(|asked| !asked.starts_with(path) && !path.starts_with(asked));
        let mut other_mods = Vec::new();
        if !asked.is_empty() {
            other_mods = content.mods.iter().map(|found| real_path(&found.path)).filter(is_apart).collect();
        }
        Self { asked, other_mods }
    }

    fn has(&self, file: &Source) -> bool {
        if self.asked.is_empty() {
            return true;
        }
        let path = real_path(&*file.name);
        self.asked.iter().any(|asked| path.starts_with(asked))
    }

    fn is_another_mods(&self, problem: &Problem) -> bool {
        problem
            .place
            .as_ref()
            .is_some_and(|place| self.other_mods.iter().any(|path| real_path(&*place.file).starts_with(path)))
    }
}
