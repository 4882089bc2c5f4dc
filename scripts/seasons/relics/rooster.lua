local name = { en = "Rooster", fr = "Coq" }

potager.relic {
  id = "rooster",
  name = name,
  about = { en = "The first three turns score ×2.5.", fr = "Les trois premiers tours comptent ×2,5." },
  rules = "run",
  with = "times_rooster",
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

potager.adjust {
  id = "times_rooster",
  name = name,
  rules = {},
  points = function(points, _, board)
    return board.turn <= 3 and points * 2.5 or points
  end,
}
