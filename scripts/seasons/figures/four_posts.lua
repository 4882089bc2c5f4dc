local name = { en = "Four posts", fr = "Quatre piquets" }
local about = {
  en = "Four matching corners clear their 3×3 square. 240 points.",
  fr = "Quatre coins identiques vident leur carré 3×3. 240 points.",
}

potager.relic {
  id = "four_posts",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 5 },
  with = "four_posts_figure",
}

potager.figure {
  id = "four_posts_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    X . x
    . . .
    x . x
  ]],
  points = 24,
  effect = function(board, match)
    board:clear(board:rect(match.top, match.left, match.bottom, match.right))
  end,
}
