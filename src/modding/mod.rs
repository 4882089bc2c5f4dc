//! The modder's tools, without their screens: starting a mod, trying it out, and loading it again when it is saved.

mod brush;
mod check;
mod editors;
mod example;
mod export;
mod install;
mod mod_test;
mod reload;
mod scaffold;
mod scoring;
mod test_boards;
mod watch;
mod win_rate;
mod workshop_board;
mod workshop_file;

pub(crate) use brush::Brush;
pub(crate) use check::{Checker, Finding};
pub(crate) use editors::set_up_editors;
pub(crate) use example::{FigureExample, plant_apart};
pub(crate) use export::{board_text, level_text};
pub(crate) use install::{Installed, install, pack, remove};
pub(crate) use mod_test::{run_test, test_text};
pub(crate) use reload::{Reloader, newly_broken};
pub(crate) use scaffold::{OWN_LEVELS, Scaffolded, Template, scaffold};
pub(crate) use scoring::{PointsChange, ScoringDraft};
pub(crate) use win_rate::WinRate;
pub(crate) use workshop_board::WorkshopBoard;
pub(crate) use workshop_file::WorkshopFile;
