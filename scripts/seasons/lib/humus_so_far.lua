--- What humus adds to all points, as a percentage.
---@param board potager.Board
---@return integer
return function(board)
  return board:get("compost")
end
