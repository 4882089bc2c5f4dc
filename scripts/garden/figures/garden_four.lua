potager.figure {
  id = "garden_four",
  name = { en = "Four in a line", fr = "Quatre alignés" },
  about = {
    en = "Leaves a furrow or a trellis, which lies across the line.",
    fr = "Laisse un sillon ou un treillis, en travers de la ligne.",
  },
  rules = "garden",
  priority = 20,
  line = 4,
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, match.direction == "horizontal" and "trellis" or "furrow")
  end,
}
