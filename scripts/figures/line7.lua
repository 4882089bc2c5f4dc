potager.figure {
  id = "line7",
  name = { en = "Line of seven", fr = "Ligne de sept" },
  about = { en = "Fuses into one item that carries a star.", fr = "Se fond en un item qui porte une étoile." },
  rules = "extended",
  priority = 90,
  line = 7,
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, "star")
  end,
}
