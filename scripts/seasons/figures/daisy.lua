local name = { en = "Daisy", fr = "Pâquerette" }
local about = {
  en = "Four alike around any item leave a pod. 200 points.",
  fr = "Quatre items identiques autour d'un autre créent une gousse. 200 points.",
}

potager.relic {
  id = "daisy",
  name = name,
  about = about,
  rules = "run",
  cost = { coins = 6 },
  weight = 7,
  with = "daisy_figure",
}

potager.figure {
  id = "daisy_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    . X .
    x . x
    . x .
  ]],
  points = 20,
  effect = function(board, match)
    board:put(match.top + 1, match.left + 1, match.kind, "pod")
  end,
}
