//! What the workshop asks to have typed: a board's size, and where to save.

use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Overlay, WorkshopScreen};
use crate::base::Problem;
use crate::content::disk::{first_free, write_file};
use crate::content::{package_around, package_id, real_path};
use crate::match3::{Level, MAX_SIDE};
use crate::modding::{OWN_LEVELS, board_text, level_text, test_text};
use crate::ui::input::{Code, Input};
use crate::ui::screen::Go;
use crate::ui::widgets::{TextField, centred, draw_lines, key_hints, panel, wrap};
use crate::ui::{Context, ViewContext};

#[derive(Clone, Copy)]
pub(super) enum QuestionTopic {
    Size { is_dealt: bool },
    Path(Format),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Board,
    Level { is_dealt: bool },
    Test,
}

pub(super) struct Question {
    pub topic: QuestionTopic,
    field: TextField,
    objection: Option<String>,
    /// The file that the player has been told exists. Confirming it again replaces it.
    existing: Option<PathBuf>,
}

impl Question {
    pub(super) fn new(topic: QuestionTopic, workshop: &WorkshopScreen, cx: &Context) -> Self {
        let board = &workshop.sandbox.view().board;
        let offer = match topic {
            QuestionTopic::Size { .. } => format!("{} {}", board.rows(), board.cols()).into(),
            QuestionTopic::Path(Format::Board) => first_free(|number| format!("board{number}.txt").into()),
            QuestionTopic::Path(Format::Test) => {
                let folder = workshop.package_folder(cx).unwrap_or(&cx.home.mods).join("tests");
                first_free(|number| folder.join(format!("{number}.toml")))
            }
            QuestionTopic::Path(_) => first_free(|number| cx.home.mods.join(OWN_LEVELS).join(format!("{number}.toml"))),
        };
        Self { topic, field: TextField::new(&offer.to_string_lossy(), 1000), objection: None, existing: None }
    }

    pub(super) fn draw(&self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let title = match self.topic {
            QuestionTopic::Size { .. } => t!(cx, "workshop.ask_size"),
            QuestionTopic::Path(_) => t!(cx, "workshop.ask_path"),
        };
        let inside = panel(centred(area, 70, 9), buf, cx, &title);
        let [_, field, _, objection, keys] = Layout::vertical([1, 1, 1, 3, 1].map(Constraint::Length)).areas(inside);
        self.field.draw(field, buf, cx);
        let words = Line::styled(self.objection.clone().unwrap_or_default(), cx.theme.warning());
        draw_lines(objection, buf, &wrap(&words, objection.width));
        draw_lines(keys, buf, &[key_hints(cx, &t!(cx, "workshop.ask_keys")).centered()]);
    }
}

impl WorkshopScreen {
    pub(super) fn answer(&mut self, mut question: Question, input: Input, cx: &Context) -> Go {
        if TextField::is_cancelled_by(input, cx) {
            return Go::Stay;
        }
        if question.field.input(input) {
            question.objection = None;
        } else if input.key().is_some_and(|key| key.code == Code::Enter) {
            let text = question.field.text();
            let outcome = match question.topic {
                QuestionTopic::Size { is_dealt } => self.lay_out(&text, is_dealt, cx),
                QuestionTopic::Path(format) => self.save_as(text.trim(), format, &mut question.existing, cx),
            };
            let Err(objection) = outcome else { return Go::Stay };
            question.objection = Some(objection);
        }
        self.show(Overlay::Question(question))
    }

    /// The package that a test most likely belongs in: that of the level, or else the last of the player's folders.
    fn package_folder<'a>(&self, cx: &'a Context) -> Option<&'a PathBuf> {
        let packages = cx.content.mods.iter().filter(|found| found.is_loaded && found.manifest.is_some());
        let has_level = |folder: &&PathBuf| {
            self.file.file.as_ref().is_some_and(|file| real_path(file).starts_with(real_path(folder)))
        };
        packages.map(|found| &found.path).filter(|path| path.is_dir()).max_by_key(has_level)
    }

    fn lay_out(&mut self, size: &str, is_dealt: bool, cx: &Context) -> Result<(), String> {
        let numbers = size.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
        let sides: Vec<usize> = numbers.map(|number| number.parse().unwrap_or(0)).collect();
        let [rows @ 1..=MAX_SIDE, cols @ 1..=MAX_SIDE] = sides[..] else {
            return Err(t!(cx, "workshop.bad_size", most = MAX_SIDE));
        };
        self.sandbox.lay_out(rows, cols, is_dealt);
        Ok(())
    }

    fn save_as(
        &mut self,
        name: &str,
        format: Format,
        existing: &mut Option<PathBuf>,
        cx: &Context,
    ) -> Result<(), String> {
        if Path::new(name).file_name().is_none() {
            return Err(t!(cx, "workshop.no_name"));
        }
        let mut path = cx.options.working_folder.join(name);
        if format != Format::Board {
            path.set_extension("toml");
        }
        if path.exists() && existing.as_ref() != Some(&path) {
            *existing = Some(path);
            return Err(t!(cx, "workshop.exists"));
        }
        self.write_out(&path, format, cx).map_err(|problem| problem.to_string())?;
        self.message = Some(t!(cx, "workshop.saved", path = path.display()));
        Ok(())
    }

    fn write_out(&mut self, path: &Path, format: Format, cx: &Context) -> Result<(), Problem> {
        let board = &self.sandbox.view().board;
        let rules = self.sandbox.rules();
        let text = match format {
            Format::Board => board_text(board, rules),
            Format::Level { is_dealt } => level_text(board, &self.file.level, rules, is_dealt),
            Format::Test => {
                let (board, turn) = self.sandbox.example();
                let model = Level { rules: rules.ruleset.id.clone(), ..self.file.level.clone() };
                let package = package_around(path).and_then(|folder| package_id(&folder));
                test_text(&board, turn, &model, package.as_deref(), cx.content.preview_rulebook())?
            }
        };
        write_file(path, &text)
    }
}
