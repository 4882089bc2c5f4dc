potager.relic {
  id = "long_days",
  name = { en = "Long days", fr = "Longues journées" },
  about = { en = "Five more moves each round.", fr = "Cinq coups de plus par manche." },
  rules = "run",
  with = "lengthen_days",
  sprite = [[
    w = #fff8ec
    y = #ffd84a
    g = #6cc94a
    G = #2f8a45

    y..y..y.
    .y.y.y..
    ..yyy...
    yyywyyy.
    ..yyy...
    .y.y.y..
    gggggggg
    GGGGGGGG
  ]],
}

potager.on {
  id = "lengthen_days",
  rules = {},
  event = "start",
  effect = function(board)
    board:add_moves(5)
  end,
}
