mod formats;
mod playthroughs;
mod rewards;
mod save_files;
mod settings;

pub(crate) use formats::garbled;
