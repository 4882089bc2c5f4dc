potager.bonus {
  id = "rocket_v",
  name = { en = "Column rocket", fr = "Fusée verticale" },
  about = { en = "Clears the cursor's column.", fr = "Élimine toute la colonne visée." },
  rules = "extended",
  key = "V",
  sprite = require "_sprites.rocket_v",
  stock = 0,
  sound = "sweep_down",
  effect = function(board, at)
    board:clear(board:column(at.col))
  end,
}
