local describe = require "lib.describe"
local humus = require "lib.humus_so_far"

potager.relic {
  id = "earthworm",
  name = { en = "Earthworm", fr = "Ver de terre" },
  about = describe(humus, {
    en = "Each spare move adds 3%% to all points, as humus. Now +%d%%.",
    fr = "Chaque coup restant ajoute 3 %% aux points, en humus. Ici +%d %%.",
  }),
  rules = "run",
  cost = { coins = 5 },
  with = { "digest", "times_compost" },
  when = function(board)
    return board:get("last_shop") == 0
  end,
  sprite = [[
    k = #2b2233
    r = #e8394a
    R = #9c1f38
    g = #6cc94a
    G = #2f8a45
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    ....ff
    ....kf
    ff..ff
    fRffR.
    NNNNNN
    NnNNnN

    .....ff.
    ....fkff
    .ff..ff.
    fRff.fR.
    ff.fffR.
    fR..RR..
    NNNNNNNN
    NnNNNnNN

    ..........ffff..
    .........ffffff.
    .........fkffkf.
    .........ffffff.
    ..........fRRf..
    ...ffff...fffr..
    ..ffrfff..rrrr..
    .fffrrfff.fffr..
    .rrr..rff.fffr..
    .ffr..ffrfrffr..
    .ffr...ffrffr...
    gffrg...rrrr..g.
    GnnnGggGggGgggGg
    nnNnnnnnNnnnnnNn
    NNNNnNNNNNNnNNNN
    .NNNNNNnNNNNNNN.
  ]],
}

potager.on {
  id = "digest",
  rules = {},
  event = "won",
  effect = function(board)
    board:add("compost", 3 * (board.moves_left or 0))
  end,
}
