local name = { en = "Sunbeam", fr = "Rayon de soleil" }
local about = {
  en = "Four on a diagonal clear the whole diagonal. 200 points.",
  fr = "Quatre items en diagonale vident toute la diagonale. 200 points.",
}

potager.relic {
  id = "sunbeam",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 6 },
  weight = 7,
  with = "sunbeam_figure",
}

potager.figure {
  id = "sunbeam_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  line = 4,
  direction = "diagonal",
  points = 20,
  effect = function(board, match)
    board:clear(board:line(match.row, match.col, match.direction))
  end,
}
