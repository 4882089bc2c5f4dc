potager.relic {
  id = "scarecrow",
  name = { en = "Scarecrow", fr = "Épouvantail" },
  about = {
    en = "A figure of four or more clears its cells again after the fall.",
    fr = "Une figure d'au moins quatre items vide de nouveau ses cases après la chute.",
  },
  rules = "run",
  cost = { coins = 8 },
  weight = 6,
  with = "scare",
  sprite = [[
    k = #2b2233
    r = #e8394a
    R = #9c1f38
    o = #ff9a2e
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    B = #2f72c9
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    ..NN..
    .NNNN.
    ..yy..
    yBrrBy
    ..BB..
    ..nn..

    ...NN...
    .NNNNNN.
    ..ykyk..
    ..yyyy..
    yBBrrBBy
    ..BBBB..
    ..ynny..
    ...nn...

    ......nnnN......
    ......rrrR......
    ...nnnnnnnNNN...
    ....YyyyyyyY....
    ....YykyykyY....
    .....yyyoyy.....
    .....yNNNNY.....
    y.....rrrR.....y
    .ybbbbbrRbbBBBy.
    yYBBBbbrbbBBBBYy
    .y...bbbbyB...y.
    .....bfbbbB.....
    .....BBBBBB.....
    .....y.nN.y.....
    .......nN.......
    ....gGgnNgGg....
  ]],
}

potager.on {
  id = "scare",
  rules = {},
  event = "fired",
  effect = function(board, match)
    if match.size >= 4 then
      board:fire(match.cells)
    end
  end,
}
