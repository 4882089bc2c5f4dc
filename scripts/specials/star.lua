potager.special {
  id = "star",
  name = { en = "Star", fr = "Étoile" },
  about = {
    en = "Clears its row, its column and both diagonals.",
    fr = "Élimine sa ligne, sa colonne et ses deux diagonales.",
  },
  rules = "extended",
  mark = "*",
  colour = "#ffe98a",
  sprite = require "_sprites.star",
  sound = "twinkle",
  effect = function(board, at)
    board:clear(board:row(at.row) | board:column(at.col) | board:line(at.row, at.col, "diagonal"))
  end,
}
