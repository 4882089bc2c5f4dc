mod daily;
mod formats;
mod playthroughs;
mod rewards;
mod save_files;
mod settings;

pub(crate) use daily::play_out;
pub(crate) use formats::garbled;
