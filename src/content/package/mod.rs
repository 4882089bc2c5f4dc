//! Packages: mods with a `mod.toml`, in a folder or a zip.

pub(super) mod archive;
#[allow(dead_code)]
mod manifest;
#[allow(dead_code)]
mod setting;

pub(crate) use manifest::Manifest;
pub(crate) use setting::{ModSettings, Setting};
