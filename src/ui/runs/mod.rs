//! What surrounds the runs of a game with no map: choosing one, what it came to, the collection and the history.

mod collection;
mod history;
mod new_run;
mod summary;
mod words;

pub(crate) use collection::CollectionScreen;
pub(crate) use history::HistoryScreen;
pub(crate) use new_run::NewRun;
pub(crate) use summary::RunSummary;
pub(crate) use words::{nearest_deed, terms_text, unlocked_text};
