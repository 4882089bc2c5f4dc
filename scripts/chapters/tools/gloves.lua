---@param board potager.Board
---@param a potager.BonusAt
---@param b potager.Cell
---@return boolean
local function are_identical(board, a, b)
  return board:kind_at(a.row, a.col) == board:kind_at(b.row, b.col)
    and board:special_at(a.row, a.col) == board:special_at(b.row, b.col)
    and board:value_at(a.row, a.col) == board:value_at(b.row, b.col)
end

potager.bonus {
  id = "gloves",
  name = { en = "Gloves", fr = "Gants" },
  about = {
    en = "Swaps two neighbouring items, even if they make no figure.",
    fr = "Permute deux items voisins, même sans former de figure.",
  },
  rules = {},
  key = "G",
  sprite = require "_sprites.gloves",
  stock = 0,
  asks = "cell",
  effect = function(board, at)
    local items, other = board:of_special(), at.choice
    for _, kind in ipairs(board.kinds) do
      items = items | board:of_kind(kind)
    end
    if not (items:has(at.row, at.col) and (items & board:cell(at.row, at.col):beside()):has(other.row, other.col)) then
      return false
    end
    if are_identical(board, at, other) then
      return false
    end
    board:move(at.row, at.col, other.row, other.col)
    board:move(other.row, other.col, at.row, at.col)
  end,
}
