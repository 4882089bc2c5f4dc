local name = { en = "Onion braid", fr = "Tresse d'oignons" }
local about = {
  en = "Two onions in line with another pair. 100 points.",
  fr = "Deux oignons alignés avec une autre paire. 100 points.",
}

potager.relic {
  id = "braid",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 3 },
  with = "braid_figure",
}

potager.figure {
  id = "braid_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  kinds = "O",
  shape = [[
    x X y y
  ]],
  points = 10,
}
