potager.relic {
  id = "long_days",
  name = { en = "Long days", fr = "Longues journées" },
  about = { en = "Five more moves each round.", fr = "Cinq coups de plus par manche." },
  rules = "run",
  cost = { coins = 5 },
  with = "lengthen_days",
  sprite = [[
    w = #fff8ec
    o = #ff9a2e
    y = #ffd84a
    Y = #d9a21f
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    N = #7a4f2e

    y.y..y
    .yyyy.
    yywyyy
    .yyyy.
    gggggg
    GGGGGG

    y..y..y.
    .y.y.y..
    ..yyy...
    yyywyyy.
    ..yyy...
    .y.y.y..
    gggggggg
    GGGGGGGG

    .......yy.......
    ..y....yy....y..
    ...y........y...
    ......yyyy......
    ....yywwyyyy....
    ....ywyyyyyY....
    yy.yyyNyyNyyY.yy
    ...yyyNyyNyyY...
    ...yoyyyyyyoY...
    ...yyyNyyNyYY...
    ....yyyNNyYY....
    .lllgyyyyYY.....
    lgggggg..GGGGGG.
    gggggggggGGGGGGG
    ggGggggggggGGGGG
    .GGGGGGGGGGGGGG.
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
