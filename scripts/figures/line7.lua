potager.figure {
  id = "line7",
  name = { en = "Line of seven", fr = "Ligne de sept" },
  about = {
    en = "Merges into one item, which carries a star.",
    fr = "Les items fusionnent en un seul, marqué d'une étoile.",
  },
  rules = "extended",
  priority = 90,
  rare = true,
  sound = "rare_figure",
  line = 7,
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, "star")
  end,
}
