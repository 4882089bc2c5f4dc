potager.figure {
  id = "line6",
  name = { en = "Line of six", fr = "Ligne de six" },
  about = { en = "Harvests its kind from the whole board.", fr = "Récolte son type sur tout le plateau." },
  rules = "ece",
  priority = 80,
  line = 6,
  effect = function(board, match)
    board:clear(board:of_kind(match.kind))
  end,
}
