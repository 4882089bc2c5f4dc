--- Lengthens the game: by moves or, where it has no limit of moves, by seconds.

local SECONDS_FOR_A_MOVE = 3

---@param board potager.Board
---@param moves integer
---@return string english, string french what was given
return function(board, moves)
  if board.moves_left then
    board:add_moves(moves)
    return ("+%d moves"):format(moves), ("+%d coups"):format(moves)
  end
  local seconds = moves * SECONDS_FOR_A_MOVE
  board:add_seconds(seconds)
  return ("+%d seconds"):format(seconds), ("+%d secondes"):format(seconds)
end
