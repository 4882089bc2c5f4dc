//! How often a running script is interrupted, so that its limits can be looked at.

use mlua::{HookTriggers, Lua, VmState};

use super::budget::Budget;

const MOST_INSTRUCTIONS: usize = 100;
/// One instruction can read all of Lua's memory, by comparing two strings. This bounds what is read between two looks.
const MOST_BYTES_READ: usize = 128 << 20;

/// Interrupts Lua at a pace that suits the memory it uses, and goes on suiting it.
pub(super) fn watch(lua: &Lua, budget: Budget) -> mlua::Result<()> {
    let instructions = between_looks(lua);
    lua.set_global_hook(HookTriggers::new().every_nth_instruction(instructions), move |lua, _| {
        if between_looks(lua) != instructions {
            watch(lua, budget.clone())?;
        }
        budget.tick(instructions)?;
        Ok(VmState::Continue)
    })
}

fn between_looks(lua: &Lua) -> u32 {
    (MOST_BYTES_READ / lua.used_memory().next_power_of_two()).clamp(1, MOST_INSTRUCTIONS) as u32
}
