potager.figure {
  id = "diagonal4",
  name = { en = "Diagonal of four", fr = "Diagonale de quatre" },
  about = { en = "Clears its diagonal from edge to edge.", fr = "Élimine toute sa diagonale." },
  rules = "extended",
  priority = 30,
  line = 4,
  direction = "diagonal",
  effect = function(board, match)
    board:clear(board:line(match.row, match.col, match.direction))
  end,
}
