mod accounts;
mod formats;
mod tours;

pub(crate) use formats::garbled;
