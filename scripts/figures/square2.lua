potager.figure {
  id = "square2",
  name = { en = "Small square", fr = "Petit carré" },
  about = { en = "Also clears the ring round it.", fr = "Emporte aussi l'anneau qui l'entoure." },
  rules = "extended",
  priority = 30,
  shape = [[
    x x
    x x
  ]],
  effect = function(board, match)
    board:clear(match.cells:grow(1))
  end,
}
