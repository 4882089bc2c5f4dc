potager.combo {
  id = "harvest",
  name = { en = "Harvest", fr = "Moisson" },
  about = {
    en = "Clears every item of the kind that the rainbow was swapped with.",
    fr = "Élimine tous les items du même type que celui permuté avec l'arc-en-ciel.",
  },
  rules = "garden",
  pair = { "rainbow", "item" },
  sound = "shimmer",
  effect = function(board, at)
    board:clear(board:of_kind(at.second.kind))
  end,
}
