local name = { en = "Deep roots", fr = "Racines profondes" }

potager.relic {
  id = "deep_roots",
  name = name,
  about = { en = "The three lowest rows score ×2.", fr = "Les trois lignes du bas comptent ×2." },
  rules = "run",
  with = "times_roots",
  sprite = [[
    o = #ff9a2e
    O = #c95f18
    g = #6cc94a
    G = #2f8a45
    n = #c58f57
    N = #7a4f2e

    ..g..g..
    ...gG...
    NNoooONN
    NNoooONN
    NNNoONNN
    NnNoONnN
    NNNoNNNN
    NNnNoNNN
  ]],
}

potager.adjust {
  id = "times_roots",
  name = name,
  rules = {},
  points = function(points, event, board)
    return event.row and event.row > board.rows - 3 and points * 2 or points
  end,
}
