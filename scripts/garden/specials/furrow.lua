potager.special {
  id = "furrow",
  name = { en = "Furrow", fr = "Sillon" },
  about = { en = "Clears its row.", fr = "Élimine toute sa ligne." },
  rules = "garden",
  mark = "=",
  colour = "#bfeaff",
  sprite = require "_sprites.furrow",
  sound = "sweep_across",
  effect = function(board, at)
    board:clear(board:row(at.row))
  end,
}
