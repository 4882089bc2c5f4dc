potager.bonus {
  id = "rake",
  name = { en = "Rake", fr = "Râteau" },
  about = { en = "Clears the cursor's row and column.", fr = "Élimine la ligne et la colonne visées." },
  rules = {},
  key = "K",
  sprite = require "_sprites.rake",
  stock = 0,
  effect = function(board, at)
    board:clear(board:row(at.row) | board:column(at.col))
  end,
}
