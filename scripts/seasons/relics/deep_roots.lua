potager.relic {
  id = "deep_roots",
  name = { en = "Deep roots", fr = "Racines profondes" },
  about = {
    en = "Items in the bottom three rows score ×2.5.",
    fr = "Les items des trois rangées du bas comptent ×2,5.",
  },
  rules = "run",
  cost = { coins = 6 },
  times = function(event, board)
    return 1 + 1.5 * event:share(board:rect(board.rows - 2, 1, board.rows, board.cols))
  end,
  sprite = [[
    s = #c3ccd9
    S = #78839a
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    .g..g.
    ..gG..
    NNooNN
    NNoONN
    NnoNNN
    NNoNnN

    ..g..g..
    ...gG...
    NNoooONN
    NNoooONN
    NNNoONNN
    NnNoONnN
    NNNoNNNN
    NNnNoNNN

    ...gl..lg..lg...
    ....gg.gG.gG....
    .....gGgGgG.....
    ......gGGG......
    .g...yooooO...g.
    gGgggyooooOgggGg
    nnnnnyooOOOnnnnn
    NnNNNoooooONNnNN
    NNNNNOOoooONNNNN
    NNsNtNoooONtNNNN
    NNSNNtooOOtNNNnN
    NNNNNNoooONNNNNN
    NnNNNNNoONNNsSNN
    NNNNNttoONNNNNNN
    NNNnNNNoNtNNNNNN
    .NNNNNNtNNNNnNN.
  ]],
}
