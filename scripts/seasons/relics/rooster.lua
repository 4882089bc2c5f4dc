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
    r = #e8394a
    y = #ffd84a
    G = #2f8a45
    B = #2f72c9

    .rr.....
    .wk...G.
    yww..GB.
    .rww.GBG
    .wwwwwB.
    ..wwsw..
    ...y.y..
    ..yy.yy.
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
