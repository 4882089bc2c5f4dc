-- A chain is drawn through items of one kind. One that ends beside its start is a loop, and takes the whole kind.

local SHORTEST = 3
local SHORTEST_LOOP = 4
local LEAVES_A_POD = 6

potager.ruleset {
  id = "chaining",
  name = { en = "Chains", fr = "Chaînes" },
  about = {
    en = "Draw a chain through three or more identical items.",
    fr = "Reliez au moins trois items identiques.",
  },
  with = { "pod", "frost", "crate", "bindweed", "bindweed_spreads" },
  swap = "none",
  lives = 5,
  lives_refill = true,
}

--- A chain from one cell, which goes on for as long as it can.
---@param board potager.Board
---@param start potager.Cells
---@param alike potager.Cells
---@return potager.Cell[]
local function walk(board, start, alike)
  local path, choices = {}, start
  while #choices > 0 do
    local row, col = choices:each()()
    path[#path + 1] = { row = row, col = col }
    alike = alike - board:cell(row, col)
    choices = board:cell(row, col):beside() & alike
  end
  return path
end

--- The loop round each square, and a walk from each loose end of a group of three or more.
---@param board potager.Board
---@return potager.Cell[][]
local function chains(board)
  local aims = {}
  for _, kind in ipairs(board.kinds) do
    local alike = board:of_kind(kind)
    local pairs_across = alike & alike:shift(0, -1)
    for row, col in (pairs_across & pairs_across:shift(-1, 0)):each() do
      aims[#aims + 1] = walk(board, board:cell(row, col), board:rect(row, col, row + 1, col + 1))
    end
    -- A link has two like neighbours.
    local left, right, up, down = alike:shift(0, 1), alike:shift(0, -1), alike:shift(1, 0), alike:shift(-1, 0)
    local links = alike & (left & right | up & down | (left | right) & (up | down))
    local ends = (links:beside() & alike) - links
    for row, col in ends:each() do
      aims[#aims + 1] = walk(board, board:cell(row, col), alike)
    end
  end
  return aims
end

potager.counter {
  id = "loops",
  name = { en = "Loops", fr = "Boucles" },
  about = {
    en = "Chains of four or more that end next to where they began.",
    fr = "Chaînes d'au moins quatre items qui se terminent à côté de leur départ.",
  },
  rules = {},
  colour = "#ffc61f",
  sprite = require "_sprites.loop",
}

potager.move {
  id = "chain",
  name = { en = "Chain", fr = "Relier" },
  about = {
    en = "Clears 3 or more identical items. 6 leave a pod, and a loop clears every item of that kind.",
    fr = "Élimine au moins 3 items identiques. 6 donnent une gousse. Une boucle élimine tous les items de ce type.",
  },
  rules = "chaining",
  asks = "path",
  options = chains,
  effect = function(board, at)
    local cells, alike, last = board:none(), board:of_kind(at.kind), at.path[#at.path]
    for _, cell in ipairs(at.path) do
      cells = cells | board:cell(cell.row, cell.col)
    end
    if #cells < SHORTEST or #(cells - alike) > 0 then
      return false
    end
    board:clear(cells | (cells:beside() & (board:of_tile("crate") | board:of_tile("bindweed"))))
    if #cells >= LEAVES_A_POD then
      board:put(last.row, last.col, at.kind, "pod")
    end
    if #cells >= SHORTEST_LOOP and board:cell(at.row, at.col):beside():has(last.row, last.col) then
      board:add("loops")
      board:say { en = "A loop!", fr = "Une boucle !" }
      board:sound("loop_closes")
      board:fly(at.row, at.col, alike - cells)
      board:clear(alike)
    end
  end,
  points = function(at)
    return 3 * at.taken
  end,
}
