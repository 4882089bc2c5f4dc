local name = { en = "Deep roots", fr = "Racines profondes" }

potager.relic {
  id = "deep_roots",
  name = name,
  about = { en = "The bottom three rows score ×2.", fr = "Les trois lignes du bas comptent ×2." },
  rules = "run",
  with = "times_roots",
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

potager.adjust {
  id = "times_roots",
  name = name,
  rules = {},
  points = function(points, event, board)
    return event.row and event.row > board.rows - 3 and points * 2 or points
  end,
}
