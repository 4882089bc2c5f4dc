//! The workshop's menus, and what their entries do.

use super::questions::{Format, Question, QuestionTopic};
use super::{Gesture, Overlay, WorkshopScreen};
use crate::keys::KeyAction;
use crate::match3::{Asks, Choice, MoveStyle, Pos, Turn};
use crate::modding::{Brush, plant_apart};
use crate::ui::guide::RulesScreen;
use crate::ui::hints::first_key;
use crate::ui::looks::name_of;
use crate::ui::screen::Go;
use crate::ui::widgets::{Dialog, Entry};
use crate::ui::{Context, ViewContext};

#[derive(Clone)]
pub(super) enum WorkshopCommand {
    Open(MenuPage),
    Ask(QuestionTopic),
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
pub(super) enum MenuPage {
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

/// The pages that have a key of their own, and their titles.
const PAGES: [(KeyAction, MenuPage, &str); 6] = [
    (KeyAction::Figures, MenuPage::Figures, "workshop.figures"),
    (KeyAction::Bonuses, MenuPage::Bonuses, "workshop.bonuses"),
    (KeyAction::Rulesets, MenuPage::Rulesets, "workshop.rulesets"),
    (KeyAction::NewBoard, MenuPage::Boards, "workshop.boards"),
    (KeyAction::Save, MenuPage::Saving, "workshop.saving"),
    (KeyAction::Brushes, MenuPage::Brushes, "workshop.brushes"),
];

impl WorkshopCommand {
    pub(super) fn of(action: KeyAction) -> Option<Self> {
        Some(match action {
            KeyAction::FireWave => Self::Step,
            KeyAction::FireAll => Self::Finish,
            KeyAction::Undo => Self::Undo,
            KeyAction::Erase => Self::Paint(Brush::Filler),
            KeyAction::Back => Self::Open(MenuPage::Menu),
            KeyAction::Rules => Self::Rules,
            _ => Self::Open(PAGES.into_iter().find(|(opened_by, ..)| *opened_by == action)?.1),
        })
    }
}

impl WorkshopScreen {
    pub(super) fn run_command(&mut self, command: WorkshopCommand, cx: &mut Context) -> Go {
        match command {
            WorkshopCommand::Open(page) => return self.show(Overlay::Choice(self.page(page, cx))),
            WorkshopCommand::Ask(topic) => return self.show(Overlay::Question(Question::new(topic, self, cx))),
            WorkshopCommand::Step => {
                let has_stepped = self.sandbox.step();
                self.message = if has_stepped { None } else { Some(t!(cx, "workshop.no_wave")) };
            }
            WorkshopCommand::Finish => self.sandbox.finish(),
            WorkshopCommand::Undo => {
                let has_undone = self.sandbox.undo();
                self.message = if has_undone { None } else { Some(t!(cx, "workshop.no_undo")) };
            }
            WorkshopCommand::Paint(brush) => {
                self.brush = brush;
                self.paint(self.cursor, true);
            }
            WorkshopCommand::Plant(id) => self.plant(id, cx),
            WorkshopCommand::Use(id, choice) => return self.use_tool(id, choice, cx),
            WorkshopCommand::Switch(id) => {
                let before = std::mem::replace(&mut self.file.level.rules, id);
                match self.file.rules(&cx.content) {
                    Ok(rules) => self.sandbox.set_rules(rules),
                    Err(problem) => {
                        self.file.level.rules = before;
                        self.broken = Some(problem);
                    }
                }
            }
            WorkshopCommand::Rules => return Go::push(RulesScreen::of_level(self.file.level.clone().into())),
            WorkshopCommand::Close => {}
            WorkshopCommand::Leave => return Go::Back,
        }
        Go::Stay
    }

    pub(super) fn show(&mut self, overlay: Overlay) -> Go {
        self.overlay = Some(overlay);
        Go::Stay
    }

    pub(super) fn plant(&mut self, id: String, cx: &Context) {
        let rules = self.sandbox.rules();
        let mut board = self.sandbox.view().board.clone();
        let figure = rules.find(&id).and_then(|id| rules[id].figure());
        if figure.is_some_and(|figure| plant_apart(figure, self.sandbox.kinds(), &mut board, self.cursor)) {
            self.sandbox.edit(true, |shown, _| *shown = board);
            self.gesture = Gesture::Planted(id);
        } else {
            self.gesture = Gesture::Free;
            self.message = Some(t!(cx, "workshop.no_picture"));
        }
    }

    /// Uses a bonus or a move at the cursor, or starts to aim it.
    pub(super) fn use_tool(&mut self, id: String, choice: Option<Choice>, cx: &mut Context) -> Go {
        let rules = self.sandbox.rules();
        let Some(rule) = rules.find(&id).map(|id| &rules[id]) else { return Go::Stay };
        match (rule.bonus().map(|bonus| bonus.asks), rule.as_move().map(|scripted_move| scripted_move.style)) {
            (Some(Asks::AimAndKind), _) if choice.is_none() => {
                return self.run_command(WorkshopCommand::Open(MenuPage::Kinds(id)), cx);
            }
            (Some(Asks::AimAndCell), _) | (_, Some(MoveStyle::Drag | MoveStyle::Chain | MoveStyle::Direction)) => {
                self.gesture = Gesture::Aiming(id, vec![self.cursor]);
            }
            _ => {
                self.play(Turn::Bonus { id, at: self.cursor, choice }, cx);
            }
        }
        Go::Stay
    }

    fn page(&self, page: MenuPage, cx: &Context) -> Dialog<WorkshopCommand> {
        let rules = self.sandbox.rules();
        let entry = |command, key: &str| Entry::new(command, t!(cx, key));
        // A modder's own come first.
        let mut in_play: Vec<_> = rules.all().map(|(_, rule)| rule).filter(|rule| rule.in_play).collect();
        in_play.sort_by_key(|rule| rule.is_built_in);
        let named = |rule, command| Entry::new(command, name_of(rule, cx.view.lang)).note(&*rule.id);
        let (title, entries): (&str, Vec<_>) = match page {
            MenuPage::Menu => {
                let pages = PAGES.map(|(action, page, key)| {
                    entry(WorkshopCommand::Open(page), key).note(first_key(action, &cx.view))
                });
                let first =
                    [entry(WorkshopCommand::Close, "workshop.close"), entry(WorkshopCommand::Leave, "workshop.leave")];
                let help = entry(WorkshopCommand::Rules, "workshop.rules").note(first_key(KeyAction::Rules, &cx.view));
                ("workshop.title", first.into_iter().chain(pages).chain([help]).collect())
            }
            MenuPage::Brushes => {
                let symbol = |brush: Brush| brush.symbol(rules).to_string();
                let entry = |brush| {
                    Entry::new(WorkshopCommand::Paint(brush), self.brush_name(brush, &cx.view)).note(symbol(brush))
                };
                ("workshop.brushes", Brush::all(rules).into_iter().map(entry).collect())
            }
            MenuPage::Figures => {
                let figures = in_play.into_iter().filter(|rule| rule.figure().is_some());
                let entries = figures.map(|rule| named(rule, WorkshopCommand::Plant(rule.id.to_string())));
                ("workshop.figures", entries.collect())
            }
            MenuPage::Bonuses => {
                let bonuses = in_play.into_iter().filter(|rule| rule.bonus().is_some() || rule.as_move().is_some());
                let entries = bonuses.map(|rule| named(rule, WorkshopCommand::Use(rule.id.to_string(), None)));
                ("workshop.bonuses", entries.collect())
            }
            MenuPage::Kinds(id) => {
                let choose = |kind| WorkshopCommand::Use(id.clone(), Some(Choice::Kind(kind)));
                let entry = |&kind| Entry::new(choose(kind), self.brush_name(Brush::Kind(kind), &cx.view));
                ("workshop.kinds", self.sandbox.kinds().iter().map(entry).collect())
            }
            MenuPage::Rulesets => {
                let rulesets = cx.content.rulebook.rulesets();
                let entries = rulesets.map(|set| {
                    Entry::new(WorkshopCommand::Switch(set.id.clone()), &set.id).note(set.name.get(cx.view.lang))
                });
                ("workshop.rulesets", entries.collect())
            }
            MenuPage::Boards => {
                let ask = |is_dealt| WorkshopCommand::Ask(QuestionTopic::Size { is_dealt });
                let entries = vec![entry(ask(true), "workshop.board_dealt"), entry(ask(false), "workshop.board_empty")];
                ("workshop.boards", entries)
            }
            MenuPage::Saving => {
                let formats = [
                    (Format::Board, "workshop.as_board"),
                    (Format::Level { is_dealt: false }, "workshop.as_level"),
                    (Format::Level { is_dealt: true }, "workshop.as_dealt_level"),
                    (Format::Test, "workshop.as_test"),
                ];
                let entries =
                    formats.map(|(format, key)| entry(WorkshopCommand::Ask(QuestionTopic::Path(format)), key));
                ("workshop.saving", entries.into())
            }
        };
        Dialog::new(t!(cx, title), Vec::new(), entries).escape(WorkshopCommand::Close)
    }

    pub(super) fn brush_name(&self, brush: Brush, cx: &ViewContext) -> String {
        let rules = self.sandbox.rules();
        match brush {
            Brush::Kind(kind) => rules.look(kind).name.get(cx.lang).into(),
            Brush::Filler => t!(cx, "workshop.filler"),
            Brush::Hole => t!(cx, "workshop.hole"),
            Brush::Empty => t!(cx, "workshop.empty"),
            Brush::Wall(Pos::RIGHT) => t!(cx, "workshop.wall_right"),
            Brush::Wall(_) => t!(cx, "workshop.wall_below"),
            Brush::Value => t!(cx, "workshop.value"),
            Brush::Special(id) | Brush::Tile(id) => name_of(&rules[id], cx.lang).into(),
        }
    }
}
