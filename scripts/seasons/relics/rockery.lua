potager.relic {
  id = "rockery",
  name = { en = "Rockery", fr = "Rocaille" },
  about = {
    en = "Everything scores ×1.5, but each round starts with six crates.",
    fr = "Tout compte ×1,5, mais chaque manche commence avec six cageots.",
  },
  rules = "run",
  cost = { coins = 5 },
  with = "lay_crates",
  times = 1.5,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    y = #ffd84a
    g = #6cc94a
    G = #2f8a45
    p = #c98cf0

    ....p.
    .ss.G.
    swsSG.
    sssSss
    SSSswS
    sSSSSS

    ........
    .....p..
    ..ss.G..
    .swsS.p.
    .sssSsG.
    sSSSswsS
    swsSssSS
    SSSSSSS.

    ................
    ...........p....
    ..........pyp...
    ...........p....
    ....ssss...G..p.
    ...swwssS..G.pyp
    ..swwssssS.Gg.p.
    ..swsssssSgG..G.
    ..sssSsssSSG.gG.
    .g.ssssSSSssss..
    .GsssSSSSswwssS.
    .swwssSSswssssSS
    swssssSSssssSsSS
    sssssSSSsssssSSS
    gSSSSSgGSSSSSSSg
    GGGGGGGGGGGGGGGG
  ]],
}

potager.on {
  id = "lay_crates",
  rules = {},
  event = "start",
  effect = function(board)
    for row, col in board:pick(board:all() - board:of_special() - board:of_tile(), 6):each() do
      board:lay(row, col, "crate", 2)
    end
  end,
}
