potager.relic {
  id = "earthworm",
  name = { en = "Earthworm", fr = "Ver de terre" },
  about = {
    en = "Spare moves make three times the compost.",
    fr = "Les coups restants font trois fois plus de compost.",
  },
  rules = "run",
  with = "digest",
  sprite = [[
    k = #2b2233
    R = #9c1f38
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    .....ff.
    ....fkff
    .ff..ff.
    fRff.fR.
    ff.fffR.
    fR..RR..
    NNNNNNNN
    NnNNNnNN
  ]],
}

potager.on {
  id = "digest",
  rules = {},
  event = "won",
  effect = function(board)
    board:add("compost", 2 * (board.moves_left or 0))
  end,
}
