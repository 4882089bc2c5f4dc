//! The objects that a callback is handed: the board, the event, and cell sets.

mod actions;
mod board;
mod call;
mod cells;
mod counters;
mod cues;
mod event;
mod facts;
mod relics;
mod swaps;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use call::Call;
pub(super) use cells::{read_cells, read_options};
pub(super) use facts::{Fact, Query, Scene};
use mlua::{
    AnyUserData, Function, IntoLuaMulti, LightUserData, Lua, LuaString, MetaMethod, Table, UserDataFields,
    UserDataMethods, Value,
};
use rustc_hash::FxHashMap;

use super::guard::Budget;
use super::load::{SoundBank, StoredCallback, values};
use crate::base::{Location, Problem, did_you_mean};
use crate::match3::{EngineVersion, GameState, Kind, KindSet, MOST_VALUE, Pos, Rule, RuleId, Trigger, TriggerInfo};

/// A call that asks more would seldom be told the same again.
const MOST_QUERIES: usize = 12;

/// What the API's functions share.
pub(super) struct ApiContext {
    pub current: RefCell<CurrentCall>,
    budget: Budget,
    sets: cells::Sets,
    /// What the running call has asked, for as long as it could be remembered.
    pub recording: RefCell<Option<Vec<(Query, Fact)>>>,
    /// The running call was made by `board:swaps()`, from inside another.
    pub is_listing_swaps: Cell<bool>,
    pub warnings: RefCell<Vec<Problem>>,
}

/// What a callback may do. Each may do all that the ones before it may.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd)]
pub(super) enum Access {
    #[default]
    Read,
    /// Use counters and random numbers.
    Count,
    Act,
    Take,
}

/// The game that the engine has lent for the running call, and the names that the call may use.
#[derive(Default)]
pub(super) struct CurrentCall {
    pub rules: Rc<[Rule]>,
    /// For each rule that is in no package, whether some package has one of the same name.
    pub has_namesake: Vec<bool>,
    /// Ids that built-in scripts name and nothing registers, most likely because a file was deleted.
    pub missing_ids: BTreeSet<String>,
    pub kinds: KindSet,
    pub sounds: Rc<SoundBank>,
    pub engine: EngineVersion,
    /// The `cells` of each counter that has them.
    pub counter_cells: Vec<(RuleId, StoredCallback)>,
    state: Box<GameState>,
    info: Option<TriggerInfo>,
    cells: Vec<Pos>,
    took: Vec<Pos>,
    access: Access,
    package: Option<Rc<str>>,
    /// Lua's strings for the kinds, made once.
    letters: Vec<LuaString>,
    /// The same for ids and other words, at their first use.
    words: RefCell<FxHashMap<String, LuaString>>,
    /// Makes `{ row, col, kind, special }`, which Lua does many times faster than Rust can.
    cell_table: Option<Function>,
}

impl ApiContext {
    pub(super) fn new(budget: Budget) -> Self {
        Self {
            current: RefCell::default(),
            budget,
            sets: cells::Sets::default(),
            recording: RefCell::default(),
            is_listing_swaps: Cell::new(false),
            warnings: RefCell::default(),
        }
    }

    /// Answers a query of the running call.
    fn ask(&self, lua: &Lua, current: &CurrentCall, query: Query) -> mlua::Result<Value> {
        let fact = current.scene().answer(&query);
        let value = event::to_lua(lua, self, current, &fact);
        let mut recording = self.recording.borrow_mut();
        match &mut *recording {
            Some(asked) if asked.len() < MOST_QUERIES => asked.push((query, fact)),
            _ => *recording = None,
        }
        value
    }

    /// The running call has used something that the cache cannot ask about, or repeat.
    #[inline]
    fn give_up_recording(&self) {
        self.recording.take();
    }

    #[cold]
    pub(super) fn warn_of_value(&self, place: Location) {
        let warning = place.warning(format!("this gives an item a value over {MOST_VALUE}, where values are capped"));
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Says what sort of function the next cell sets are for. One that is self-contained cannot keep them.
    pub(super) fn make_sets_for(&self, is_self_contained: bool) {
        self.sets.reused_by_call.set(if is_self_contained { Some(0) } else { None });
    }
}

impl CurrentCall {
    pub(super) fn begin(
        &mut self,
        state: &mut Box<GameState>,
        trigger: Option<Trigger>,
        access: Access,
        callback: &StoredCallback,
    ) {
        std::mem::swap(&mut self.state, state);
        self.info = trigger.map(|trigger| trigger.info);
        self.access = access;
        self.package = callback.package.clone();
        self.cells.clear();
        self.cells.extend_from_slice(trigger.map_or(&[], |trigger| trigger.cells));
        self.took.clear();
        self.took.extend_from_slice(trigger.map_or(&[], |trigger| trigger.took));
    }

    pub(super) fn end(&mut self, state: &mut Box<GameState>) {
        std::mem::swap(&mut self.state, state);
    }

    fn scene(&self) -> Scene<'_> {
        let trigger = self.info.map(|info| Trigger { info, cells: &self.cells, took: &self.took });
        Scene { state: &self.state, trigger, access: self.access, rules: &self.rules }
    }
}

/// Makes the API's types known to Lua, and returns the board and the event.
pub(super) fn install(lua: &Lua, context: &Rc<ApiContext>) -> mlua::Result<(LightUserData, AnyUserData)> {
    let letters = Kind::all().map(|kind| lua.create_string(kind.to_string()));
    context.current.borrow_mut().letters = letters.collect::<mlua::Result<_>>()?;
    let cell_table =
        "local row, col, kind, special = ... return { row = row, col = col, kind = kind, special = special }";
    context.current.borrow_mut().cell_table = Some(lua.load(cell_table).set_name("=cell").into_function()?);
    cells::install(lua, context)?;
    Ok((board::install(lua, context)?, event::install(lua, context)?))
}

/// Builds the methods of a Lua type, which messages call `owner`.
struct Methods<'a> {
    lua: &'a Lua,
    context: &'a Rc<ApiContext>,
    owner: &'static str,
    is_owner: fn(&Value) -> bool,
    table: Table,
}

impl<'a> Methods<'a> {
    fn new(
        lua: &'a Lua,
        context: &'a Rc<ApiContext>,
        owner: &'static str,
        is_owner: fn(&Value) -> bool,
    ) -> mlua::Result<Self> {
        Ok(Self { lua, context, owner, is_owner, table: lua.create_table()? })
    }

    /// `signature` is the method's name and its parameters, as messages name them.
    fn add<R: IntoLuaMulti>(
        &self,
        signature: &'static str,
        body: impl Fn(&mut Call) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let context = self.context.clone();
        let owner = self.owner;
        let is_owner = self.is_owner;
        let name = signature.split('(').next().unwrap_or_default();
        let is_repeatable = owner != "board" || facts::REPEATABLE_METHODS.contains(&name);
        let method = self.lua.create_function(move |lua, (this, a, b, c, d, e): (Value, _, _, _, _, _)| {
            context.budget.charge(Call::COST)?;
            if !is_repeatable {
                context.give_up_recording();
            }
            let current = &mut context.current.borrow_mut();
            let mut call = Call { lua, context: &context, current, owner, signature, arguments: [this, a, b, c, d, e] };
            if matches!(call.arguments[0], Value::UserData(_) | Value::LightUserData(_)) {
                let result = body(&mut call);
                // A dot shifts the arguments and so fails anyway. Checking the receiver's type is slow, and can wait.
                if result.is_ok() || is_owner(&call.arguments[0]) {
                    return result;
                }
            }
            Err(mlua::Error::runtime(format!("write `{owner}:{signature}`, with a colon and not a dot")))
        })?;
        self.table.raw_set(name, method)
    }

    /// Returns the type's `__index`. Lua finds a method with no call into Rust; only for any other name is `field` asked.
    fn finish(
        self,
        fields: &'static [&'static str],
        field: impl Fn(&Lua, &ApiContext, &str) -> mlua::Result<Value> + 'static,
    ) -> mlua::Result<Table> {
        let context = self.context.clone();
        let owner = self.owner;
        #[cfg(test)]
        self.lua.set_named_registry_value(
            owner,
            vec![self.table.clone(), self.lua.create_sequence_from(fields.to_vec())?],
        )?;
        let missing = self.lua.create_function(move |lua, (methods, name): (Table, Value)| {
            if let Some(written) = name.as_string().map(|name| name.as_bytes())
                && let Some(known) = fields.iter().find(|known| written == known.as_bytes())
            {
                return field(lua, &context, known);
            }
            let name = values::mention(&name).unwrap_or_else(|_| values::describe(&name));
            context.budget.charge(SUGGESTION_COST)?;
            let mut known: Vec<String> = methods.pairs::<String, Value>().flatten().map(|(name, _)| name).collect();
            known.extend(fields.iter().map(|&field| field.to_owned()));
            known.sort();
            Err(mlua::Error::runtime(format!("`{owner}` has no `{name}`{}", did_you_mean(&name, known))))
        })?;
        self.table.set_metatable(Some(self.lua.create_table_from([("__index", missing)])?))?;
        Ok(self.table)
    }
}

/// Looking for the nearest name is slow, and a script could catch the error in a loop.
const SUGGESTION_COST: u64 = 5000;

fn make_read_only<T: 'static>(registry: &mut mlua::UserDataRegistry<T>, owner: &'static str) {
    registry.add_meta_field(MetaMethod::Type, owner);
    registry.add_meta_function(MetaMethod::NewIndex, move |_, ()| refuse_change(owner));
}

fn refuse_change(owner: &str) -> mlua::Result<()> {
    Err(mlua::Error::runtime(format!("`{owner}` cannot be changed; keep state with `board:set`")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::guard::Guard;
    use crate::script::stubs::{assert_declared, fields, functions};

    #[test]
    fn the_stubs_declare_every_method_and_field() {
        let guard = Guard::new(Default::default());
        install(guard.lua(), &Rc::new(ApiContext::new(guard.budget().clone()))).unwrap();
        for (owner, class) in [("board", "Board"), ("cells", "Cells")] {
            let [methods, names]: [Table; 2] = guard.lua().named_registry_value(owner).unwrap();
            let methods = methods.pairs::<String, Value>().map(|method| method.unwrap().0);
            assert_declared(functions(&format!("{owner}:")), methods, &format!("{owner}:"));
            assert_declared(fields(class), names.sequence_values::<String>().flatten(), &format!("{owner}."));
        }
        let events = ["Match", "BonusAt", "ComboAt", "TileAt", "MoveAt", "Turn"].into_iter().flat_map(fields);
        assert_declared(events.collect(), event::FIELDS.map(|(name, _)| name), "");
        assert_declared(functions("event:"), ["share"], "event:");
    }
}
