-- Humus multiplies all points, and stays in the soil for the whole run. It is bought, or made by the earthworm.

local describe = require "lib.describe"
local humus = require "lib.humus_so_far"

potager.counter { id = "compost", rules = "run", lasts = "run" }

potager.adjust {
  id = "times_compost",
  name = "Humus",
  about = function(board)
    local now = humus(board)
    if now == 0 then
      return ""
    end
    return { en = ("All points +%d%%."):format(now), fr = ("Tous les points +%d %%."):format(now) }
  end,
  rules = "run",
  times = function(_, board)
    return 1 + humus(board) / 100
  end,
}

potager.on {
  id = "spread_humus",
  rules = "run",
  event = "picked",
  of = "heap",
  effect = function(board)
    board:add("compost", 20)
  end,
}

potager.relic {
  id = "heap",
  name = { en = "Heap of humus", fr = "Tas d'humus" },
  about = describe(humus, {
    en = "All points +20%%, for good (now +%d%%). It takes no slot.",
    fr = "Tous les points +20 %% pour toujours (ici +%d %%), sans prendre de place.",
  }),
  rules = "run",
  cost = { coins = 7 },
  kept = false,
  weight = 30,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    ...g..
    ..gG..
    ..nN..
    .nNrN.
    nnNnNy
    NNNNNN

    ....g...
    ...gG...
    ...nN...
    ..nnNn..
    .nNnnNN.
    .nnrNnN.
    nNnnNyNN
    NNNNNNNN

    .........lg.....
    .....gg.lgG.....
    .....glggG......
    .......G........
    .......G........
    ......tnnN......
    ....ttnnnnNN....
    ...tnnrfnNnNN...
    ...tnNrRnnnNN...
    ..tnnnnnnyyNNN..
    .tngGnnNnnYYNNN.
    .nnnnnnnnNNNNNN.
    tnNnnwsnNNNffNNN
    nnnnNnnNNNfNNfNN
    NnNNNNNNNNNNNNNN
    .NNNNNNNNNNNNNN.
  ]],
}
