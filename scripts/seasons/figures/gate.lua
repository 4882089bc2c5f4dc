local name = { en = "Gate", fr = "Portillon" }
local about = {
  en = "Two pairs, one cell apart, leave a trellis between them. 140 points.",
  fr = "Deux paires séparées d'une case y créent un treillis. 140 points.",
}

potager.relic {
  id = "gate",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 4 },
  with = "gate_figure",
}

potager.figure {
  id = "gate_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x X . x x
  ]],
  points = 14,
  effect = function(board, match)
    board:put((match.top + match.bottom) // 2, (match.left + match.right) // 2, match.kind, "trellis")
  end,
}
