local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 20 + 3 * board:get("floods")
end

potager.relic {
  id = "watermill",
  name = { en = "Watermill", fr = "Moulin à eau" },
  about = describe(percent, {
    en = "All points +%d%%. Each cascade of five waves adds 3%%, for good.",
    fr = "Tous les points +%d %%. Chaque cascade de cinq vagues ajoute 3 %%, pour toujours.",
  }),
  rules = "run",
  cost = { coins = 6 },
  unlock = { longest_cascade = 20 },
  with = { "floods", "turn_mill" },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    w = #fff8ec
    y = #ffd84a
    Y = #d9a21f
    b = #6cc4ff
    B = #2f72c9
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    b.nn..
    bn..n.
    bnNNn.
    .n..n.
    b.nn.b
    BbBbBB

    bb.nn...
    .bnNNn..
    .n.NN.n.
    .nNttNn.
    .n.NN.n.
    b.nNNn.b
    bbBnnBbb
    BBbBBbBB

    bbbbb...........
    BBwbbb.nn.......
    ...bnnnNNnnn....
    ...nn..NN..nn...
    ..nnN..NN..Nnn..
    ..n.NN.NN.NN.n..
    .nn..NNttNN..nn.
    .nNNNNtyytNNNNn.
    .nNNNNtyYtNNNNn.
    .nn..NNttNN..nn.
    ..n.NN.NN.NN.n..
    w.nnN..NN..Nnn.w
    .w.nn..NN..nn.w.
    bbwbnnnNNnnnbwbb
    BbbbbwbbbbwbbbbB
    BBBbBBBBbBBBBbBB
  ]],
}

potager.counter { id = "floods", rules = {}, lasts = "run" }

potager.on {
  id = "turn_mill",
  rules = {},
  event = "settled",
  effect = function(board, turn)
    if turn.waves >= 5 then
      board:add("floods")
    end
  end,
}
