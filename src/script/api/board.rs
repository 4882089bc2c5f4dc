//! The board, as Lua reads it.

use std::rc::Rc;

use mlua::{AnyUserData, IntoLua, Lua, Value};

use super::call::Call;
use super::{ApiContext, CurrentCall, Methods, actions};
use crate::match3::{Board, Cells, Direction, GameState, Pos, Rule, RuleId, Target};
use crate::script::load::values;

struct BoardObject;

pub(super) fn install(lua: &Lua, context: &Rc<ApiContext>) -> mlua::Result<AnyUserData> {
    let methods = Methods::of::<BoardObject>(lua, context, "board")?;
    add_cell_sets(&methods)?;
    add_reading(&methods)?;
    actions::add(&methods)?;
    methods.finish::<BoardObject>(&["rows", "cols", "kinds", "turn"], field, |_| ())?;
    lua.create_any_userdata(BoardObject)
}

fn field(lua: &Lua, CurrentCall { state, .. }: &CurrentCall, name: &str) -> mlua::Result<Value> {
    match name {
        "rows" => state.board.rows().into_lua(lua),
        "cols" => state.board.cols().into_lua(lua),
        "turn" => state.turn.into_lua(lua),
        _ => lua.create_sequence_from(state.level.kinds.iter().map(|kind| kind.letter()))?.into_lua(lua),
    }
}

fn add_cell_sets(methods: &Methods) -> mlua::Result<()> {
    methods.add("all()", |call| call.set(call.board().ground()))?;
    methods.add("none()", |call| call.set(&Cells::EMPTY))?;
    methods.add("cell(row, col)", |call| call.set(&Cells::from_iter([call.pos(1)?])))?;
    methods.add("row(row)", |call| {
        call.set(&call.board().line(Pos::numbered(call.whole(1)?, 1), Direction::Horizontal))
    })?;
    methods.add("column(col)", |call| {
        call.set(&call.board().line(Pos::numbered(1, call.whole(1)?), Direction::Vertical))
    })?;
    methods.add("line(row, col, direction)", |call| {
        let (through, mut cells) = (call.pos(1)?, Cells::EMPTY);
        call.read(3, values::directions)?.into_iter().for_each(|way| cells |= &call.board().line(through, way));
        call.set(&cells)
    })?;
    methods.add("rect(top, left, bottom, right)", |call| call.set(&Cells::rect(call.pos(1)?, call.pos(3)?)))?;
    methods.add("of_kind(kind)", |call| {
        call.set(&call.kind(1)?.map(|kind| call.board().of_kind(kind)).unwrap_or_default())
    })?;
    methods.add("wanted()", |call| call.set(&wanted(&call.current.state)))?;
    methods.add("of_special(special)", |call| {
        holding(call, Rule::special, Board::specials, |board, pos| board.get(pos).special())
    })?;
    methods
        .add("of_tile(tile)", |call| holding(call, Rule::tile, Board::tiled, |board, pos| Some(board.tile(pos)?.rule)))
}

/// The tiles that the contract still needs or, once it needs none that is on the board, the items.
fn wanted(GameState { board, status, .. }: &GameState) -> Cells {
    let (mut tiles, mut items) = (Cells::EMPTY, Cells::EMPTY);
    for goal in status.goals.iter().filter(|goal| goal.needed() > 0) {
        match goal.target {
            Target::Tile(rule) => board.tiles_of(rule).for_each(|(pos, _)| tiles.insert(pos)),
            Target::Kind(kind) => items |= &board.of_kind(kind),
            Target::Score => {}
        }
    }
    if tiles.is_empty() { items } else { tiles }
}

/// Those of `all` that hold the rule which the call names, or all of them if it names none.
fn holding<T>(
    call: &Call,
    role: fn(&Rule) -> Option<&T>,
    all: fn(&Board) -> &Cells,
    rule_at: fn(&Board, Pos) -> Option<RuleId>,
) -> mlua::Result<AnyUserData> {
    let board = call.board();
    if !call.is_given(1) {
        return call.set(all(board));
    }
    let wanted = call.rule(1, role)?;
    call.context.budget.charge(all(board).len() as u64 / 4)?;
    call.set(&all(board).iter().filter(|&pos| rule_at(board, pos) == wanted).collect())
}

fn add_reading(methods: &Methods) -> mlua::Result<()> {
    methods.add("kind_at(row, col)", |call| Ok(call.current.letter(call.board().get(call.pos(1)?).kind())))?;
    methods.add("special_at(row, col)", |call| call.id_of(call.board().get(call.pos(1)?).special()))?;
    methods.add("tile_at(row, col)", |call| {
        let tile = call.board().tile(call.pos(1)?);
        Ok((call.id_of(tile.map(|tile| tile.rule))?, tile.map(|tile| tile.layers)))
    })?;
    methods.add("needed(kind)", |call| {
        let is_id = call.arguments[1].as_string().is_some_and(|name| name.as_bytes().len() > 1);
        let target = if is_id { call.rule(1, Rule::tile)?.map(Target::Tile) } else { call.kind(1)?.map(Target::Kind) };
        Ok(target.map_or(0, |target| call.current.state.status.needed(target)))
    })?;
    methods.add("get(name)", |call| {
        Ok(call.current.state.counters.get(&call.read(1, values::string)?).copied().unwrap_or(0))
    })
}
