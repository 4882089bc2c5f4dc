potager.figure {
  id = "garden_five",
  name = { en = "Five in a line", fr = "Cinq alignés" },
  about = { en = "Leaves a rainbow.", fr = "Laisse un arc-en-ciel." },
  rules = "garden",
  priority = 40,
  line = 5,
  effect = function(board, match)
    board:put(match.row, match.col, nil, "rainbow")
  end,
}
