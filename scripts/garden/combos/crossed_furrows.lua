potager.combo {
  id = "crossed_furrows",
  name = { en = "Crossed furrows", fr = "Sillons croisés" },
  about = { en = "Clears a row and a column.", fr = "Élimine une ligne et une colonne." },
  rules = "garden",
  pair = { { "furrow", "trellis" }, { "furrow", "trellis" } },
  effect = function(board, at)
    board:clear(board:row(at.row) | board:column(at.col))
  end,
}
