potager.figure {
  id = "garden_square",
  name = { en = "Square", fr = "Carré" },
  about = { en = "Leaves a bee.", fr = "Crée une abeille." },
  rules = "garden",
  priority = 10,
  shape = [[
    x x
    x x
  ]],
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, "bee")
  end,
}
