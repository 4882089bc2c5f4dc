//! Asks who is playing, opens that player's save, and deals with one that cannot be opened.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::content::Daylight;
use crate::progress::{DamagedSave, Name, OpenError, Save, SaveFile, local_day};
use crate::ui::input::{Arrow, Code, Input, Key};
use crate::ui::scenery::Banner;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Dialog, Entry, Menu, TextField, draw_lines, fit, wrap};
use crate::ui::{Context, ViewContext};

/// What the save is wanted for. It may turn the player down, with its reason.
pub(super) type OnOpen = Rc<dyn Fn(SaveFile, &mut Context) -> Result<Go, String>>;

pub(super) struct PlayerScreen {
    title: String,
    takes_newcomers: bool,
    on_open: OnOpen,
    field: TextField,
    known: Menu<Name>,
    /// The usual player's name, or one from the command line. It is tried without asking.
    given: Option<Name>,
    refusal: String,
    damage: Option<(SaveFile, Dialog<DamageChoice>)>,
}

#[derive(Clone)]
enum DamageChoice {
    Backup(Save),
    Afresh,
    Cancel,
}

impl PlayerScreen {
    /// Takes any name, new or known.
    pub(super) fn anyone(title: String, given: Option<Name>, on_open: OnOpen, cx: &Context) -> Self {
        let last_played = |save: &Save| {
            let played = save.campaigns.values().map(|progress| progress.played).max();
            Some(played.map(|at| local_day(at).to_string()).unwrap_or_default())
        };
        Self { takes_newcomers: true, given, ..Self::returning(title, last_played, on_open, cx) }
    }

    /// Takes only a name that has a save, and lists the players for whom there is a `note`.
    pub(super) fn returning(
        title: String,
        note: impl Fn(&Save) -> Option<String>,
        on_open: OnOpen,
        cx: &Context,
    ) -> Self {
        let entry = |save: Save| Some(Entry::new(save.name.clone(), save.name.to_string()).note(note(&save)?));
        Self {
            title,
            takes_newcomers: false,
            on_open,
            field: TextField::new("", Name::LONGEST),
            known: Menu::new(cx.unsaved.all_saves(&cx.home.saves).into_iter().filter_map(entry)),
            given: None,
            refusal: String::new(),
            damage: None,
        }
    }

    /// Fills a name in, for Enter to accept or typing to replace.
    pub(super) fn suggesting(self, name: Option<Name>) -> Self {
        match name {
            Some(name) => Self { field: TextField::suggesting(&name.to_string(), Name::LONGEST), ..self },
            None => self,
        }
    }

    /// Only changes who is playing.
    pub(super) fn switch(cx: &Context) -> Self {
        Self::anyone(t!(cx, "menu.who"), None, Rc::new(|_, _| Ok(Go::Back)), cx)
    }

    fn open(&mut self, name: Name, cx: &mut Context) -> Go {
        if !self.takes_newcomers && !cx.unsaved.has_save(&cx.home.saves, &name) {
            self.refusal = t!(cx, "menu.no_such_player", name = name);
            return Go::Stay;
        }
        self.refusal = match cx.unsaved.open(&cx.home.saves, name.clone()) {
            Ok((save_file, None)) => return self.proceed(save_file, cx),
            Ok((save_file, Some(damage))) => {
                self.damage = Some((save_file, recovery_dialog(damage, cx)));
                String::new()
            }
            Err(OpenError::InUse) => t!(cx, "menu.in_use", name = name),
            Err(OpenError::Newer) => t!(cx, "menu.newer_save", name = name),
            Err(OpenError::Unreadable(problem)) => problem.to_string(),
        };
        Go::Stay
    }

    fn proceed(&mut self, save_file: SaveFile, cx: &mut Context) -> Go {
        let before = cx.player.replace(save_file.save.name.clone());
        (self.on_open)(save_file, cx).unwrap_or_else(|reason| {
            cx.player = before;
            self.refusal = reason;
            Go::Stay
        })
    }

    fn recover(&mut self, mut save_file: SaveFile, recovery: DamageChoice, cx: &mut Context) -> Go {
        match recovery {
            DamageChoice::Cancel => return Go::Stay,
            DamageChoice::Backup(backup) => save_file.save = backup,
            DamageChoice::Afresh => {}
        }
        cx.save_game(Some(&save_file));
        self.proceed(save_file, cx)
    }
}

fn recovery_dialog(DamagedSave { set_aside, backup }: DamagedSave, cx: &Context) -> Dialog<DamageChoice> {
    let what = match set_aside.as_deref().and_then(|path| path.file_name()) {
        Some(file) => t!(cx, "menu.set_aside", file = file.display()),
        None => t!(cx, "menu.save_gone"),
    };
    let backup_note = t!(cx, if backup.is_some() { "menu.has_backup" } else { "menu.no_backup" });
    let backup = backup.map(|backup| Entry::new(DamageChoice::Backup(backup), t!(cx, "menu.use_backup")));
    let others = [
        Entry::new(DamageChoice::Afresh, t!(cx, "menu.afresh")),
        Entry::new(DamageChoice::Cancel, t!(cx, "menu.cancel")),
    ];
    Dialog::new(t!(cx, "menu.damaged"), vec![what.into(), backup_note.into()], backup.into_iter().chain(others))
        .escape(DamageChoice::Cancel)
}

impl Screen for PlayerScreen {
    fn tick(&mut self, _: std::time::Duration, cx: &mut Context) -> Go {
        self.given.take().map_or(Go::Stay, |name| self.open(name, cx))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some((save_file, mut dialog)) = self.damage.take() {
            if let Some(recovery) = dialog.input(input, cx) {
                return self.recover(save_file, recovery, cx);
            }
            self.damage = Some((save_file, dialog));
            return Go::Stay;
        }
        if self.field.input(input) {
            self.refusal.clear();
            return Go::Stay;
        }
        if TextField::is_cancelled_by(input, cx) {
            return Go::Back;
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

    fn takes_as_text(&self, key: Key) -> bool {
        key.typed().is_some()
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        if let Some((_, dialog)) = &mut self.damage {
            return dialog.draw(area, buf, cx);
        }
        let rows = self.known.height().saturating_add(8);
        let inside = Banner::at(Daylight::Dawn).page(rows, &t!(cx, "menu.name_keys"), area, buf, cx);
        let heights = [2, 1, 1, 3, 1].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let [title, question, field, refusal, heading, known] =
            Layout::vertical(heights).areas(inside.centered_horizontally(Constraint::Length(54)));
        draw_lines(title, buf, &[Line::styled(fit(&self.title, title.width), cx.theme.accent())]);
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
