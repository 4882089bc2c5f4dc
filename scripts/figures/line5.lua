potager.figure {
  id = "line5",
  name = { en = "Line of five", fr = "Ligne de cinq" },
  about = { en = "Harvests its kind from the whole board.", fr = "Récolte son type sur tout le plateau." },
  rules = "farm",
  priority = 80,
  line = 5,
  effect = function(board, match)
    board:clear(board:of_kind(match.kind))
  end,
}
