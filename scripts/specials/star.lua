potager.special {
  id = "star",
  name = { en = "Star", fr = "Étoile" },
  about = {
    en = "When cleared, clears its row, its column and both its diagonals.",
    fr = "En disparaissant, emporte sa ligne, sa colonne et ses deux diagonales.",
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
