//! The workshop's menus, and what their entries do.

use super::questions::{Format, Question, Topic};
use super::{Hand, Overlay, WorkshopScreen};
use crate::match3::{Asks, Choice, Turn};
use crate::ui::Context;
use crate::ui::board::name_of;
use crate::ui::guide::RulesScreen;
use crate::ui::input::{Code, Key};
use crate::ui::screen::Go;
use crate::ui::widgets::{Dialog, Entry};
use crate::workbench::{Brush, plant_apart};

#[derive(Clone)]
pub(super) enum Command {
    Open(Page),
    Ask(Topic),
    Step,
    Finish,
    Undo,
    Paint(Brush),
    Plant(String),
    Use(String, Option<Choice>),
    Switch(String),
    Rules,
    Close,
    Leave,
}

#[derive(Clone)]
pub(super) enum Page {
    Menu,
    Brushes,
    Figures,
    Bonuses,
    /// For the bonus with this id.
    Kinds(String),
    Rulesets,
    Boards,
    Saving,
}

/// The pages that the digits open, from 1, and their titles.
const NUMBERED: [(Page, &str); 5] = [
    (Page::Figures, "workshop.figures"),
    (Page::Bonuses, "workshop.bonuses"),
    (Page::Rulesets, "workshop.rulesets"),
    (Page::Boards, "workshop.boards"),
    (Page::Saving, "workshop.saving"),
];

impl Command {
    /// No letter is a command, since any can be a kind.
    pub(super) fn of_key(key: Key) -> Option<Self> {
        Some(match key.code {
            Code::Enter => Self::Step,
            Code::End => Self::Finish,
            Code::Backspace => Self::Undo,
            Code::Delete => Self::Paint(Brush::Filler),
            Code::Tab => Self::Open(Page::Brushes),
            Code::Esc => Self::Open(Page::Menu),
            Code::Char('?') => Self::Rules,
            _ => Self::Open(NUMBERED.get(key.digit()?.checked_sub(1)?)?.0.clone()),
        })
    }
}

impl WorkshopScreen {
    pub(super) fn obey(&mut self, command: Command, cx: &mut Context) -> Go {
        match command {
            Command::Open(page) => return self.show(Overlay::Choice(self.page(page, cx))),
            Command::Ask(topic) => return self.show(Overlay::Question(Question::new(topic, self, cx))),
            Command::Step => self.news = (!self.table.step()).then(|| t!(cx, "workshop.no_wave")),
            Command::Finish => self.table.finish(),
            Command::Undo => self.news = (!self.table.undo()).then(|| t!(cx, "workshop.no_undo")),
            Command::Paint(brush) => {
                self.brush = brush;
                self.paint(self.cursor, true);
            }
            Command::Plant(id) => self.plant(id, cx),
            Command::Use(id, choice) => return self.use_bonus(id, choice, cx),
            Command::Switch(id) => {
                let before = std::mem::replace(&mut self.draft.level.rules, id);
                match self.draft.rules(&cx.content) {
                    Ok(rules) => self.table.set_rules(rules),
                    Err(problem) => (self.draft.level.rules, self.broken) = (before, Some(problem)),
                }
            }
            Command::Rules => return Go::push(RulesScreen::of_level(self.draft.level.clone().into())),
            Command::Close => {}
            Command::Leave => return Go::Back,
        }
        Go::Stay
    }

    pub(super) fn show(&mut self, overlay: Overlay) -> Go {
        self.overlay = Some(overlay);
        Go::Stay
    }

    pub(super) fn plant(&mut self, id: String, cx: &Context) {
        let (rules, mut board) = (self.table.rules(), self.table.view().board.clone());
        let figure = rules.find(&id).and_then(|id| rules[id].figure());
        if figure.is_some_and(|figure| plant_apart(figure, self.table.kinds(), &mut board, self.cursor)) {
            self.table.edit(true, |shown, _| *shown = board);
            self.hand = Hand::Planted(id);
        } else {
            (self.hand, self.news) = (Hand::Free, Some(t!(cx, "workshop.no_picture")));
        }
    }

    fn use_bonus(&mut self, id: String, choice: Option<Choice>, cx: &mut Context) -> Go {
        let rules = self.table.rules();
        match rules.find(&id).and_then(|id| rules[id].bonus()).map(|bonus| bonus.asks) {
            Some(Asks::AimAndKind) if choice.is_none() => return self.obey(Command::Open(Page::Kinds(id)), cx),
            Some(Asks::AimAndCell) => self.hand = Hand::Aiming(id, self.cursor),
            _ => drop(self.play(Turn::Bonus { id, at: self.cursor, choice }, cx)),
        }
        Go::Stay
    }

    fn page(&self, page: Page, cx: &Context) -> Dialog<Command> {
        let rules = self.table.rules();
        let entry = |command, key: &str| Entry::new(command, t!(cx, key));
        // A modder's own come first.
        let mut in_play: Vec<_> = rules.all().map(|(_, rule)| rule).filter(|rule| rule.in_play).collect();
        in_play.sort_by_key(|rule| rule.is_built_in);
        let named = |rule, command| Entry::new(command, name_of(rule, cx.lang)).note(&*rule.id);
        let (title, entries): (&str, Vec<_>) = match page {
            Page::Menu => {
                let numbered = NUMBERED.into_iter().zip(1..);
                let pages =
                    numbered.map(|((page, key), digit)| entry(Command::Open(page), key).note(format!("{digit}")));
                let first = [entry(Command::Close, "workshop.close"), entry(Command::Leave, "workshop.leave")];
                let brushes = entry(Command::Open(Page::Brushes), "workshop.brushes").note("Tab");
                let help = entry(Command::Rules, "workshop.rules").note("?");
                ("workshop.title", first.into_iter().chain(pages).chain([brushes, help]).collect())
            }
            Page::Brushes => {
                let symbol = |brush: Brush| brush.symbol(rules).to_string();
                let entry = |brush| Entry::new(Command::Paint(brush), self.brush_name(brush, cx)).note(symbol(brush));
                ("workshop.brushes", Brush::all(rules).into_iter().map(entry).collect())
            }
            Page::Figures => {
                let figures = in_play.into_iter().filter(|rule| rule.figure().is_some());
                ("workshop.figures", figures.map(|rule| named(rule, Command::Plant(rule.id.to_string()))).collect())
            }
            Page::Bonuses => {
                let bonuses = in_play.into_iter().filter(|rule| rule.bonus().is_some());
                ("workshop.bonuses", bonuses.map(|rule| named(rule, Command::Use(rule.id.to_string(), None))).collect())
            }
            Page::Kinds(id) => {
                let choose = |kind| Command::Use(id.clone(), Some(Choice::Kind(kind)));
                let entry = |&kind| Entry::new(choose(kind), self.brush_name(Brush::Kind(kind), cx));
                ("workshop.kinds", self.table.kinds().iter().map(entry).collect())
            }
            Page::Rulesets => {
                let rulesets = cx.content.book.rulesets();
                let entries = rulesets
                    .map(|set| Entry::new(Command::Switch(set.id.clone()), &set.id).note(set.name.get(cx.lang)));
                ("workshop.rulesets", entries.collect())
            }
            Page::Boards => {
                let boards = [(true, "workshop.board_dealt"), (false, "workshop.board_empty")];
                (
                    "workshop.boards",
                    boards.map(|(is_dealt, key)| entry(Command::Ask(Topic::Size { is_dealt }), key)).into(),
                )
            }
            Page::Saving => {
                let formats = [
                    (Format::Board, "workshop.as_board"),
                    (Format::Level { is_dealt: false }, "workshop.as_level"),
                    (Format::Level { is_dealt: true }, "workshop.as_dealt_level"),
                ];
                ("workshop.saving", formats.map(|(format, key)| entry(Command::Ask(Topic::Path(format)), key)).into())
            }
        };
        Dialog::new(t!(cx, title), Vec::new(), entries).escape(Command::Close)
    }

    pub(super) fn brush_name(&self, brush: Brush, cx: &Context) -> String {
        let rules = self.table.rules();
        match brush {
            Brush::Kind(kind) => rules.look(kind).name.get(cx.lang).into(),
            Brush::Filler => t!(cx, "workshop.filler"),
            Brush::Hole => t!(cx, "workshop.hole"),
            Brush::NoKind => t!(cx, "workshop.no_kind"),
            Brush::Special(id) | Brush::Tile(id) => name_of(&rules[id], cx.lang).into(),
        }
    }
}
