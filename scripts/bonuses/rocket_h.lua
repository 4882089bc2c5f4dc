potager.bonus {
  id = "rocket_h",
  name = { en = "Row rocket", fr = "Fusée horizontale" },
  about = { en = "Clears the cursor's row.", fr = "Élimine toute la ligne visée." },
  rules = "extended",
  key = "H",
  sprite = require "_sprites.rocket_h",
  stock = 0,
  sound = "sweep_across",
  effect = function(board, at)
    board:clear(board:row(at.row))
  end,
}
