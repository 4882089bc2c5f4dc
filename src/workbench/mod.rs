//! The modder's tools, without their screens: starting a mod, trying it out, and loading it again when it is saved.

mod brush;
mod draft;
mod export;
mod reload;
mod scaffold;
mod specimen;
mod table;
mod trial;
mod watch;

pub(crate) use brush::Brush;
pub(crate) use draft::Draft;
pub(crate) use export::{board_text, level_text};
pub(crate) use reload::{Reloader, newly_broken};
pub(crate) use scaffold::{OWN_LEVELS, Start, Template, scaffold};
pub(crate) use specimen::plant_apart;
pub(crate) use table::Table;
pub(crate) use trial::{Finding, Trial};
