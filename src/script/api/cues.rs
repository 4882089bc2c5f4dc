//! What scripts show. None of it changes a game.

use super::actions::allow;
use super::call::Call;
use super::{Access, Methods};
use crate::match3::{Cue, Reaction};
use crate::script::load::values;

/// In one wave. Nobody could follow more.
const MOST_CUES: usize = 256;

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    show(methods, "say(text, cells)", |call| {
        let text = call.read(1, |text| values::text(values::LONGEST_TEXT, text))?;
        Ok(if call.is_given(2) { Cue::Shout(text, call.cells(2)?.clone()) } else { Cue::Say(text) })
    })?;
    show(methods, "show(reaction, cells)", |call| {
        let reactions = [("flinch", Reaction::Flinch), ("defeat", Reaction::Defeat)];
        Ok(Cue::React(call.read(1, |word| values::word(&reactions, word))?, call.cells(2)?.clone()))
    })?;
    show(methods, "fly(row, col, cells)", |call| {
        Ok(Cue::Fly(call.pos(1)?, call.cells(3)?.iter().take(MOST_CUES).collect()))
    })?;
    show(methods, "sound(id)", |call| {
        let sounds = &call.current.sounds;
        let namespace = call.current.namespace();
        Ok(Cue::Sound(call.read(1, |id| sounds.find(&values::mention(id)?, namespace))?))
    })
}

/// The arguments are read even when nobody watches, so that a mistake in them fails a bot's game as it does a player's.
fn show(methods: &Methods, signature: &'static str, read: fn(&Call) -> mlua::Result<Cue>) -> mlua::Result<()> {
    allow(methods, Access::Count, signature, move |call| {
        let cue = read(call)?;
        let state = &mut call.current.state;
        if state.is_watched && state.queued.cues.len() < MOST_CUES {
            state.queued.cues.push(cue);
        }
        Ok(())
    })
}
