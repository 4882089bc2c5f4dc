-- Lays the tiles that the contract asks for, in patches that are the same on the left and on the right.

--- In the order that they are laid. `from` is the share of the rows, at the top, that stays clear.
local OBSTACLES = {
  { tile = "bindweed", patches = 2, from = 0.5, thick = 0 },
  { tile = "crate", patches = 3, from = 0.3, thick = 0.4 },
  { tile = "frost", patches = 2, from = 0.2, thick = 0.3 },
}

---@param board potager.Board
---@param cells potager.Cells
---@return potager.Cells
local function mirrored(board, cells)
  for row, col in cells:each() do
    cells = cells | board:cell(row, board.cols + 1 - col)
  end
  return cells
end

--- `count` cells of `room`, grown outwards from a few.
---@param board potager.Board
---@param room potager.Cells
---@param count integer
---@param patches integer
---@return potager.Cells
local function grow(board, room, count, patches)
  local grown = board:none()
  for step = 1, count do
    local edge = grown:beside() & room - grown
    local next_cell = board:pick((step > patches and #edge > 0) and edge or room - grown, 1)
    if #grown < count then
      grown = grown | (#grown + 1 < count and mirrored(board, next_cell) & room or next_cell)
    end
  end
  return grown
end

potager.on {
  id = "obstacles",
  rules = {},
  event = "start",
  effect = function(board)
    local free = board:all() - board:of_special()
    for _, obstacle in ipairs(OBSTACLES) do
      local room = free & board:rect(math.floor(obstacle.from * board.rows) + 1, 1, board.rows, board.cols)
      local cells = grow(board, room, board:needed(obstacle.tile), obstacle.patches)
      local thick = grow(board, cells, math.floor(obstacle.thick * #cells / 2) * 2, 1)
      for row, col in cells:each() do
        board:lay(row, col, obstacle.tile, thick:has(row, col) and 2 or 1)
      end
      free = free - cells
    end
  end,
}
