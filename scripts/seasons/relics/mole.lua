potager.relic {
  id = "mole",
  name = { en = "Vole", fr = "Campagnol" },
  about = {
    en = "Every other turn, it clears the bottom row, for 200 points.",
    fr = "Un tour sur deux, il élimine la rangée du bas et rapporte 200 points.",
  },
  rules = "run",
  cost = { coins = 5 },
  with = "dig",
  sprite = [[
    k = #2b2233
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    .SSSS.
    SkSSkS
    SSffSS
    fSSSSf
    NnNNnN
    NNnNNN

    ........
    ..SSSS..
    .SkSSkS.
    .SSffSS.
    fSSSSSSf
    ffSSSSff
    NnNNnNNN
    NNNnNNnN

    ................
    ......SSSS......
    ....SSssSSSS....
    ...SSsSSSSSSS...
    ...SSSSSSSSSS...
    ...SSkSSSSkSS...
    ...SSkSffSkSS...
    ..sSSSffffSSSs..
    ...sSSSrrSSSs...
    ..SSSSSwwSSSSS..
    .fffSSSSSSSSfff.
    .ffffSSSSSSffff.
    .fnfntnnnntnfnf.
    .nnnnnnNnnnnnNN.
    nnNnnNnnnNNnNNNN
    NNNNNNNNNNNNNNNN
  ]],
}

potager.after_turn {
  id = "dig",
  rules = {},
  points = 20,
  effect = function(board)
    if board.turn % 2 == 0 then
      board:clear(board:row(board.rows))
    end
  end,
}
