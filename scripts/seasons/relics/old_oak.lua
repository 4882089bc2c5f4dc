local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 20 + 15 * board:get("rings")
end

potager.relic {
  id = "old_oak",
  name = { en = "Old oak", fr = "Vieux chêne" },
  about = describe(percent, {
    en = "All points +%d%%. Each round that you win adds 15%%.",
    fr = "Tous les points +%d %%. Chaque manche gagnée ajoute 15 %%.",
  }),
  rules = "run",
  cost = { coins = 5 },
  with = { "rings", "grow_oak" },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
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

potager.counter { id = "rings", rules = {}, lasts = "run" }

potager.on {
  id = "grow_oak",
  rules = {},
  event = "won",
  effect = function(board)
    board:add("rings")
  end,
}
