potager.relic {
  id = "harvest_moon",
  name = { en = "Harvest moon", fr = "Lune rousse" },
  about = {
    en = "The last four moves of a round score ×3.",
    fr = "Les quatre derniers coups d'une manche comptent ×3.",
  },
  rules = "run",
  cost = { coins = 5 },
  times = function(_, board)
    if board.moves_left and board.moves_left < 4 then
      return 3
    end
  end,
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
