//! Asks who is playing, opens that player's save, and deals with one that cannot be opened.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::progress::{Account, Mishap, Name, Refusal, Save, all_saves};
use crate::ui::Context;
use crate::ui::input::{Arrow, Code, Input};
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Dialog, Entry, Menu, TextField, centred, draw_lines, page, wrap};

/// What the save is wanted for. It may turn the player down, with its reason.
pub(super) type Then = Rc<dyn Fn(Account, &mut Context) -> Result<Go, String>>;

pub(super) struct PlayerScreen {
    title: String,
    takes_newcomers: bool,
    then: Then,
    field: TextField,
    known: Menu<Name>,
    /// A name from the command line, which is tried without asking.
    given: Option<Name>,
    refusal: String,
    mishap: Option<(Account, Dialog<Remedy>)>,
}

#[derive(Clone)]
enum Remedy {
    Backup(Save),
    Afresh,
    Cancel,
}

impl PlayerScreen {
    /// Takes any name, new or known.
    pub(super) fn anyone(title: String, given: Option<Name>, then: Then, cx: &Context) -> Self {
        let entry = |save: Save| {
            let played = save.campaigns.values().map(|standing| standing.played).max();
            Entry::new(save.name.clone(), save.name.to_string()).note(played.map(|at| at.date()).unwrap_or_default())
        };
        let known = Menu::new(all_saves(&cx.home.saves).into_iter().map(entry));
        let field = TextField::new("", Name::LONGEST);
        Self { title, takes_newcomers: true, then, field, known, given, refusal: String::new(), mishap: None }
    }

    /// Takes only a name that has a save.
    pub(super) fn returning(title: String, then: Then, cx: &Context) -> Self {
        Self { takes_newcomers: false, ..Self::anyone(title, None, then, cx) }
    }

    fn open(&mut self, name: Name, cx: &mut Context) -> Go {
        if !self.takes_newcomers && !Account::exists(&cx.home.saves, &name) {
            self.refusal = t!(cx, "menu.no_such_player", name = name);
            return Go::Stay;
        }
        self.refusal = match Account::open(&cx.home.saves, name.clone()) {
            Ok((account, None)) => return self.proceed(account, cx),
            Ok((account, Some(mishap))) => {
                self.mishap = Some((account, offer(mishap, cx)));
                String::new()
            }
            Err(Refusal::InUse) => t!(cx, "menu.in_use", name = name),
            Err(Refusal::Newer) => t!(cx, "menu.newer_save", name = name),
            Err(Refusal::Unreadable(problem)) => problem.to_string(),
        };
        Go::Stay
    }

    fn proceed(&mut self, account: Account, cx: &mut Context) -> Go {
        (self.then)(account, cx).unwrap_or_else(|reason| {
            self.refusal = reason;
            Go::Stay
        })
    }

    fn remedy(&mut self, mut account: Account, remedy: Remedy, cx: &mut Context) -> Go {
        match remedy {
            Remedy::Cancel => return Go::Stay,
            Remedy::Backup(backup) => account.save = backup,
            Remedy::Afresh => {}
        }
        if let Err(problem) = account.write() {
            cx.report_unsaved(&problem);
        }
        self.proceed(account, cx)
    }
}

fn offer(Mishap { set_aside, backup }: Mishap, cx: &Context) -> Dialog<Remedy> {
    let what = match set_aside.as_deref().and_then(|path| path.file_name()) {
        Some(file) => t!(cx, "menu.set_aside", file = file.display()),
        None => t!(cx, "menu.save_gone"),
    };
    let hope = t!(cx, if backup.is_some() { "menu.has_backup" } else { "menu.no_backup" });
    let backup = backup.map(|backup| Entry::new(Remedy::Backup(backup), t!(cx, "menu.use_backup")));
    let others = [Entry::new(Remedy::Afresh, t!(cx, "menu.afresh")), Entry::new(Remedy::Cancel, t!(cx, "menu.cancel"))];
    Dialog::new(t!(cx, "menu.damaged"), vec![what.into(), hope.into()], backup.into_iter().chain(others))
        .escape(Remedy::Cancel)
}

impl Screen for PlayerScreen {
    fn tick(&mut self, _: std::time::Duration, cx: &mut Context) -> Go {
        self.given.take().map_or(Go::Stay, |name| self.open(name, cx))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some((account, mut dialog)) = self.mishap.take() {
            if let Some(remedy) = dialog.input(input, cx) {
                return self.remedy(account, remedy, cx);
            }
            self.mishap = Some((account, dialog));
            return Go::Stay;
        }
        if input.cancels() {
            return Go::Back;
        }
        if self.field.input(input) {
            self.refusal.clear();
            return Go::Stay;
        }
        let chosen = match (input.key().map(|key| key.code), Name::new(&self.field.text())) {
            (Some(Code::Enter), Ok(typed)) => Some(typed),
            (Some(Code::Arrow(Arrow::Up | Arrow::Down)), Ok(_)) if self.known.height() > 0 => {
                self.field = TextField::new("", Name::LONGEST);
                None
            }
            _ => self.known.input(input, cx),
        };
        chosen.map_or(Go::Stay, |name| self.open(name, cx))
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        if let Some((_, dialog)) = &mut self.mishap {
            return dialog.draw(area, buf, cx);
        }
        let card = centred(area, 60, self.known.height().saturating_add(11));
        let inside = page(card, buf, cx, &self.title, &t!(cx, "menu.keys"));
        let heights = [1, 1, 3, 1].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let [question, field, refusal, heading, known] = Layout::vertical(heights).areas(inside);
        draw_lines(question, buf, &[t!(cx, "menu.name").into()]);
        self.field.draw(field, buf, cx);
        draw_lines(refusal, buf, &wrap(&Line::styled(self.refusal.as_str(), cx.theme.bad()), refusal.width));
        let words = match self.known.height() {
            0 if self.takes_newcomers => String::new(),
            0 => t!(cx, "menu.no_players"),
            _ => t!(cx, "menu.known_players"),
        };
        draw_lines(heading, buf, &[Line::styled(words, cx.theme.dim())]);
        self.known.draw_with_focus(known, buf, cx, self.field.text().trim().is_empty());
    }
}
