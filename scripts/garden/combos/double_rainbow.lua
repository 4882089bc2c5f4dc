potager.combo {
  id = "double_rainbow",
  name = { en = "Double rainbow", fr = "Double arc-en-ciel" },
  about = { en = "Clears the whole board.", fr = "Élimine tout le plateau." },
  rules = "garden",
  pair = { "rainbow", "rainbow" },
  sound = "great_blast",
  effect = function(board)
    board:clear(board:all())
  end,
}
