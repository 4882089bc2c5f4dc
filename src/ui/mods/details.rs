//! What there is to say of one mod or, given None, of the built-in content.

use std::path::is_separator;

use ratatui::text::{Line, Span};

use crate::base::{Location, Problem, printable};
use crate::content::{Content, Mod};
use crate::script::Origin;
use crate::ui::{Context, ViewContext};

/// A text that starts with a path, from the mods folder or the content's where it lies in one.
pub(crate) fn shorten_path<'a>(text: &'a str, content: &Content) -> &'a str {
    let folders = [&content.paths.mods_folder, &content.folder].into_iter().flatten();
    folders
        .filter_map(|folder| text.strip_prefix(&*Location::path(folder).file)?.strip_prefix(is_separator))
        .next()
        .unwrap_or(text)
}

/// Its place and cause, and the line that it is about.
pub(crate) fn problem_lines(problem: &Problem, content: &Content, cx: &ViewContext) -> Vec<Line<'static>> {
    let style = if problem.is_error { cx.theme.bad() } else { cx.theme.warning() };
    let Some(place) = &problem.place else { return vec![problem.cause.clone().into()] };
    let lead = format!("{}: ", shorten_path(&place.to_string(), content));
    let mut lines = vec![Line::from(vec![Span::styled(lead, style), problem.cause.clone().into()])];
    if let Some(number) = place.line
        && let Some(excerpt) = &place.excerpt
    {
        lines.push(Line::styled(format!("{number:>4} │ {:.200}", excerpt.trim()), cx.theme.dim()));
    }
    lines
}

fn problems<'a>(of: Option<&'a Mod>, cx: &'a Context) -> impl Iterator<Item = &'a Problem> {
    cx.content.problems.iter().chain(&cx.themes.problems).filter(move |problem| {
        let is_in = |found: &Mod| found.has(problem);
        of.map_or_else(|| !cx.content.mods.iter().any(is_in), is_in)
    })
}

pub(super) fn error_count(of: Option<&Mod>, cx: &Context) -> usize {
    problems(of, cx).filter(|problem| problem.is_error).count()
}

pub(super) fn describe_setting(of: Option<&Mod>, key: &str, cx: &Context) -> Vec<Line<'static>> {
    let Some(setting) = of.and_then(|found| found.setting(key)) else { return Vec::new() };
    let about = setting.about.iter().map(|about| about.get(cx.view.lang).to_owned().into());
    about.chain([Line::styled(t!(cx, "mods.default", value = setting.default), cx.view.theme.dim())]).collect()
}

pub(super) fn describe_mod(of: Option<&Mod>, cx: &Context) -> Vec<Line<'static>> {
    let content = &cx.content;
    let origin = of.map_or(Origin::BuiltIn, |found| Origin::Mod(found.name.as_str().into()));
    let files = || content.rulebook.files.iter().filter(|file| file.origin == origin);
    let ids =
        |list: fn(&crate::script::LoadedFile) -> &Vec<String>| files().flat_map(list).cloned().collect::<Vec<_>>();
    let mut adds = ids(|file| &file.defined);
    let replaces = ids(|file| &file.replaced);
    // The built-in packages have hundreds of ids, which would bury the rest.
    adds.retain(|id| !replaces.contains(id) && (of.is_some() || !id.contains(':')));
    let campaigns = content.campaigns.iter().filter(|one| one.origin == origin);
    let themes = content.themes.iter().filter(|theme| of.is_some_and(|found| found.has_file(&theme.name)));
    let place = of.map(|found| &found.path).or(content.folder.as_ref());

    let manifest = of.and_then(|found| found.manifest.as_deref());
    let needs = manifest.iter().flat_map(|manifest| &manifest.needs).map(|(id, versions)| format!("{id} {versions}"));
    let languages = content.languages.iter().filter(|file| of.is_some_and(|found| found.has_file(&file.source.name)));

    let author = manifest.and_then(|manifest| manifest.author.as_deref());

    let facts: [(&str, Vec<String>); 10] = [
        ("mods.author", author.iter().map(|name| printable(name).into()).collect()),
        ("mods.needs", needs.map(|need| printable(&need).into()).collect()),
        ("mods.from", vec![place.map_or_else(|| t!(cx, "mods.embedded"), |path| path.display().to_string())]),
        ("mods.adds", adds),
        ("mods.replaces", replaces),
        ("mods.changes", ids(|file| &file.changed)),
        ("mods.campaigns", campaigns.map(|campaign| campaign.name.get(cx.view.lang).into()).collect()),
        ("mods.themes", themes.map(|theme| shorten_path(&theme.name, content).into()).collect()),
        ("mods.languages", languages.map(|file| file.lang.to_string()).collect()),
        (
            "mods.left_out",
            files().filter(|file| file.is_dropped).map(|file| shorten_path(&file.name, content).into()).collect(),
        ),
    ];
    let mut lines: Vec<_> = problems(of, cx).flat_map(|problem| problem_lines(problem, content, &cx.view)).collect();
    if !lines.is_empty() {
        lines.push(Line::default());
    }
    if let Some(about) = manifest.and_then(|manifest| manifest.about.as_ref()) {
        lines.push(about.get(cx.view.lang).to_owned().into());
    }
    for (key, values) in facts {
        if values.is_empty() {
            continue;
        }
        let label = Span::styled(format!("{} ", t!(cx, key)), cx.view.theme.accent());
        let separator = if values.iter().any(|value| value.contains(',')) { "; " } else { ", " };
        lines.push(Line::from(vec![label, values.join(separator).into()]));
    }
    let remark = match of {
        None => t!(cx, "mods.how", folder = cx.home.mods.display()),
        Some(found) if found.is_on_command_line => t!(cx, "mods.from_command_line"),
        Some(_) => return lines,
    };
    lines.push(Line::default());
    lines.push(Line::styled(remark, cx.view.theme.dim()));
    lines
}
