potager.relic {
  id = "weathervane",
  name = { en = "Weathervane", fr = "Girouette" },
  about = {
    en = "Everything scores ×1.5, but gravity turns after each move.",
    fr = "Tout compte ×1,5, mais la gravité tourne à chaque coup.",
  },
  rules = "run",
  cost = { coins = 6 },
  with = "turn_gravity",
  times = 1.5,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    f = #ffb0b8

    y...y.
    yyyyyy
    y.S.y.
    ..S...
    sSSSs.
    ..S...

    y....y..
    yy...yy.
    .yyyyyyy
    yy.S.yy.
    y..S.y..
    ...S....
    .s.S.s..
    .SSSSS..

    .......y........
    ......ywY.......
    yy.....Y...y....
    .yyy...S...yyy..
    ..yyyyyyyyyyyyyy
    ..YYYYYYYYYYYYY.
    .YYY...S...YYY..
    YY.....S...Y....
    .......S........
    .ss...sSS...ss..
    .ssSSSSSSSSSss..
    .......S........
    .......S........
    .....rrrRR......
    ...rrfrrRRRR....
    .rrrrrrrRRRRRR..
  ]],
}

potager.after_turn {
  id = "turn_gravity",
  rules = {},
  effect = function(board)
    board:set_gravity(({ "down", "left", "up", "right" })[board.turn % 4 + 1])
  end,
}
