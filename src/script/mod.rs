//! Lua: the guard, the figure API and the loader. No other layer names `mlua`.

mod guard;
