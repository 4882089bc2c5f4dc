potager.relic {
  id = "tool_shed",
  name = { en = "Tool shed", fr = "Cabane à outils" },
  about = {
    en = "A bomb and two jokers each round. They cost no move.",
    fr = "Une bombe et deux jokers par manche. Ils ne coûtent aucun coup.",
  },
  rules = "run",
  cost = { coins = 4 },
  with = { "bomb", "joker", "open_shed" },
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    r = #e8394a
    R = #9c1f38
    O = #c95f18
    y = #ffd84a
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    B = #2f72c9
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    ..rR..
    .rrRR.
    rrrRRR
    .nnnN.
    .bnNN.
    .nnNN.

    ...rr...
    ..rrRR..
    .rrrRRR.
    rrrrRRRR
    .nnnnnN.
    .nbnNNN.
    .nnnNyN.
    .nnnNNN.

    .......rR.......
    .....rrrrRR.....
    ...rrrfrrRRRR...
    .rrrfrrttRRRRRR.
    rrrrrttnnnNRRRRR
    RRRttnnnnnnnNRRR
    ..tnnnnnnnnnnN..
    ..twwwwnNNNNnN..
    ..twbbwnNOONnN..
    ..twbBwnNOONnN..
    ..twwwwnNOONnN..
    ..tnnnnnNOyNnN..
    ..tNNNnnNOONnN..
    .gtnnnnnNOONnNg.
    gggnnNNnNOONnGgg
    GGGGGGGGssssGGGG
  ]],
}

potager.on {
  id = "open_shed",
  rules = {},
  event = "start",
  effect = function(board)
    board:grant("bomb", 1)
    board:grant("joker", 2)
  end,
}
