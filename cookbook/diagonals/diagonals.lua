-- No swaps: draw a chain through three or more of a kind, from side to side or from corner to corner.

potager.ruleset { id = "linking", name = { en = "Linking", fr = "Liaisons" }, swap = "none", kinds = "SFPO" }

-- From each cell, a walk that goes on for as long as it can.
local function walks(board)
  local aims = {}
  for row, col in board:all():each() do
    local path, left, choices = {}, board:of_kind(board:kind_at(row, col)), board:cell(row, col)
    while #choices > 0 do
      local next_row, next_col = choices:each()()
      path[#path + 1] = { row = next_row, col = next_col }
      left = left - board:cell(next_row, next_col)
      choices = board:cell(next_row, next_col):grow(1) & left
    end
    aims[#aims + 1] = path
  end
  return aims
end

potager.move {
  id = "link",
  name = { en = "Chain", fr = "Chaîne" },
  rules = "linking",
  asks = "path",
  diagonal = true,
  options = walks,
  effect = function(board, at)
    local cells = board:cells(at.path)
    if #cells < 3 or #(cells - board:of_kind(at.kind)) > 0 then
      return false, { en = "Link three or more of one kind.", fr = "Reliez au moins trois items identiques." }
    end
    board:clear(cells)
  end,
}
