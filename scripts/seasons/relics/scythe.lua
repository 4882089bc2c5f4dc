potager.relic {
  id = "scythe",
  name = { en = "Scythe", fr = "Faux" },
  about = {
    en = "Everything scores ×2, but you have four fewer moves.",
    fr = "Tout compte ×2, mais vous avez quatre coups de moins.",
  },
  rules = "run",
  cost = { coins = 7 },
  weight = 6,
  with = "shorten_days",
  times = 2,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    .ssssn
    swSS.n
    s...n.
    ..Nnn.
    ...n..
    ...n..

    ..ssssSn
    .swwsSSn
    sS.....n
    s.....n.
    ....Nnn.
    .....n..
    .....n..
    ....n...

    .............tN.
    .....sssssssSSS.
    ...sswwwwwssSSS.
    ..swwwsSSSSStN..
    .swwSS......tN..
    .swS........tN..
    swS........tN...
    sS.........tN...
    s......NnnntN...
    ..........tN....
    ..........tN....
    ..........tN....
    ......NnntN.....
    .........tN.....
    .........tN.....
    .........NN.....
  ]],
}

potager.on {
  id = "shorten_days",
  rules = {},
  event = "start",
  effect = function(board)
    board:add_moves(-4)
  end,
}
