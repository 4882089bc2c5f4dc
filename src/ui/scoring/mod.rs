//! The Scoring screen: a ruleset's points, to change and save as a mod, with what that does to a bot's games.

#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::input::Input;
use super::looks::name_of;
use super::screen::{Go, Screen};
use super::widgets::{Dialog, Entry, Menu, Tabs, centred, draw_lines, page, wrap};
use super::{Context, ViewContext};
use crate::base::Problem;
use crate::content::Content;
use crate::keys::{Arrow, KeyAction, Scope};
use crate::match3::{Counts, Points, Rule};
use crate::modding::{ScoringDraft, WinRate};
use crate::progress::write_file;

pub(super) struct ScoringScreen {
    rulesets: Vec<String>,
    tabs: Tabs,
    /// That of the ruleset on show, which is the last, and any others with changes to save.
    sheets: Vec<Sheet>,
    /// Whether to save before leaving.
    question: Option<Dialog<Option<bool>>>,
}

/// One ruleset's part of the screen.
struct Sheet {
    draft: ScoringDraft,
    /// A rule's id, or None to save.
    rows: Menu<Option<String>>,
    usual: WinRate,
    changed: Option<WinRate>,
}

impl ScoringScreen {
    pub(super) fn new(cx: &Context) -> Result<Self, Problem> {
        // Those in which points decide a level come first.
        let mut all: Vec<_> = cx.content.rulebook.rulesets().collect();
        all.sort_by_key(|ruleset| ruleset.contract != Counts::Points);
        let rulesets = || all.iter();
        let tabs = Tabs::new(rulesets().map(|ruleset| ruleset.name.get(cx.view.lang).to_owned()));
        let rulesets: Vec<String> = rulesets().map(|ruleset| ruleset.id.clone()).collect();
        let first = Sheet::open(rulesets.first().map_or("", String::as_str), cx)?;
        Ok(Self { rulesets, tabs, sheets: vec![first], question: None })
    }

    fn show_selected(&mut self, cx: &Context) -> Result<(), Problem> {
        let ruleset = &self.rulesets[self.tabs.selected()];
        let known = self.sheets.iter().position(|sheet| sheet.draft.ruleset == *ruleset);
        let sheet = known.map_or_else(|| Sheet::open(ruleset, cx), |nth| Ok(self.sheets.remove(nth)))?;
        // A sheet that is dropped stops its bot.
        self.sheets.retain(|other| !other.draft.is_saved());
        self.sheets.push(sheet);
        Ok(())
    }

    fn leave(&mut self, cx: &Context) -> Go {
        if self.sheets.iter().all(|sheet| sheet.draft.is_saved()) {
            return Go::Back;
        }
        let choices = [(true, "scoring.save"), (false, "scoring.discard")];
        let choices = choices.map(|(saves, key)| Entry::new(Some(saves), t!(cx, key)));
        self.question = Some(Dialog::new(t!(cx, "scoring.unsaved"), Vec::new(), choices).escape(None));
        Go::Stay
    }

    fn save_all(&mut self, cx: &mut Context) -> Result<(), Problem> {
        self.sheets.iter_mut().filter(|sheet| !sheet.draft.is_saved()).try_for_each(|sheet| sheet.save(cx))
    }
}

impl Sheet {
    fn open(ruleset: &str, cx: &Context) -> Result<Self, Problem> {
        let draft = ScoringDraft::open(ruleset, &cx.home.mods, &cx.content)?;
        let usual = WinRate::measure(ruleset, draft.usual.clone(), &cx.content);
        let mut sheet = Self { draft, rows: Menu::new([]), usual, changed: None };
        sheet.refresh(cx);
        Ok(sheet)
    }

    fn refresh(&mut self, cx: &Context) {
        let draft = &self.draft;
        let row = |rule: &Rule| {
            let usual = match rule.points.first() {
                Some(Points::Fixed(points)) => points.to_string(),
                Some(Points::Scripted(_)) => t!(cx, "scoring.formula"),
                None => t!(cx, "scoring.one_each"),
            };
            let note =
                draft.points.get(&*rule.id).map_or(format!("‹ {usual} ›"), |own| format!("{usual} → ‹ {own} ›"));
            Entry::new(Some(rule.id.to_string()), name_of(rule, cx.view.lang)).note(note)
        };
        let state = if draft.is_saved() { String::new() } else { t!(cx, "scoring.unsaved") };
        self.rows.refill(draft.rules.iter().map(row).chain([Entry::new(None, t!(cx, "scoring.save")).note(state)]));
        self.changed =
            (!draft.points.is_empty()).then(|| WinRate::measure(&draft.ruleset, draft.scripts(), &cx.content));
    }

    fn save(&mut self, cx: &mut Context) -> Result<(), Problem> {
        write_file(&self.draft.path, &self.draft.text())?;
        cx.set_content(Content::load(&cx.content.paths));
        let key = if self.draft.is_in_force(&cx.content.rulebook) { "scoring.saved" } else { "scoring.overridden" };
        cx.notice = Some(t!(cx, key, file = self.draft.path.file_name().unwrap_or_default().display()));
        self.draft = ScoringDraft::open(&self.draft.ruleset, &cx.home.mods, &cx.content)?;
        self.refresh(cx);
        Ok(())
    }

    fn rates(&self) -> impl Iterator<Item = &WinRate> {
        [&self.usual].into_iter().chain(&self.changed)
    }

    fn bot_lines(&self, cx: &ViewContext) -> Vec<Line<'static>> {
        if let Some(failure) = self.rates().find_map(|rate| rate.failure.as_ref()) {
            return vec![Line::styled(failure.to_string(), cx.theme.bad())];
        } else if self.usual.is_done() && self.usual.games == 0 {
            return vec![Line::styled(t!(cx, "scoring.no_levels"), cx.theme.dim())];
        }
        let figures = |figure: &dyn Fn(&WinRate) -> String| {
            let shown = self.rates().map(|rate| if rate.is_done() { figure(rate) } else { "…".into() });
            shown.collect::<Vec<_>>().join(" → ")
        };
        let mean = |total: u64, rate: &WinRate| (total as f64 / rate.games.max(1) as f64).round();
        let wins = figures(&|rate| t!(cx, "scoring.percent", n = mean(100 * rate.wins, rate)));
        let score = figures(&|rate| mean(rate.score, rate).to_string());
        let method = match self.rates().find(|rate| !rate.is_done()) {
            Some(rate) => t!(cx, "scoring.playing", n = rate.games),
            None => t!(cx, "scoring.method", n = self.usual.games),
        };
        vec![
            Line::styled(t!(cx, "scoring.bot", wins = wins, score = score), cx.theme.accent()),
            Line::styled(method, cx.theme.dim()),
        ]
    }
}

impl Screen for ScoringScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(question) = &mut self.question {
            let Some(answer) = question.input(input, cx) else { return Go::Stay };
            self.question = None;
            return match answer {
                Some(true) => self.save_all(cx).map_or_else(|problem| Go::nowhere(&problem, cx), |()| Go::Back),
                Some(false) => Go::Back,
                None => Go::Stay,
            };
        }
        let Some(sheet) = self.sheets.last_mut().filter(|_| !input.cancels(&cx.view.keys)) else {
            return self.leave(cx);
        };
        let done = match (input.action(Scope::Menu, &cx.view.keys), sheet.rows.selected().cloned()) {
            (Some(KeyAction::Move(side @ (Arrow::Left | Arrow::Right))), Some(Some(id))) => {
                sheet.draft.change(&id, if side == Arrow::Left { -1 } else { 1 });
                sheet.refresh(cx);
                Ok(())
            }
            _ => match sheet.rows.input(input, cx) {
                Some(None) => self.save_all(cx),
                // A click only selects.
                Some(Some(id)) if input.key().is_some() && sheet.draft.points.remove(&id).is_some() => {
                    sheet.refresh(cx);
                    Ok(())
                }
                _ => {
                    self.tabs.input(input, cx);
                    self.show_selected(cx)
                }
            },
        };
        done.map_or_else(|problem| Go::nowhere(&problem, cx), |()| Go::Stay)
    }

    fn tick(&mut self, _: Duration, _: &mut Context) -> Go {
        let rates = self.sheets.iter_mut().flat_map(|sheet| [&mut sheet.usual].into_iter().chain(&mut sheet.changed));
        rates.for_each(WinRate::poll);
        Go::Stay
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        self.sheets.last()?.rates().any(|rate| !rate.is_done()).then_some(Duration::from_millis(100))
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &t!(cx, "scoring.title"), &t!(cx, "scoring.keys"));
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [tabs, rows, bot] = Layout::vertical(heights).spacing(1).areas(inside);
        self.tabs.draw(tabs, buf, cx);
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.rows.draw(centred(rows, 56, rows.height), buf, cx);
            let lines: Vec<_> =
                sheet.bot_lines(cx).into_iter().flat_map(|line| wrap(&line.centered(), bot.width)).collect();
            draw_lines(bot, buf, &lines);
        }
        if let Some(question) = &mut self.question {
            question.draw(area, buf, cx);
        }
    }
}
