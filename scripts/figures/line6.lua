potager.figure {
  id = "line6",
  name = { en = "Line of six", fr = "Ligne de six" },
  about = {
    en = "Clears every item of its kind from the board.",
    fr = "Élimine tous les items de ce type sur le plateau.",
  },
  rules = "ece",
  priority = 80,
  rare = true,
  sound = "rare_figure",
  line = 6,
  effect = function(board, match)
    board:clear(board:of_kind(match.kind))
  end,
}
