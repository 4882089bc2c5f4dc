potager.special {
  id = "trellis",
  name = { en = "Trellis", fr = "Treillis" },
  about = { en = "Clears its column.", fr = "Élimine toute sa colonne." },
  rules = "garden",
  mark = "|",
  colour = "#bfeaff",
  sprite = require "_sprites.trellis",
  sound = "sweep_down",
  effect = function(board, at)
    board:clear(board:column(at.col))
  end,
}
