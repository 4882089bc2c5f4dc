//! The screen on which any action is given other keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::keys::{Arrow, Code, Key, KeyAction, Scope};
use crate::ui::hints::{all_keys, key_name};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, centred, draw_lines, page, panel, wrap};
use crate::ui::{Context, ViewContext};

pub(super) struct KeysScreen {
    rows: Menu<KeysRow>,
    /// The next key is for this action, which keeps those keys beside it.
    waiting: Option<(KeyAction, Vec<Key>)>,
    message: Line<'static>,
}

#[derive(Clone, Copy)]
enum KeysRow {
    Action(KeyAction),
    ResetAll,
}

impl KeysScreen {
    pub(super) fn new(cx: &Context) -> Self {
        Self { rows: Menu::new(entries(cx)), waiting: None, message: Line::default() }
    }

    fn bind(&mut self, action: KeyAction, kept: Vec<Key>, key: Key, cx: &mut Context) {
        let name = key_name(key, &cx.view);
        let (words, style) = match cx.view.keys.rebind(&mut cx.settings.bindings, action, kept, key) {
            Ok(None) => return,
            Ok(Some(loser)) => {
                (t!(cx, "keys.taken_from", key = name, action = label(loser, &cx.view)), cx.view.theme.warning())
            }
            Err(owner) => (t!(cx, "keys.only_key", key = name, action = label(owner, &cx.view)), cx.view.theme.bad()),
        };
        self.message = Line::styled(words, style).centered();
    }

    fn browse(&mut self, input: Input, cx: &mut Context) {
        match (input.action(Scope::Menu, &cx.view.keys), self.rows.selected().copied()) {
            (Some(KeyAction::Move(Arrow::Right)), Some(KeysRow::Action(action))) => {
                self.waiting = Some((action, cx.view.keys.keys(action).collect()));
            }
            (Some(KeyAction::Move(Arrow::Left)), Some(KeysRow::Action(action))) => {
                cx.settings.bindings.remove(&action);
            }
            _ => match self.rows.input(input, cx) {
                Some(KeysRow::Action(action)) => self.waiting = Some((action, Vec::new())),
                Some(KeysRow::ResetAll) => cx.settings.bindings.clear(),
                None => {}
            },
        }
    }
}

fn label(action: KeyAction, cx: &ViewContext) -> String {
    t!(cx, &format!("keys.do_{}", action.name()))
}

fn entries(cx: &Context) -> Vec<Entry<KeysRow>> {
    let heading = |action: KeyAction| match action.scopes() {
        [Scope::Menu] => "keys.in_menus",
        [Scope::Level, ..] => "keys.in_levels",
        [Scope::Maze] => "keys.in_mazes",
        [Scope::Replay] => "keys.in_replays",
        [Scope::Workshop] => "keys.in_workshop",
        _ => "keys.everywhere",
    };
    let actions: Vec<_> = KeyAction::all().collect();
    let mut entries = Vec::new();
    for group in actions.chunk_by(|&one, &other| heading(one) == heading(other)) {
        entries.push(Entry::heading(t!(cx, heading(group[0]))));
        for &action in group {
            entries.push(Entry::new(KeysRow::Action(action), label(action, &cx.view)).note(all_keys(action, &cx.view)));
        }
        entries.push(Entry::heading(""));
    }
    entries.push(Entry::new(KeysRow::ResetAll, t!(cx, "keys.reset")));
    entries
}

impl Screen for KeysScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let before = cx.settings.bindings.clone();
        if input.key().is_some() {
            self.message = Line::default();
        }
        match (self.waiting.clone(), input.key()) {
            (Some((action, kept)), Some(key)) => {
                self.waiting = None;
                if (key.code != Code::Esc || action == KeyAction::Back) && !key.is_reserved() {
                    self.bind(action, kept, key.lowercase(), cx);
                }
            }
            (Some(_), None) => {
                if input.click().is_some() || input.cancels(&cx.view.keys) {
                    self.waiting = None;
                }
            }
            (None, _) if input.cancels(&cx.view.keys) => return Go::Back,
            (None, _) => self.browse(input, cx),
        }
        if cx.settings.bindings != before {
            cx.save_settings();
            self.rows.refill(entries(cx));
        }
        Go::Stay
    }

    fn takes_as_text(&self, _: Key) -> bool {
        self.waiting.is_some()
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let hints = t!(cx, if self.waiting.is_some() { "keys.waiting_keys" } else { "keys.keys" });
        let inside = page(centred(area, 68, area.height), buf, cx, &t!(cx, "keys.title"), &hints);
        let [rows, message] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(inside);
        self.rows.draw(rows, buf, cx);
        draw_lines(message, buf, &wrap(&self.message, message.width));
        if let Some((action, _)) = self.waiting {
            let inside = panel(centred(area, 44, 5), buf, cx, &label(action, cx));
            draw_lines(inside, buf, &[Line::default(), Line::from(t!(cx, "keys.press")).centered()]);
        }
    }
}
