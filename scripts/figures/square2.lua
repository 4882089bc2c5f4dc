potager.figure {
  id = "square2",
  name = { en = "Small square", fr = "Petit carré" },
  about = { en = "Also clears the ring of items round it.", fr = "Élimine aussi les items qui l'entourent." },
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
