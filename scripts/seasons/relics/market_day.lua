local name = { en = "Market day", fr = "Jour de marché" }

potager.relic {
  id = "market_day",
  name = name,
  about = { en = "Every third turn scores ×3.", fr = "Un tour sur trois compte ×3." },
  rules = "run",
  with = { "days", "count_days", "first_day", "times_market" },
  sprite = [[
    w = #fff8ec
    r = #e8394a
    o = #ff9a2e
    y = #ffd84a
    g = #6cc94a
    n = #c58f57
    N = #7a4f2e

    .rwrwrw.
    rrwrwrww
    r.w.r.w.
    N......N
    N.go.r.N
    NggooyrN
    nnnnnnnn
    N......N
  ]],
}

potager.counter { id = "days", name = name, rules = {}, goal = function() return 3 end }

potager.after_turn {
  id = "count_days",
  rules = {},
  effect = function(board)
    board:set("days", board.turn % 3 + 1)
  end,
}

potager.on {
  id = "first_day",
  rules = {},
  event = "start",
  effect = function(board)
    board:set("days", 1)
  end,
}

potager.adjust {
  id = "times_market",
  name = name,
  rules = {},
  points = function(points, _, board)
    return board.turn % 3 == 0 and points * 3 or points
  end,
}
