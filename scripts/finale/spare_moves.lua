-- A level opts in with `with = "finale:spare_moves"`.

-- However many moves are left, the show is over in this many volleys.
local VOLLEYS = 4

--- Twice what the spare moves would have earned at the game's own pace, or dawdling would pay. It is in proportion to
--- the score, so a scoring that doubles every point doubles this too.
---@param board potager.Board
---@param spare integer
local function announce(board, spare)
  local prize = 2 * board.score * spare // math.max(board.turn, 1)
  board:set("spare", spare)
  board:set("volley", (spare + VOLLEYS - 1) // VOLLEYS)
  board:set("prize", prize)
  board:say {
    en = ("Finale! +%d for %d spare %s"):format(prize, spare, spare == 1 and "move" or "moves"),
    fr = ("Bouquet final ! +%d pour %d %s"):format(prize, spare, spare == 1 and "coup" or "coups"),
  }
  board:clear(board:of_special())
end

---@param board potager.Board
local function fire_volley(board)
  local moves = math.min(board:get("volley"), board:get("spare"))
  local points = board:get("prize") * moves // board:get("spare")
  local targets = board:pick(board:all(), moves)
  board:add("spare", -moves)
  board:add("prize", -points)
  board:add_moves(-moves)
  -- The score that the prize comes from has been through the adjustments already.
  board:add_score(points, "exact")
  board:fly(board.rows, (board.cols + 1) // 2, targets)
  board:clear(targets | targets:beside())
end

potager.on {
  id = "spare_moves",
  name = { en = "Finale", fr = "Bouquet final" },
  about = {
    en = "After a win, each spare move becomes a blast, worth twice what your moves earned on average.",
    fr = "Après la victoire, chaque coup restant devient une explosion, qui vaut deux fois votre coup moyen.",
  },
  rules = {},
  event = "won",
  points = 0,
  effect = function(board)
    if board:get("spare") > 0 then
      fire_volley(board)
    elseif (board.moves_left or 0) > 0 then
      announce(board, board.moves_left or 0)
    end
    return board:get("spare") > 0
  end,
}
