potager.bonus {
  id = "trowel",
  name = { en = "Trowel", fr = "Pelle" },
  about = { en = "Clears one item, or one layer of a tile.", fr = "Élimine un item ou une couche d'obstacle." },
  rules = {},
  key = "T",
  sprite = require "_sprites.trowel",
  stock = 0,
  effect = function(board, at)
    local is_breakable = board:tile_at(at.row, at.col) == "crate" or board:tile_at(at.row, at.col) == "bindweed"
    if not (at.kind or is_breakable or board:special_at(at.row, at.col) == "rainbow") then
      return false
    end
    board:clear(board:cell(at.row, at.col))
  end,
}
