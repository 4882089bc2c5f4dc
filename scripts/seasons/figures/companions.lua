local name = { en = "Companions", fr = "Compagnons" }
local about = {
  en = "Five items that alternate two kinds clear their line. 150 points.",
  fr = "Cinq items de deux types alternés vident leur ligne. 150 points.",
}

potager.relic {
  id = "companions",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 5 },
  with = "companions_figure",
}

potager.figure {
  id = "companions_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x y X y x
  ]],
  points = 15,
  effect = function(board, match)
    board:clear(match.width > 1 and board:row(match.row) or board:column(match.col))
  end,
}
