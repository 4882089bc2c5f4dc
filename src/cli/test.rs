//! `potager test`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::report::{self, Reported};
use super::{GlobalOptions, check};
use crate::base::{Location, Problem, Source, did_you_mean, printable};
use crate::content::{
    Content, ContentPaths, ModTest, TestFile, TestKeys, is_mod, package_around, package_id, read, real_path,
};
use crate::modding::{Finding, run_test};
use crate::script::Origin;

#[derive(clap::Args)]
pub(super) struct TestArgs {
    /// Mods, or single tests. By default, the package that you are in, or else all that the game would load
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(TestArgs { mut paths }: TestArgs, global: &GlobalOptions) -> anyhow::Result<()> {
    paths.extend(package_around(&Path::new(".").join("a")).filter(|_| paths.is_empty()));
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
        findings.iter().for_each(|finding| report::print_with_note(&finding.problem, finding.note.as_deref()));
        failed += usize::from(!findings.is_empty());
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
    content.rulebook.take_printed().iter().for_each(|line| report::say(line));
    findings
}

/// A test must pass on every machine, so a package's is played without the player's settings and unrelated mods.
fn paths_for(file: &TestFile, source: &Source, all: &Content) -> Result<ContentPaths, Problem> {
    let mut paths = ContentPaths { settings: Default::default(), ..all.paths.clone() };
    let settings = TestKeys::parse(source)?.settings;
    let own = all.mods.iter().find(|found| found.is_loaded && Some(&*found.id) == file.package.as_deref());
    let declared = own.map(|found| found.settings(&paths.settings)).unwrap_or_default();
    for (name, value) in settings.iter().filter(|_| file.origin != Origin::BuiltIn) {
        match own.and_then(|found| found.setting(name)) {
            Some(setting) if setting.value(Some(value)) == *value => {}
            Some(_) => return Err(source.whole().error(format!("the setting `{name}` cannot be {value}"))),
            None => {
                return Err(source
                    .whole()
                    .error(format!("there is no setting `{name}`{}", did_you_mean(name, declared.keys()))));
            }
        }
    }
    paths.settings.extend(file.package.as_deref().filter(|_| !settings.is_empty()).map(|id| (id.to_owned(), settings)));
    if file.origin == Origin::BuiltIn {
        return Ok(ContentPaths { mods_folder: None, mods: Vec::new(), ..paths });
    }
    let mut pending: Vec<_> = Vec::from_iter(own);
    let mut unrelated: Vec<_> = all.mods.iter().collect();
    while let Some(found) = pending.pop() {
        let ids = found.manifest.iter().flat_map(|manifest| manifest.needs.keys().chain(&manifest.wants));
        let ids: Vec<_> = ids.chain([&found.id]).collect();
        pending.extend(unrelated.extract_if(.., |other| ids.contains(&&other.id)));
    }
    paths.disabled.extend(unrelated.iter().filter(|_| own.is_some()).map(|found| found.name.clone()));
    Ok(paths)
}
