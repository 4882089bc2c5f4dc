local name = { en = "Stepping stones", fr = "Pas japonais" }
local about = {
  en = "Three mandarins in a line, on every other cell. 140 points.",
  fr = "Trois mandarines alignées, une case sur deux. 140 points.",
}

potager.relic {
  id = "stepping_stones",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 4 },
  with = "stepping_stones_figure",
}

potager.figure {
  id = "stepping_stones_figure",
  name = name,
  about = about,
  rules = {},
  priority = 5,
  kinds = "M",
  shape = [[
    x . X . x
  ]],
  points = 14,
}
