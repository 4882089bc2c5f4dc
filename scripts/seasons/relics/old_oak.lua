local name = { en = "Old oak", fr = "Vieux chêne" }

potager.relic {
  id = "old_oak",
  name = name,
  about = {
    en = "From now on, each round that you win adds 10% to all points.",
    fr = "Désormais, chaque manche gagnée ajoute 10 % à tous les points.",
  },
  rules = "run",
  with = { "rings", "grow_oak", "times_oak" },
  sprite = [[
    k = #2b2233
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    .gggg.
    ggggGG
    gGgGGG
    .GNnG.
    ..Nn..
    .NNnn.

    ..gggg..
    .gggggG.
    ggGggggG
    gggggGGG
    .GGNnGG.
    ...Nn...
    ...Nn...
    ..NNnn..

    .....gllgg......
    ..gggllgggggG...
    .gllgggggllggG..
    gllgggGggggggGG.
    ggggggggggGggGGG
    ggGggllgggggGGGG
    GgggggggGggGGyGG
    GGgyGgggGGGGGnG.
    .GGnGGnGGGNGGGG.
    ..GGG.nnNNN.GG..
    ......tnnN......
    ......tkNN......
    ......tnnN......
    .....tnnnNN.....
    ..g.tnNnnNNN.g..
    .GGGGGGGGGGGGGG.
  ]],
}

potager.counter { id = "rings", name = name, rules = {}, lasts = "run" }

potager.on {
  id = "grow_oak",
  rules = {},
  event = "won",
  effect = function(board)
    board:add("rings", 1)
  end,
}

potager.adjust {
  id = "times_oak",
  name = name,
  rules = {},
  points = function(points, _, board)
    return points * (10 + board:get("rings")) / 10
  end,
}
