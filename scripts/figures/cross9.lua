potager.figure {
  id = "cross9",
  name = { en = "Cross of nine", fr = "Croix de neuf" },
  about = {
    en = "Also clears the items of its kind in its row and its column.",
    fr = "Élimine aussi les items de ce type sur sa ligne et sa colonne.",
  },
  rules = "ece",
  priority = 70,
  rare = true,
  sound = "rare_figure",
  shape = [[
    . . x . .
    . . x . .
    x x X x x
    . . x . .
    . . x . .
  ]],
  effect = function(board, match)
    board:clear((board:row(match.row) | board:column(match.col)) & board:of_kind(match.kind))
  end,
}
