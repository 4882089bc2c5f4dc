potager.combo {
  id = "harvest",
  name = { en = "Harvest", fr = "Moisson" },
  about = {
    en = "Clears every item of the kind that the rainbow was swapped with.",
    fr = "Emporte tous les items du type échangé avec l'arc-en-ciel.",
  },
  rules = "garden",
  pair = { "rainbow", "item" },
  sound = "shimmer",
  effect = function(board, at)
    board:clear(board:of_kind(at.second.kind))
  end,
}
