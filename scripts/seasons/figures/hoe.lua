local name = { en = "Hoe", fr = "Houe" }
local about = {
  en = "A small L also clears the items inside its corner. 100 points.",
  fr = "Un petit L élimine aussi les items dans son angle. 100 points.",
}

potager.relic {
  id = "hoe",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 6 },
  weight = 7,
  with = "hoe_figure",
}

potager.figure {
  id = "hoe_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    X x x
    x . .
  ]],
  points = 10,
  effect = function(board, match)
    board:clear(board:rect(match.top, match.left, match.bottom, match.right))
  end,
}
