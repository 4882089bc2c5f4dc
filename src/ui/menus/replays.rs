//! The list of replays.

use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::base::Problem;
use crate::campaign::{AnyRecording, LevelList};
use crate::content::Landscape;
use crate::progress::{ModDifference, Replay, ReplayDoubt, Summary, all_replays, local_day};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, draw_help, draw_lines, pad, page};
use crate::ui::{Context, ViewContext, level, maze};

/// The screen that shows a replay of either game, once its scripts are found.
pub(crate) fn viewer(replay: Replay, doubt: Option<ReplayDoubt>, cx: &mut Context) -> Result<Box<dyn Screen>, Problem> {
    let landscape = landscape_of(&replay.summary, cx);
    let screen: Box<dyn Screen> = match replay.recording {
        AnyRecording::Maze(recording) => Box::new(maze::MazeViewer::new(recording, cx)),
        AnyRecording::Match3(recording) => match (level::LevelViewer::replay(recording, landscape, cx), &doubt) {
            (Ok(viewer), _) => Box::new(viewer),
            // A ruleset that is missing went with one of those mods.
            (Err(_), Some(doubt @ ReplayDoubt::OtherMods(_))) => return Err(Problem::new(warning(doubt, cx))),
            (Err(problem), _) => return Err(problem),
        },
    };
    if let Some(doubt) = &doubt {
        cx.notice = Some(warning(doubt, cx));
    }
    Ok(screen)
}

/// A replay has only the names of its level and of its campaign, and in practice not even that of the campaign.
pub(super) fn landscape_of(summary: &Summary, cx: &Context) -> Landscape {
    let mut landscape = Landscape::default();
    for list in LevelList::all(&cx.content, local_day(summary.played)) {
        if list.name == summary.campaign {
            landscape = list.front_page.landscape;
        } else if !summary.campaign.is_empty() {
            continue;
        }
        if let Some(entry) = (0..list.len()).map(|index| list.entry(index)).find(|entry| entry.name == summary.level) {
            return entry.landscape;
        }
    }
    landscape
}

fn warning(doubt: &ReplayDoubt, cx: &Context) -> String {
    let in_words = |difference: &ModDifference| match difference {
        ModDifference::Missing(name) => t!(cx, "replays.missing", name = name),
        ModDifference::Added(name) => t!(cx, "replays.added", name = name),
        ModDifference::Changed { what, then, now } => t!(cx, "replays.changed", what = what, then = then, now = now),
    };
    match doubt {
        ReplayDoubt::Edited => t!(cx, "app.edited_replay"),
        ReplayDoubt::OtherScripts => t!(cx, "app.other_scripts"),
        ReplayDoubt::OtherMods(differences) => {
            let list: Vec<String> = differences.iter().map(in_words).collect();
            t!(cx, "replays.other_mods", list = list.join(", "))
        }
    }
}

fn open(path: &Path, cx: &mut Context) -> Result<Box<dyn Screen>, Problem> {
    let mut replay = Replay::load(path)?;
    let doubt = replay.find_scripts(&cx.content);
    viewer(replay, doubt, cx)
}

pub(super) struct ReplaysScreen {
    files: Menu<PathBuf>,
}

impl ReplaysScreen {
    pub(super) fn new(cx: &Context) -> Self {
        Self {
            files: Menu::new(
                all_replays(&cx.home.replays).into_iter().map(|(path, summary)| entry(path, &summary, cx)),
            ),
        }
    }
}

fn entry(path: PathBuf, summary: &Summary, cx: &Context) -> Entry<PathBuf> {
    let player = summary.player.as_ref().map_or_else(|| t!(cx, "campaign.practice"), ToString::to_string);
    let label = format!("{}  {} {}", local_day(summary.played), pad(&player, 12), summary.level.get(cx.view.lang));
    Entry::new(path, label).note(t!(
        cx,
        if summary.won { "replays.won" } else { "replays.lost" },
        score = summary.score
    ))
}

impl Screen for ReplaysScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let Some(path) = self.files.input(input, cx) else { return Go::Stay };
        open(&path, cx).map(Go::Push).unwrap_or_else(|problem| Go::stay_with_error(&problem, cx))
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &t!(cx, "menu.replays"), &t!(cx, "replays.keys"));
        let [list, file] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1).areas(inside);
        self.files.draw(list, buf, cx);
        match self.files.selected().and_then(|path| path.file_name()) {
            Some(name) => draw_help(file, buf, cx, &name.to_string_lossy()),
            None => draw_lines(list, buf, &[Line::from(t!(cx, "replays.none")).centered()]),
        }
    }
}
