local name = { en = "Harvest moon", fr = "Lune rousse" }

potager.relic {
  id = "harvest_moon",
  name = name,
  about = {
    en = "The last four moves of a round score ×3.",
    fr = "Les quatre derniers coups d'une manche comptent ×3.",
  },
  rules = "run",
  with = "times_moon",
  sprite = [[
    w = #fff8ec
    y = #ffd84a
    Y = #d9a21f

    .yy..w
    yyY...
    yY..w.
    yyY...
    yyyYyY
    .YYYY.

    ..yyy..w
    .yyY....
    yyY...w.
    yyY.....
    yyY.....
    yyyY...Y
    .yyyyyY.
    ..YYYY..

    .....yyy........
    ...yyyY......w..
    ..ywyyY.....www.
    .ywyyY.......w..
    .ywyyY..........
    yyyyyY...w......
    yyYyyY..........
    yyyyyY..........
    yyyyyyY.......w.
    yyyyyyY.........
    yyyYYyyY.......Y
    .yyYYyyyYY...YY.
    .YyyyyyyyyyyyyY.
    ..YyyyyyYyyyYY..
    ...YYYyyyyYYY...
    .....YYYYYY.....
  ]],
}

potager.adjust {
  id = "times_moon",
  name = name,
  rules = {},
  points = function(points, _, board)
    return board.moves_left and board.moves_left < 4 and points * 3 or points
  end,
}
