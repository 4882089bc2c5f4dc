potager.figure {
  id = "garden_five",
  name = { en = "Five in a line", fr = "Ligne de cinq" },
  about = { en = "Leaves a rainbow.", fr = "Crée un arc-en-ciel." },
  rules = "garden",
  priority = 40,
  line = 5,
  effect = function(board, match)
    board:put(match.row, match.col, nil, "rainbow")
  end,
}
