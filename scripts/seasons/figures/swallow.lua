local name = { en = "Swallow", fr = "Hirondelle" }
local about = { en = "Three suns in a V. 60 points.", fr = "Trois soleils en V. 60 points." }

potager.relic {
  id = "swallow",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 3 },
  with = "swallow_figure",
}

potager.figure {
  id = "swallow_figure",
  name = name,
  about = about,
  rules = {},
  priority = 5,
  kinds = "S",
  shape = [[
    x . x
    . X .
  ]],
  points = 6,
}
