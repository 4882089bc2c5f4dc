-- A whole row or column slides, and what leaves one end comes in at the other. A crate pins both of its lines.

potager.ruleset {
  id = "sliding",
  name = { en = "Slides", fr = "Glissades" },
  about = {
    en = "Slide a row or a column until it makes a figure.",
    fr = "Faites glisser une ligne ou une colonne pour former une figure.",
  },
  extends = "garden",
  -- With no swap, a rainbow could not be used, and there are no combos.
  without = {
    "garden_five", "rainbow", "crossed_furrows", "double_rainbow", "great_pod", "harvest", "plough", "sowing", "swarm",
    "carrier_bee",
  },
  swap = "none",
}

--- The cells of a line in order, or none if it is pinned.
---@param board potager.Board
---@param line potager.Cells
---@return potager.Cell[]
local function free_cells(board, line)
  local cells = {}
  if #(line & board:of_tile("crate")) == 0 then
    for row, col in line:each() do
      cells[#cells + 1] = { row = row, col = col }
    end
  end
  return cells
end

potager.move {
  id = "slide",
  name = { en = "Slide", fr = "Glisser" },
  about = {
    en = "Drag an item to slide its whole row or column. A line with a crate in it cannot slide.",
    fr = "Fait glisser toute une ligne ou toute une colonne, sauf si un cageot la bloque.",
  },
  rules = "sliding",
  asks = "cell",
  must_match = true,
  options = function(board)
    local aims = {}
    local function add(line)
      local cells = free_cells(board, line)
      for nth = 2, #cells do
        aims[#aims + 1] = { cells[1], cells[nth] }
      end
    end
    for row = 1, board.rows do
      add(board:row(row))
    end
    for col = 1, board.cols do
      add(board:column(col))
    end
    return aims
  end,
  effect = function(board, at)
    -- A hand seldom goes straight, so only its longer way counts.
    local to = { row = at.choice.row, col = at.col }
    if math.abs(at.choice.col - at.col) >= math.abs(at.choice.row - at.row) then
      to = { row = at.row, col = at.choice.col }
    end
    local line = to.row == at.row and board:row(at.row) or board:column(at.col)
    local cells = free_cells(board, line)
    if #cells == 0 or not line:has(to.row, to.col) then
      return false
    end
    -- Counted in cells, so that a hole is passed over.
    local steps = #(line & board:rect(1, 1, to.row, to.col)) - #(line & board:rect(1, 1, at.row, at.col))
    for nth, from in ipairs(cells) do
      local landing = cells[(nth + steps - 1) % #cells + 1]
      board:move(from.row, from.col, landing.row, landing.col)
    end
    board:sound("line_slides")
  end,
}
