//! Answers the engine's calls by running Lua.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use mlua::{AnyUserData, FromLua, FromLuaMulti, IntoLuaMulti, LightUserData, Lua, Value};

use super::ScriptSet;
use super::api::{self, Access, ApiContext, Fact, Query, Scene};
use super::call_cache::{self, CallCache, EffectOutcome};
use super::guard::Guard;
use super::load::{LinkedScripts, SoundBank, StoredCallback, values};
use crate::base::{Location, Problem, Text, Translations, short_id};
use crate::match3::{
    Callback, Cells, Detail, EffectAnswer, EngineVersion, GameState, ListenerEvent, NewItem, Overrun, Points, Pos,
    Rule, RuleId, Scripts, Swap, Trigger,
};

/// More than one for each cell of the largest board.
const MOST_FOUND: usize = 1 << 14;

pub(super) struct Runtime {
    callbacks: Vec<StoredCallback>,
    context: Rc<ApiContext>,
    /// The same two objects serve every call: they show the current call.
    board: LightUserData,
    event: AnyUserData,
    guard: Guard,
    rules: Rc<[Rule]>,
    effects: RefCell<CallCache<EffectOutcome>>,
    amounts: RefCell<CallCache<Option<f64>>>,
    points: RefCell<CallCache<u32>>,
    translations: Translations,
    /// The time that the mods' functions have taken in this turn. Quick ones seldom show.
    times: RefCell<Vec<(Callback, Duration)>>,
}

impl Runtime {
    pub(super) fn new(guard: Guard) -> mlua::Result<Self> {
        let context = Rc::new(ApiContext::new(guard.budget().clone()));
        let (board, event) = api::install(guard.lua(), &context)?;
        Ok(Self {
            callbacks: Vec::new(),
            context,
            board,
            event,
            guard,
            rules: Rc::default(),
            effects: RefCell::default(),
            amounts: RefCell::default(),
            points: RefCell::default(),
            translations: Translations::new(),
            times: RefCell::default(),
        })
    }

    pub(super) fn guard(&self) -> &Guard {
        &self.guard
    }

    /// Where a function starts, and its lines.
    pub(super) fn definition_of(&self, callback: Callback) -> (Location, Vec<String>) {
        self.guard.definition_of(&self.callbacks[callback.0 as usize].function)
    }

    pub(super) fn callbacks(&self) -> impl Iterator<Item = (Callback, bool)> {
        (0..).map(Callback).zip(self.callbacks.iter().map(|stored| stored.is_trusted))
    }

    fn bad_answer(&self, callback: Callback, cause: String) -> Problem {
        self.definition_of(callback).0.error(cause)
    }

    pub(super) fn take_warnings(&self) -> Vec<Problem> {
        self.context.warnings.take()
    }

    /// Words that a function returned.
    fn text(&self, callback: Callback, what: &str, value: &Value) -> Result<Text, Problem> {
        let mut text = values::text(values::LONGEST_TEXT, value)
            .map_err(|cause| self.bad_answer(callback, format!("{what} {cause}")))?;
        text.translate(&self.translations);
        Ok(text)
    }

    fn answer(&self, callback: Callback, answer: &Value, reason: &Value) -> Result<EffectAnswer, Problem> {
        Ok(match (answer, reason) {
            (Value::Boolean(true), _) => EffectAnswer::True,
            (Value::Boolean(false), Value::Nil) => EffectAnswer::False(None),
            (Value::Boolean(false), _) => {
                let reason = self.text(callback, "the reason after `false`", reason)?;
                EffectAnswer::False(if reason.is_empty() { None } else { Some(reason.into()) })
            }
            _ => EffectAnswer::Nothing,
        })
    }

    /// Takes what loading gave.
    pub(super) fn open(
        &mut self,
        callbacks: Vec<StoredCallback>,
        linked: &LinkedScripts,
        sounds: Rc<SoundBank>,
        scripts: &ScriptSet,
    ) {
        self.callbacks = callbacks;
        self.translations = scripts.translations.clone();
        self.rules = linked.entries.iter().map(|entry| entry.rule.clone()).collect();
        let mut current = self.context.current.borrow_mut();
        current.rules = self.rules.clone();
        current.has_namesake = namesakes(&self.rules, scripts.engine);
        for (entry, number) in linked.entries.iter().zip(0..) {
            if let Some(cells) = entry.rule.counter().and_then(|counter| counter.cells) {
                current.counter_cells.push((RuleId(number), self.callbacks[cells.0 as usize].clone()));
            }
        }
        current.missing_ids = linked.missing_ids.clone();
        current.sounds = sounds;
        current.engine = scripts.engine;
        current.kinds = linked.kinds.iter().map(|look| look.kind).collect();
    }

    fn call<R: FromLuaMulti>(
        &self,
        callback: Callback,
        access: Access,
        (state, trigger): (&mut Box<GameState>, Option<Trigger>),
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Problem> {
        let stored = &self.callbacks[callback.0 as usize];
        self.context.current.borrow_mut().begin(state, trigger, access, stored);
        // A function that asks for the swaps still has its sets while others answer.
        self.context.make_sets_for(stored.is_self_contained(&self.guard) && !self.context.is_listing_swaps.get());
        let budget = self.guard.budget();
        // Reading the clock twice would show on the short functions that most turns call.
        let before = if stored.is_trusted { None } else { Some(budget.spent()) };
        let result = self.guard.call(stored.scope, &stored.function, arguments);
        if let Some(before) = before {
            let time = budget.spent().saturating_sub(before);
            if !time.is_zero() {
                self.times.borrow_mut().push((callback, time));
            }
        }
        self.context.current.borrow_mut().end(state);
        result.map_err(|failure| self.guard.problem(&failure))
    }

    fn is_self_contained(&self, callback: Callback) -> bool {
        self.callbacks[callback.0 as usize].is_self_contained(&self.guard)
    }

    fn scene<'a>(&'a self, state: &'a GameState, trigger: Trigger<'a>, access: Access) -> Scene<'a> {
        Scene { state, trigger: Some(trigger), access, rules: &self.rules }
    }

    /// Makes a call, and gives what it asked if that is all that it went by.
    fn record<T>(&self, call: impl FnOnce() -> T) -> (T, Option<Vec<(Query, Fact)>>) {
        let budget = self.guard.budget();
        let spent = budget.instructions_in_turn();
        self.context.recording.replace(Some(Vec::new()));
        let outcome = call();
        let asked = self.context.recording.take();
        let is_cheap = budget.instructions_in_turn() - spent <= call_cache::MOST_INSTRUCTIONS;
        (outcome, if is_cheap { asked } else { None })
    }

    /// The answer of a function that only looks at its event and its board: the one that it gave before, if it has.
    #[inline]
    fn recall_or_call<T: Copy>(
        &self,
        cache: &RefCell<CallCache<T>>,
        callback: Callback,
        (state, trigger): (&mut Box<GameState>, Trigger),
        call: impl FnOnce(&mut Box<GameState>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if let Some(&answer) = cache.borrow().recall(callback, &self.scene(state, trigger, Access::Read)) {
            return Ok(answer);
        }
        let (answer, asked) = self.record(|| call(state));
        let answer = answer?;
        if let Some(asked) = asked {
            cache.borrow_mut().remember(callback, state.board.ground(), asked, answer);
        }
        Ok(answer)
    }
}

fn namesakes(rules: &[Rule], engine: EngineVersion) -> Vec<bool> {
    let in_packages = rules.iter().filter(|rule| rule.id.contains(':'));
    let names: BTreeSet<&str> = in_packages.map(|rule| short_id(&rule.id)).collect();
    rules.iter().map(|rule| engine == EngineVersion::V3 && names.contains(&*rule.id)).collect()
}

impl Scripts for Runtime {
    fn begin(&self) {
        self.guard.begin();
        self.times.borrow_mut().clear();
    }

    fn is_past_deadline(&self) -> bool {
        self.guard.budget().is_past_deadline()
    }

    fn overrun(&self) -> Option<Overrun> {
        let budget = self.guard.budget();
        let times = self.times.borrow();
        let time_of =
            |callback| times.iter().filter(|(timed, _)| *timed == callback).map(|&(_, time)| time).sum::<Duration>();
        let slowest = times.iter().map(|&(callback, _)| callback).max_by_key(|&callback| time_of(callback));
        let is_in_scripts = times.iter().map(|&(_, time)| time).sum::<Duration>() * 3 >= budget.spent();
        budget.is_turn_over_limit().then_some(Overrun { slowest, is_in_scripts })
    }

    fn find(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Cells>, Problem> {
        self.call(callback, Access::Read, (state, None), self.board).map(|Found(sets)| sets)
    }

    fn when(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<bool, Problem> {
        self.call(callback, Access::Read, (state, Some(trigger)), (self.board, &self.event))
    }

    fn effect(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
    ) -> Result<EffectAnswer, Problem> {
        let access =
            if trigger.info.detail == Detail::Listener(ListenerEvent::Taken) { Access::Act } else { Access::Take };
        let call = |state: &mut Box<GameState>| {
            let (answer, reason) = self.call(callback, access, (state, Some(trigger)), (self.board, &self.event))?;
            let reason = if trigger.info.detail.is_played() { reason } else { Value::Nil };
            self.answer(callback, &answer, &reason)
        };
        if !self.is_self_contained(callback) || !state.queued.clear.is_empty() || !state.queued.fire.is_empty() {
            return call(state);
        }
        if let Some(outcome) = self.effects.borrow().recall(callback, &self.scene(state, trigger, access)) {
            return Ok(outcome.repeat(&mut state.queued));
        }
        let earlier_puts = state.queued.puts.len();
        let (answer, asked) = self.record(|| call(state));
        let answer = answer?;
        if let Some(asked) = asked {
            let outcome = EffectOutcome::of(&state.queued, earlier_puts, answer.clone());
            self.effects.borrow_mut().remember(callback, state.board.ground(), asked, outcome);
        }
        Ok(answer)
    }

    fn allow(&self, callback: Callback, state: &mut Box<GameState>, swap: Swap) -> Result<EffectAnswer, Problem> {
        let side = |pos| {
            let side = self.context.current.borrow().side(self.guard.lua(), pos, state.board.get(pos));
            side.map_err(|error| self.bad_answer(callback, error.to_string()))
        };
        let arguments = (self.board, side(swap.from)?, side(swap.to)?);
        match self.call(callback, Access::Read, (state, None), arguments)? {
            // Words alone are a refusal that has lost its `false`.
            (Value::String(_), _) | (Value::Nil, Value::String(_) | Value::Table(_)) => {
                Err(self.bad_answer(callback, "to refuse a swap, write `return false, \"why\"`".into()))
            }
            (answer, reason) => self.answer(callback, &answer, &reason),
        }
    }

    fn about(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Text, Problem> {
        let about = self.call(callback, Access::Read, (state, None), self.board)?;
        self.text(callback, "what `about` returns", &about)
    }

    fn amount(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<Option<f64>, Problem> {
        let call = |state: &mut Box<GameState>| {
            match self.call(callback, Access::Read, (state, Some(trigger)), (&self.event, self.board))? {
                // What `condition and 2` gives when the condition fails.
                Value::Nil | Value::Boolean(false) => Ok(None),
                amount => values::amount(&amount)
                    .map(Some)
                    .map_err(|cause| self.bad_answer(callback, format!("what `add` or `times` returns {cause}"))),
            }
        };
        // Hints and bots take it on trust that these keep no state. Real games run them, and so does `check`, which
        // warns of one that does.
        if state.is_watched {
            return call(state);
        }
        self.recall_or_call(&self.amounts, callback, (state, trigger), call)
    }

    fn goal(&self, callback: Callback, state: &mut Box<GameState>) -> Result<i64, Problem> {
        let goal = self.call(callback, Access::Read, (state, None), self.board)?;
        values::rounded(&goal).map_err(|cause| self.bad_answer(callback, format!("what `goal` returns {cause}")))
    }

    fn options(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Vec<Pos>>, Problem> {
        let options = self.call(callback, Access::Read, (state, None), self.board)?;
        api::read_options(&options)
            .map_err(|cause| self.bad_answer(callback, format!("what `options` returns {cause}")))
    }

    fn spawn(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
    ) -> Result<Option<NewItem>, Problem> {
        let (kind, special, value) =
            self.call(callback, Access::Count, (state, Some(trigger)), (self.board, &self.event))?;
        let current = self.context.current.borrow();
        let answer = [kind, special, value];
        if current.is_over_most_value(&answer[2]) {
            self.context.warn_of_value(self.definition_of(callback).0);
        }
        current.new_item(&answer).map_err(|cause| self.bad_answer(callback, cause))
    }

    fn points(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
        so_far: Option<u32>,
    ) -> Result<u32, Problem> {
        let call = |state: &mut Box<GameState>| {
            let lent = (state, Some(trigger));
            let Scored(points) = match so_far {
                None => self.call(callback, Access::Read, lent, (&self.event, self.board))?,
                Some(points) => self.call(callback, Access::Read, lent, (points, &self.event, self.board))?,
            };
            Ok(points)
        };
        if so_far.is_some() || !self.is_self_contained(callback) {
            return call(state);
        }
        self.recall_or_call(&self.points, callback, (state, trigger), call)
    }
}

/// What a `points` function returns.
struct Scored(u32);

impl FromLua for Scored {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        // Points that grow with a cascade are capped, since no modder can try every cascade.
        if values::rounded(&value).is_ok_and(|points| points > Points::MOST.into()) {
            return Ok(Self(Points::MOST));
        }
        values::points(&value).map(Self).map_err(|cause| mlua::Error::runtime(format!("what `points` returns {cause}")))
    }
}

/// What a `find` function returns.
struct Found(Vec<Cells>);

impl FromLua for Found {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        let sets =
            if value.is_nil() { Ok(Vec::new()) } else { values::list_up_to(MOST_FOUND, &value, api::read_cells) };
        sets.map(Self).map_err(|cause| mlua::Error::runtime(format!("what `find` or `cells` returns {cause}")))
    }
}
