potager.relic {
  id = "tool_shed",
  name = { en = "Tool shed", fr = "Cabane à outils" },
  about = {
    en = "A bomb and two jokers each round. They cost no move.",
    fr = "Une bombe et deux jokers par manche. Ils ne coûtent aucun coup.",
  },
  rules = "run",
  with = { "bomb", "joker", "open_shed" },
  sprite = [[
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    b = #6cc4ff
    n = #c58f57
    N = #7a4f2e

    ...rr...
    ..rrRR..
    .rrrRRR.
    rrrrRRRR
    .nnnnnN.
    .nbnNNN.
    .nnnNyN.
    .nnnNNN.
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
