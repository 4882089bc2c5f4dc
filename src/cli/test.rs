//! `potager test`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::report::{self, Reported};
use super::{GlobalOptions, check};
use crate::base::{Location, Problem, Source, did_you_mean, printable};
use crate::content::{
    Content, ContentPaths, MANIFEST, Mod, ModSettings, ModTest, TestFile, TestKeys, is_mod, package_around, package_id,
    read, real_path,
};
use crate::modding::{Finding, run_test};
use crate::script::{Origin, SettingValue};

#[derive(clap::Args)]
pub(super) struct TestArgs {
    /// Mods, or single tests. By default, the package that you are in, or else all that the game would load
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(TestArgs { mut paths }: TestArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    if paths.is_empty()
        && let Some(package) = package_around(&Path::new(".").join(MANIFEST))
    {
        paths.push(package);
    }
    let content = check::load(&paths, global);
    let is_asked = |problem: &&Problem| problem.place.as_ref().is_some_and(|place| is_within(&place.file, &paths));
    // A mod that is left out has no tests to fail.
    let unloaded =
        content.errors().filter(|error| content.mods.iter().any(|found| !found.is_loaded && found.has(error)));
    report::require_sound(&unloaded.filter(is_asked).cloned().collect::<Vec<_>>())?;
    if test(&paths, &content, &mut io::stdout())? == 0 {
        let cause = "there is no test here; tests are the `.toml` files in a mod's `tests/`";
        return Err(paths.first().map_or(Problem::new(cause), |path| Location::path(path).error(cause)).into());
    }
    Ok(())
}

fn is_within(file: &str, paths: &[PathBuf]) -> bool {
    paths.is_empty() || paths.iter().any(|path| real_path(file).starts_with(real_path(path)))
}

fn name(file: &TestFile) -> &str {
    match &file.source {
        Ok(source) => &source.name,
        Err(problem) => problem.place.as_ref().map_or("", |place| &place.file),
    }
}

/// Plays the tests in those paths, and returns how many there were. It fails if one does.
pub(super) fn test(paths: &[PathBuf], content: &Content, out: &mut dyn Write) -> anyhow::Result<usize> {
    let mut files: Vec<TestFile> = content.tests.iter().filter(|file| is_within(name(file), paths)).cloned().collect();
    for path in paths.iter().filter(|path| !is_mod(path)) {
        if files.iter().all(|known| real_path(name(known)) != real_path(path)) {
            let package = package_around(path).and_then(|folder| package_id(&folder)).map(Into::into);
            files.push(TestFile { source: read(path), origin: Origin::Mod("".into()), package });
        }
    }
    let mut loaded = None;
    let mut failed = 0;
    for file in &files {
        let findings = play(file, content, &mut loaded).unwrap_or_else(|problem| vec![Finding { problem, note: None }]);
        writeln!(out, "{} {}", if findings.is_empty() { "ok  " } else { "FAIL" }, printable(name(file)))?;
        for finding in &findings {
            report::print_with_note(&finding.problem, finding.note.as_deref());
        }
        if !findings.is_empty() {
            failed += 1;
        }
    }
    if !files.is_empty() {
        writeln!(out, "{} passed, {failed} failed.", files.len() - failed)?;
    }
    anyhow::ensure!(failed == 0, Reported);
    Ok(files.len())
}

/// `loaded` is the content of the test before, which most often serves again.
fn play(file: &TestFile, all: &Content, loaded: &mut Option<Content>) -> Result<Vec<Finding>, Problem> {
    let source = file.source.clone()?;
    let paths = paths_for(file, &source, all)?;
    let content = loaded.take().filter(|content| content.paths == paths).unwrap_or_else(|| Content::load(&paths));
    let content = loaded.insert(content);
    if let Some(error) = content.script_problems().iter().find(|problem| problem.is_error) {
        return Err(error.clone());
    }
    let findings = run_test(&ModTest::read(&source, file.package.as_deref(), &content.rulebook)?, &content.rulebook);
    for line in content.rulebook.take_printed() {
        report::say(&line);
    }
    findings
}

/// A test must pass on every machine, so a package's is played without the player's settings and unrelated mods.
fn paths_for(file: &TestFile, source: &Source, all: &Content) -> Result<ContentPaths, Problem> {
    let mut paths = ContentPaths { settings: Default::default(), ..all.paths.clone() };
    let settings = TestKeys::parse(source)?.settings;
    if let Some(id) = &file.package
        && !settings.is_empty()
    {
        paths.settings.insert(id.to_string(), settings.clone());
    }
    if file.origin == Origin::BuiltIn {
        return Ok(ContentPaths { mods_folder: None, mods: Vec::new(), ..paths });
    }
    let package = all.mods.iter().find(|found| found.is_loaded && Some(&*found.id) == file.package.as_deref());
    for (name, value) in &settings {
        check_setting(package, name, value).map_err(|cause| source.whole().error(cause))?;
    }
    if let Some(package) = package {
        paths.disabled.extend(unrelated_mods(package, all).iter().map(|found| found.name.clone()));
    }
    Ok(paths)
}

fn check_setting(package: Option<&Mod>, name: &str, value: &SettingValue) -> Result<(), String> {
    match package.and_then(|found| found.setting(name)) {
        Some(setting) => match setting.objection(value) {
            Some(objection) => Err(format!("the setting `{name}` {objection}")),
            None => Ok(()),
        },
        None => {
            let declared = package.map(|found| found.settings(&ModSettings::new())).unwrap_or_default();
            Err(format!("there is no setting `{name}`{}", did_you_mean(name, declared.keys())))
        }
    }
}

/// The mods that a package neither needs nor wants, even by way of another.
fn unrelated_mods<'a>(package: &'a Mod, all: &'a Content) -> Vec<&'a Mod> {
    let mut unrelated: Vec<&Mod> = all.mods.iter().collect();
    let mut pending = vec![package];
    while let Some(found) = pending.pop() {
        let mut ids = vec![&found.id];
        if let Some(manifest) = &found.manifest {
            ids.extend(manifest.needs.keys().chain(&manifest.wants));
        }
        pending.extend(unrelated.extract_if(.., |other| ids.contains(&&other.id)));
    }
    unrelated
}
