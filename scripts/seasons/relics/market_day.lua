local name = { en = "Market day", fr = "Jour de marché" }

potager.relic {
  id = "market_day",
  name = name,
  about = { en = "Every third turn scores ×3.", fr = "Un tour sur trois compte ×3." },
  rules = "run",
  with = { "days", "count_days", "first_day", "times_market" },
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    rwrwrw
    rwrwrw
    N....N
    NgorrN
    nnnnnn
    N....N

    .rwrwrw.
    rrwrwrww
    r.w.r.w.
    N......N
    N.go.r.N
    NggooyrN
    nnnnnnnn
    N......N

    ..rrwwrrwwrrww..
    .rrrwwrrwwrrwww.
    rrrwwwrrwwrrrwww
    rrrwwwrrwwrrrwww
    RRRsssRRssRRRsss
    .R..s..R.s..R.s.
    .n............N.
    .n............N.
    .n.lg..yo..fr.N.
    .nglgGyooOfrrRN.
    .nggGGooOOrrRRN.
    tttttttttttttttn
    .nnnnnnnnnnnnnN.
    .nNNNNwwwwNNNNN.
    .nnnnnwSSwnnnnN.
    .nN..........nN.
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
