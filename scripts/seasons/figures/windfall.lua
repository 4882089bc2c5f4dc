local name = { en = "Fallen apples", fr = "Pomme tombée" }
local about = {
  en = "Three apples on a diagonal also clear their neighbours. 120 points.",
  fr = "Trois pommes en diagonale éliminent aussi leurs voisins. 120 points.",
}

potager.relic {
  id = "windfall",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 5 },
  with = "windfall_figure",
}

potager.figure {
  id = "windfall_figure",
  name = name,
  about = about,
  rules = {},
  priority = 5,
  kinds = "P",
  line = 3,
  direction = "diagonal",
  points = 12,
  effect = function(board, match)
    board:clear(match.cells:beside())
  end,
}
