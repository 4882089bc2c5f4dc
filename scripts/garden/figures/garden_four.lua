potager.figure {
  id = "garden_four",
  name = { en = "Four in a line", fr = "Ligne de quatre" },
  about = {
    en = "A column of four leaves a furrow, and a row of four a trellis.",
    fr = "Crée un sillon si elle est verticale, un treillis si elle est horizontale.",
  },
  rules = "garden",
  priority = 20,
  line = 4,
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, match.direction == "horizontal" and "trellis" or "furrow")
  end,
}
