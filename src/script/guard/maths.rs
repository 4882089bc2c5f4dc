//! The functions of `math` that scripts get in place of Lua's own.

use std::cmp::Ordering;

use mlua::{Function, Lua, Table, Value, Variadic};

use super::budget::Budget;

pub(super) fn replacements(lua: &Lua, budget: &Budget) -> mlua::Result<Table> {
    let maths = lua.create_table()?;
    for (name, wanted) in [("min", Ordering::Less), ("max", Ordering::Greater)] {
        maths.set(name, extreme(lua, budget.clone(), name, wanted)?)?;
    }
    // The C library's answers differ in their last digit from one system to the next.
    for (name, function) in [
        ("sin", libm::sin as fn(f64) -> f64),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("exp", libm::exp),
        ("log10", libm::log10),
    ] {
        maths.set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?)?;
    }
    let log = |x, base| match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    };
    let atan = lua.create_function(|_, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0))))?;
    maths.set("atan", &atan)?;
    maths.set("atan2", atan)?;
    maths.set("log", lua.create_function(move |_, (x, base): (f64, Option<f64>)| Ok(log(x, base)))?)?;
    maths.set("pow", lua.create_function(|_, (x, y): (f64, f64)| Ok(libm::pow(x, y)))?)?;
    Ok(maths)
}

/// Lua's own `min` and `max` compare strings too, a million long ones in one instruction. Here each pair is paid for.
fn extreme(lua: &Lua, budget: Budget, name: &str, wanted: Ordering) -> mlua::Result<Function> {
    let usual: Function = lua.globals().get::<Table>("math")?.get(name)?;
    lua.create_function(move |_, values: Variadic<Value>| {
        let mut values = values.into_iter();
        let Some(first) = values.next() else { return usual.call(()) };
        values.try_fold(first, |best, next| {
            let order = match (&next, &best) {
                (Value::Integer(next), Value::Integer(best)) => next.partial_cmp(best),
                (Value::Number(next), Value::Number(best)) => next.partial_cmp(best),
                _ => {
                    budget.charge(1 + next.as_string().map_or(0, |text| text.as_bytes().len() as u64 / 4))?;
                    return usual.call((best, next));
                }
            };
            Ok(if order == Some(wanted) { next } else { best })
        })
    })
}
