local name = { en = "Dibber", fr = "Plantoir" }
local about = { en = "A small T leaves a furrow. 80 points.", fr = "Un petit T crée un sillon. 80 points." }

potager.relic {
  id = "rake",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 4 },
  with = "rake_figure",
}

potager.figure {
  id = "rake_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x X x
    . x .
  ]],
  points = 8,
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, "furrow")
  end,
}
