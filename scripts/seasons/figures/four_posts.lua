local name = { en = "Four posts", fr = "Quatre piquets" }
local about = { en = "Take all that they fence in. 240 points.", fr = "Prennent tout leur enclos. 240 points." }

potager.relic { id = "four_posts", name = name, about = about, rules = "run", with = "four_posts_figure" }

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
