local name = { en = "Stepping stones", fr = "Pas japonais" }
local about = {
  en = "Three mandarins, each a step from the last. 140 points.",
  fr = "Trois mandarines, chacune à un pas de l’autre. 140 points.",
}

potager.relic { id = "stepping_stones", name = name, about = about, rules = "run", with = "stepping_stones_figure" }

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
