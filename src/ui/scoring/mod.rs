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
use super::widgets::{Dialog, Entry, Menu, Tabs, centred, draw_help, draw_lines, fit, page, wrap};
use super::{Context, ViewContext};
use crate::base::Problem;
use crate::content::Content;
use crate::match3::{Counts, Points, Rule, short_number};
use crate::modding::{PointsChange, ScoringDraft, WinRate};

pub(super) struct ScoringScreen {
    rulesets: Vec<String>,
    tabs: Tabs,
    /// That of the ruleset on show, which is the last, and any others with changes to save.
    sheets: Vec<Sheet>,
    /// Whether to save before leaving.
    question: Option<Dialog<LeaveChoice>>,
}

#[derive(Clone, Copy)]
enum LeaveChoice {
    Save,
    Discard,
    Stay,
}

#[derive(Clone)]
enum SheetRow {
    /// With the rule's id.
    Rule(String),
    Save,
}

/// One ruleset's part of the screen.
struct Sheet {
    draft: ScoringDraft,
    rows: Menu<SheetRow>,
    usual: WinRate,
    changed: Option<WinRate>,
}

impl ScoringScreen {
    pub(super) fn new(cx: &Context) -> Result<Self, Problem> {
        // Those in which points decide a level come first.
        let mut all: Vec<_> = cx.content.rulebook.rulesets().collect();
        all.sort_by_key(|ruleset| ruleset.contract != Counts::Points);

        let tabs = Tabs::new(all.iter().map(|ruleset| ruleset.name.get(cx.view.lang).to_owned()));
        let rulesets: Vec<String> = all.iter().map(|ruleset| ruleset.id.clone()).collect();
        let first = Sheet::open(rulesets.first().map_or("", String::as_str), cx)?;
        Ok(Self { rulesets, tabs, sheets: vec![first], question: None })
    }

    fn show_selected(&mut self, cx: &Context) -> Result<(), Problem> {
        let ruleset = &self.rulesets[self.tabs.selected()];
        let known = self.sheets.iter().position(|sheet| sheet.draft.ruleset == *ruleset);
        let sheet = match known {
            Some(nth) => self.sheets.remove(nth),
            None => Sheet::open(ruleset, cx)?,
        };
        // A sheet that is dropped stops its bot.
        self.sheets.retain(|other| !other.draft.is_saved());
        self.sheets.push(sheet);
        Ok(())
    }

    fn leave(&mut self, cx: &Context) -> Go {
        if self.sheets.iter().all(|sheet| sheet.draft.is_saved()) {
            return Go::Back;
        }
        let choices = [
            Entry::new(LeaveChoice::Save, t!(cx, "scoring.save")),
            Entry::new(LeaveChoice::Discard, t!(cx, "scoring.discard")),
        ];
        self.question = Some(Dialog::new(t!(cx, "scoring.unsaved"), Vec::new(), choices).escape(LeaveChoice::Stay));
        Go::Stay
    }

    fn save_all(&mut self, cx: &mut Context) -> Result<(), Problem> {
        for sheet in &mut self.sheets {
            if !sheet.draft.is_saved() {
                sheet.save(cx)?;
            }
        }
        Ok(())
    }

    /// Left and right change a rule's points, and choosing a rule gives it its usual points again.
    fn edit(&mut self, input: Input, cx: &mut Context) -> Result<(), Problem> {
        let Some(sheet) = self.sheets.last_mut() else { return Ok(()) };
        if let Some(sign) = input.side_step(&cx.view.keys)
            && let Some(SheetRow::Rule(id)) = sheet.rows.selected()
        {
            sheet.draft.change(id, sign.into());
            sheet.refresh(cx);
            return Ok(());
        }
        match sheet.rows.input(input, cx) {
            Some(SheetRow::Save) => self.save_all(cx),
            // A click only selects.
            Some(SheetRow::Rule(id)) if input.key().is_some() && sheet.draft.points.contains_key(&id) => {
                sheet.draft.points.remove(&id);
                sheet.refresh(cx);
                Ok(())
            }
            _ => {
                self.tabs.input(input, cx);
                self.show_selected(cx)
            }
        }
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
            let usual = fit(&usual_points(rule, draft, &cx.view), 30);
            let note = match draft.points.get(&*rule.id) {
                Some(PointsChange::Fixed(points)) => format!("{usual} → ‹ {points} ›"),
                Some(&PointsChange::Scaled(hundredths)) => {
                    format!("({usual}) ‹ × {} ›", short_number(f64::from(hundredths) / 100.0, cx.view.lang))
                }
                None => format!("‹ {usual} ›"),
            };
            Entry::new(SheetRow::Rule(rule.id.to_string()), name_of(rule, cx.view.lang)).note(note)
        };
        let state = if draft.is_saved() { String::new() } else { t!(cx, "scoring.unsaved") };
        let save = Entry::new(SheetRow::Save, t!(cx, "scoring.save")).note(state);
        self.rows.refill(draft.rules.iter().map(row).chain([save]));
        self.changed =
            (!draft.points.is_empty()).then(|| WinRate::measure(&draft.ruleset, draft.scripts(), &cx.content));
    }

    fn save(&mut self, cx: &mut Context) -> Result<(), Problem> {
        self.draft.write()?;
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
        let compare = |stat: &dyn Fn(&WinRate) -> String| {
            let shown = self.rates().map(|rate| if rate.is_done() { stat(rate) } else { "…".into() });
            shown.collect::<Vec<_>>().join(" → ")
        };
        let mean = |total: u64, rate: &WinRate| (total as f64 / rate.games.max(1) as f64).round();
        let wins = compare(&|rate| t!(cx, "scoring.percent", n = mean(100 * rate.wins, rate)));
        let score = compare(&|rate| mean(rate.score, rate).to_string());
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

/// Without this mod: a number, or a formula.
fn usual_points(rule: &Rule, draft: &ScoringDraft, cx: &ViewContext) -> String {
    let points = match (rule.unscaled_points(), draft.formulas.get(&*rule.id)) {
        (Some(Points::Fixed(points)), _) => points.to_string(),
        (Some(_), Some(formula)) => formula.clone(),
        (Some(_), None) => t!(cx, "scoring.formula"),
        (None, _) => t!(cx, "scoring.one_each"),
    };
    let scale = rule.points_scale();
    if scale == 1.0 { points } else { format!("({points}) × {}", short_number(scale, cx.lang)) }
}

impl Screen for ScoringScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(question) = &mut self.question {
            let Some(answer) = question.input(input, cx) else { return Go::Stay };
            self.question = None;
            return match answer {
                LeaveChoice::Save => match self.save_all(cx) {
                    Ok(()) => Go::Back,
                    Err(problem) => Go::stay_with_error(&problem, cx),
                },
                LeaveChoice::Discard => Go::Back,
                LeaveChoice::Stay => Go::Stay,
            };
        }
        if input.cancels(&cx.view.keys) {
            return self.leave(cx);
        }
        match self.edit(input, cx) {
            Ok(()) => Go::Stay,
            Err(problem) => Go::stay_with_error(&problem, cx),
        }
    }

    fn tick(&mut self, _: Duration, _: &mut Context) -> Go {
        for sheet in &mut self.sheets {
            sheet.usual.poll();
            if let Some(changed) = &mut sheet.changed {
                changed.poll();
            }
        }
        Go::Stay
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        self.sheets.last()?.rates().any(|rate| !rate.is_done()).then_some(Duration::from_millis(100))
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &t!(cx, "scoring.title"), &t!(cx, "scoring.keys"));
        let heights = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(2), Constraint::Length(2)];
        let [tabs, rows, formula, bot] = Layout::vertical(heights).areas(inside);
        self.tabs.draw(Rect { height: 1, ..tabs }, buf, cx);
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.rows.draw(centred(rows, 70, rows.height), buf, cx);
            // Its row may have had to cut it.
            if let Some(SheetRow::Rule(id)) = sheet.rows.selected()
                && let Some(whole) = sheet.draft.formulas.get(id)
            {
                draw_help(formula, buf, cx, whole);
            }
            let lines: Vec<_> =
                sheet.bot_lines(cx).into_iter().flat_map(|line| wrap(&line.centered(), bot.width)).collect();
            draw_lines(bot, buf, &lines);
        }
        if let Some(question) = &mut self.question {
            question.draw(area, buf, cx);
        }
    }
}
