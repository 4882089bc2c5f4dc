potager.combo {
  id = "plough",
  name = { en = "Plough", fr = "Charrue" },
  about = { en = "Clears three rows and three columns.", fr = "Élimine trois lignes et trois colonnes." },
  rules = "garden",
  pair = { { "furrow", "trellis" }, "pod" },
  sound = "great_blast",
  effect = function(board, at)
    board:clear((board:row(at.row) | board:column(at.col)):grow(1))
  end,
}
