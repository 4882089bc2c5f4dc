potager.relic {
  id = "fertiliser",
  name = { en = "Fertiliser", fr = "Engrais" },
  about = {
    en = "Items beside a figure grow. Each size is worth 10 more points.",
    fr = "Les voisins d'une figure grossissent. Chaque taille vaut 10 points de plus.",
  },
  rules = "run",
  cost = { coins = 6 },
  weight = 8,
  with = "fertilise",
  add = function(event, board)
    return 10 * board:total_value(event.cleared)
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    r = #e8394a
    R = #9c1f38
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    .n..n.
    ..NN..
    .nnnn.
    nnggnN
    nnGnnN
    .NNNN.

    ..n..n..
    ..nNNn..
    .nnnnnn.
    nnngnnnN
    nnngggnN
    nnnnGnnN
    nnnnGnNN
    .NNNNNN.

    ....tn.tn.nN....
    .....tnnnnN.....
    ......rrrR......
    .....tnnnnNr....
    ....tnnNnnnN....
    ...tnnnnnnnnN...
    ..ttnwwwwwwnNN..
    ..tnwwwwwggwnN..
    .ttnwggwglgwnNN.
    .tnnwglgGgwwnNN.
    .tnnwwggGwwwnNN.
    .tnnwwwwGwwwnNN.
    .tnnnwwwGwwnnNN.
    .nnnnnnnnnnnNNN.
    ..NnnnnnnnNNNN.w
    ...NNNNNNNNN.w.s
  ]],
}

potager.on {
  id = "fertilise",
  rules = {},
  event = "fired",
  effect = function(board, match)
    board:add_value(match.cells:beside() - board:taken(), 1)
  end,
}
