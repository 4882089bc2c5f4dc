-- A level opts in with `with = "finale:spare_moves"`.

-- However many moves are left, the show is over in this many volleys.
local VOLLEYS = 4

-- More than playing the move would have earned, or dawdling would pay.
---@param board potager.Board
---@return integer
local function worth_of_a_move(board)
  local usual = board.score // math.max(board.turn, 1)
  return (math.max(#board:all(), 2 * usual) + 9) // 10 * 10
end

---@param board potager.Board
---@param spare integer
local function announce(board, spare)
  local worth = worth_of_a_move(board)
  board:set("spare", spare)
  board:set("volley", (spare + VOLLEYS - 1) // VOLLEYS)
  board:set("worth", worth)
  board:say {
    en = ("Finale! %d × %d"):format(spare, worth),
    fr = ("Bouquet final ! %d × %d"):format(spare, worth),
  }
  board:clear(board:of_special())
end

---@param board potager.Board
local function fire_volley(board)
  local moves = math.min(board:get("volley"), board:get("spare"))
  local targets = board:pick(board:all(), moves)
  board:add("spare", -moves)
  board:add_moves(-moves)
  board:add_score(moves * board:get("worth"))
  board:fly(board.rows, (board.cols + 1) // 2, targets)
  board:clear(targets | targets:beside())
end

potager.on {
  id = "spare_moves",
  name = { en = "Finale", fr = "Bouquet final" },
  about = {
    en = "After a win, each spare move becomes a blast, worth at least a whole board of items.",
    fr = "Après la victoire, chaque coup restant devient une explosion, qui vaut au moins un plateau entier.",
  },
  rules = {},
  event = "won",
  effect = function(board)
    if board:get("worth") > 0 then
      fire_volley(board)
    elseif (board.moves_left or 0) > 0 then
      announce(board, board.moves_left or 0)
    end
    return board:get("spare") > 0
  end,
}
