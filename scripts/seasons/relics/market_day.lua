potager.relic {
  id = "market_day",
  name = { en = "Farm stall", fr = "Étal" },
  about = { en = "Every third turn scores ×3.", fr = "Un tour sur trois compte ×3." },
  rules = "run",
  cost = { coins = 7 },
  weight = 7,
  times = function(_, board)
    if board.turn % 3 == 0 then
      return 3
    end
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    rwrwrw
    rwrwrw
    N....N
    NgorrN
    nnnnnn
    N....N

    .rwrwrw.
    rrwrwrww
    r.w.r.w.
    N......N
    N.go.r.N
    NggooyrN
    nnnnnnnn
    N......N

    ..rrwwrrwwrrww..
    .rrrwwrrwwrrwww.
    rrrwwwrrwwrrrwww
    rrrwwwrrwwrrrwww
    RRRsssRRssRRRsss
    .R..s..R.s..R.s.
    .n............N.
    .n............N.
    .n.lg..yo..fr.N.
    .nglgGyooOfrrRN.
    .nggGGooOOrrRRN.
    tttttttttttttttn
    .nnnnnnnnnnnnnN.
    .nNNNNwwwwNNNNN.
    .nnnnnwSSwnnnnN.
    .nN..........nN.
  ]],
}
