potager.relic {
  id = "seed_drill",
  name = { en = "Seed drill", fr = "Semoir" },
  about = { en = "Every thirtieth new item is a pod.", fr = "Un nouvel item sur trente est une gousse." },
  rules = "run",
  cost = { coins = 7 },
  with = "drill",
  sprite = [[
    k = #2b2233
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    y.y..N
    rrrrN.
    .rRN..
    SS....
    SS.y..
    ....y.

    .y.y.y..
    rrrrrr.N
    .rrrR.N.
    ..rRNN..
    .kk.....
    kSSk.y..
    kSSk....
    .kk..y..

    .............NNN
    ....y.yY.y...n..
    ...yYyyyYyY.n...
    ..rrrrrrrrrRn...
    ..rffrrrrrRRn...
    ...rfrrrrRRn....
    ....rrrrRRn.....
    ..SSSrrRRnN.....
    .S.s.SnsS.N.....
    S..s.nSsS.N.....
    SssyssS...N.....
    S..s..S.y.N.....
    .S.s.S.....g..g.
    ..SSS...y..G..G.
    nnnnnnnnnnnnnnnn
    NNNNNNNNyNNyNNyN
  ]],
}

potager.spawn {
  id = "drill",
  rules = {},
  every = 30,
  item = function(board)
    local kinds = board.kinds
    return kinds[board:random(#kinds)], "pod"
  end,
}
