//! The small parts that screens are made of.

mod dialog;
mod field;
mod frame;
mod menu;
mod ornament;
mod scroll;
mod stray_keys;
mod tabs;
mod text;

pub(crate) use super::hints::key_hints;
pub(crate) use dialog::Dialog;
pub(crate) use field::TextField;
pub(crate) use frame::{bar, centred, clear, draw_help, page, panel, plate};
pub(crate) use menu::{Entry, Menu};
pub(crate) use ornament::stars;
pub(crate) use scroll::ScrollText;
pub(crate) use stray_keys::StrayKeyFilter;
pub(crate) use tabs::Tabs;
pub(crate) use text::{draw_lines, fit, pad, shorten, wrap};
