//! What a run came to: on screen, and as a few lines with which a friend can play the same one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::words::terms_text;
use crate::base::Namespace;
use crate::campaign::{Collection, LevelList, PastRun};
use crate::match3::Rules;
use crate::ui::looks::name_of;
use crate::ui::shelf::{Shelf, ShelfPlace, brief_total};
use crate::ui::{Context, ViewContext};

pub(crate) struct RunSummary {
    pub lines: Vec<Line<'static>>,
    run: PastRun,
    rules: Rules,
    to_paste: String,
}

impl RunSummary {
    pub(crate) fn new(run: &PastRun, list: &LevelList, collection: &Collection, cx: &ViewContext) -> Self {
        let score = t!(cx, "runs.score", score = run.score, best = run.feats.best_turn);
        let facts = format!("{} · {score}", reached(run, cx));
        let terms = run.terms.as_ref().map(|terms| terms_text(terms, collection, cx));
        let mut lines = vec![Line::styled(facts.clone(), Style::new().bold())];
        lines.extend(terms.clone().map(|terms| Line::styled(terms, cx.theme.dim())));

        let rules = collection.rules.clone();
        let names = run.relics.iter().filter_map(|id| rules.find(id)).map(|id| name_of(&rules[id], cx.lang));
        let title = ["Potager".into(), list.name.get(cx.lang).to_owned()].into_iter().chain(terms);
        let mut to_paste = vec![title.collect::<Vec<_>>().join(" · "), facts, squares(run, list)];
        to_paste.push(names.collect::<Vec<_>>().join(", "));
        to_paste.extend(command(run, list, collection));
        to_paste.retain(|line| !line.is_empty());
        Self { lines, run: run.clone(), rules, to_paste: to_paste.join("\n") }
    }

    pub(crate) fn copy(&self, cx: &mut Context) {
        cx.clipboard = Some(self.to_paste.clone());
        cx.notice = Some(t!(cx, "runs.copied", last_line = self.to_paste.lines().last().unwrap_or_default()));
    }

    /// The relics that it ended with, each over its total.
    pub(crate) fn shelf(&self, room: Rect, cx: &ViewContext) -> Shelf {
        let place = |id: &String| {
            let label = brief_total(self.run.feats.of_relic(id), cx);
            Some(ShelfPlace { relic: Some(self.rules.find(id)?), label, ..ShelfPlace::default() })
        };
        let places: Vec<_> = self.run.relics.iter().filter_map(place).collect();
        let place_width = (room.width / places.len().max(1) as u16).clamp(6, 15);
        Shelf::new(places, place_width, if room.height >= 36 { 5 } else { 2 }, cx)
    }

    pub(crate) fn draw_shelf(&self, shelf: &Shelf, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        shelf.draw(area, &self.rules.ruleset.kinds, &self.rules, buf, cx);
    }
}

pub(super) fn reached(run: &PastRun, cx: &ViewContext) -> String {
    let key = if run.is_won { "runs.won_and_reached" } else { "runs.reached" };
    t!(cx, key, level = run.level.get(cx.lang), n = run.round)
}

/// One for each level of the list.
fn squares(run: &PastRun, list: &LevelList) -> String {
    let square = |round: usize| match round {
        _ if run.is_won || round < run.round => '🟩',
        _ if round == run.round => '🟥',
        _ => '⬛',
    };
    (1..=list.len().min(40)).map(square).collect()
}

fn command(run: &PastRun, list: &LevelList, collection: &Collection) -> Option<String> {
    let terms = run.terms.as_ref()?;
    let mut command = format!("potager play {} --seed {}", list.id, terms.seed);
    if terms.stake > 1 {
        command += &format!(" --stake {}", terms.stake);
    }
    if let Some(kit) = &terms.kit {
        command += &format!(" --kit {}", Namespace::of(&collection.rules.ruleset.id).shorten(kit));
    }
    let code = collection.lock_code(terms);
    if !code.is_empty() {
        command += &format!(" --locked {code}");
    }
    Some(command)
}
