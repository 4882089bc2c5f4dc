potager.bonus {
  id = "bomb",
  name = { en = "Bomb", fr = "Bombe" },
  about = { en = "Clears the 5×5 square around the cursor.", fr = "Élimine un carré 5×5 autour du curseur." },
  rules = "extended",
  key = "B",
  sprite = require "_sprites.bomb",
  stock = 0,
  sound = "blast",
  effect = function(board, at)
    board:clear(board:cell(at.row, at.col):grow(2))
  end,
}
