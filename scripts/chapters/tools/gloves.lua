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
    board:move(at.row, at.col, other.row, other.col)
    board:move(other.row, other.col, at.row, at.col)
  end,
}
