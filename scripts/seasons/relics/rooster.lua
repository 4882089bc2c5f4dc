potager.relic {
  id = "rooster",
  name = { en = "Rooster", fr = "Coq" },
  about = { en = "The first three turns score ×3.", fr = "Les trois premiers tours comptent ×3." },
  rules = "run",
  cost = { coins = 4 },
  times = function(_, board)
    if board.turn <= 3 then
      return 3
    end
  end,
  sprite = [[
    k = #2b2233
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    B = #2f72c9

    .r....
    yk..GB
    .ww.GB
    .wwwwB
    ..ws..
    ..y.y.

    .rr.....
    .wk...G.
    yww..GB.
    .rww.GBG
    .wwwwwB.
    ..wwsw..
    ...y.y..
    ..yy.yy.

    ..r.r...........
    ..rrrr.....GGG..
    ..wwwr....GgBBG.
    .ywkww...GgB..BG
    yywwww...GBBGG.G
    ..rwww...GBG.BG.
    ..rwwws..BBG..B.
    ..wwwwwwwwBB..B.
    ..wwwwwwwwws....
    ..wwwoooOwws....
    ..swwwooOOws....
    ...swwwOOwss....
    ....ssssssS.....
    ......Y..Y......
    ......Y..Y......
    ....yyY.yyY.....
  ]],
}
