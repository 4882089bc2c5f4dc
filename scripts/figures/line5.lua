potager.figure {
  id = "line5",
  name = { en = "Line of five", fr = "Ligne de cinq" },
  about = {
    en = "Clears every item of its kind from the board.",
    fr = "Élimine tous les items de ce type sur le plateau.",
  },
  rules = "farm",
  priority = 80,
  line = 5,
  effect = function(board, match)
    board:clear(board:of_kind(match.kind))
  end,
}
