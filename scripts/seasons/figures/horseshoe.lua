local name = { en = "Horseshoe", fr = "Fer à cheval" }
local about = {
  en = "Gives a move back, up to three times a round. 250 points.",
  fr = "Rend un coup, jusqu'à trois fois par manche. 250 points.",
}

potager.relic {
  id = "horseshoe",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 4 },
  with = "horseshoe_figure",
}

potager.figure {
  id = "horseshoe_figure",
  name = name,
  about = about,
  rules = {},
  priority = 35,
  shape = [[
    x . x
    x . x
    . X .
  ]],
  points = 25,
  effect = function(board)
    board:add_moves(board:add("horseshoes", 1) <= 3 and 1 or 0)
  end,
}
