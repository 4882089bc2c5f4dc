local name = { en = "Runner", fr = "Stolon" }
local about = { en = "Three strawberries in a corner. 60 points.", fr = "Trois fraises en angle. 60 points." }

potager.relic {
  id = "runner",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 3 },
  with = "runner_figure",
}

potager.figure {
  id = "runner_figure",
  name = name,
  about = about,
  rules = {},
  priority = 5,
  kinds = "F",
  shape = [[
    X x
    x .
  ]],
  points = 6,
}
