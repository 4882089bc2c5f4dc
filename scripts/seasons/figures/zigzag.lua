local name = { en = "Zigzag", fr = "Zigzag" }
local about = {
  en = "Four in a zigzag also clear the two items in its bends. 80 points.",
  fr = "Quatre items en zigzag éliminent aussi les deux des creux. 80 points.",
}

potager.relic {
  id = "zigzag",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 4 },
  with = "zigzag_figure",
}

potager.figure {
  id = "zigzag_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x X .
    . x x
  ]],
  points = 8,
  effect = function(board, match)
    board:clear(board:rect(match.top, match.left, match.bottom, match.right))
  end,
}
