mod formats;
mod playthroughs;
mod save_files;
mod settings;

pub(crate) use formats::garbled;
