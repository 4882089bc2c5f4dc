local worm = {}

--- Puts worms in plain items, each with that many moves to go.
---@param board potager.Board
---@param count integer
---@param moves integer
---@return potager.Cells infested
function worm.hatch(board, count, moves)
  local plain = board:none()
  for _, kind in ipairs(board.kinds) do
    plain = plain | board:of_kind(kind)
  end
  -- An item on an edge has too few neighbours for a fair race.
  local inner = plain & plain:shift(0, 1) & plain:shift(0, -1) & plain:shift(-1, 0)
  local infested = board:pick(inner - board:of_special(), count)
  for row, col in infested:each() do
    board:put(row, col, board:kind_at(row, col), "worm", moves)
  end
  return infested
end

return worm
