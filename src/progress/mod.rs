//! All that is kept from one run to the next: saves, replays and settings.

mod settings;
mod store;

pub(crate) use settings::{Background, Colours, Keys, Settings, Speed};
