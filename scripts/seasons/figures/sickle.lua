local name = { en = "Sickle", fr = "Faucille" }
local about = { en = "Four items in a curve. 100 points.", fr = "Quatre items en arc de cercle. 100 points." }

potager.relic {
  id = "sickle",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 7 },
  weight = 6,
  with = "sickle_figure",
}

potager.figure {
  id = "sickle_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x X .
    . . x
    . . x
  ]],
  points = 10,
}
