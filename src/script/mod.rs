//! Lua: the guard, the figure API and the loader. No other layer names `mlua`.
//!
//! [`load`] runs each file and links what they register into a [`Rulebook`]. In play, the engine calls the
//! [`runtime`], which hands scripts the objects of [`api`].

mod api;
mod archive;
mod call_cache;
mod guard;
mod load;
mod rulebook;
mod runtime;
mod set;
#[cfg(test)]
mod stubs;

pub(crate) use archive::{ArchivedScripts, MOST_ARCHIVE_MEBIBYTES, ScriptArchive};
pub(crate) use guard::inexact_powers;
pub(crate) use guard::{Deadline, is_interrupted, set_interrupted};
#[cfg(test)]
pub(crate) use load::field_names;
pub(crate) use load::{API_VERSION, LoadedFile, SoundBank};
pub(crate) use rulebook::Rulebook;
pub(crate) use set::{LoadedMod, Origin, ScriptFile, ScriptSet, SettingValue};
