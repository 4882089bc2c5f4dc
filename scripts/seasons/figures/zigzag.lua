local name = { en = "Zigzag", fr = "Zigzag" }
local about = {
  en = "Takes the two items in its bends too. 80 points.",
  fr = "Prend aussi les deux items de ses creux. 80 points.",
}

potager.relic { id = "zigzag", name = name, about = about, rules = "run", with = "zigzag_figure" }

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
