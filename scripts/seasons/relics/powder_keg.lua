local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 20 + 3 * board:get("powder")
end

potager.relic {
  id = "powder_keg",
  name = { en = "Powder keg", fr = "Baril de poudre" },
  about = describe(percent, {
    en = "All points +%d%%. Each turn that clears 25 items adds 3%%, for good.",
    fr = "Tous les points +%d %%. Chaque tour qui élimine 25 items ajoute 3 %%, pour toujours.",
  }),
  rules = "run",
  cost = { coins = 6 },
  unlock = { best_turn = 100000 },
  with = { "powder", "fill_keg" },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    k = #2b2233
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    o = #ff9a2e
    y = #ffd84a
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    ...kyo
    .nnnN.
    SSSSSS
    nnrrnN
    SSSSSS
    .nnnN.

    .....yo.
    ....k..y
    .tnnnnN.
    sSSSSSSS
    tnnrrnnN
    tnnrrnnN
    sSSSSSSS
    .nnnnNN.

    ...........y..y.
    ............yo..
    ........kkkowy.y
    .......k....oy..
    ....NNNkNNNN..y.
    ...tnnnnnnnnN...
    ..ssssSSSSSSSS..
    ..ttnNnnnnNnNN..
    .ttnnNrnnrNnnNN.
    .ttnnNnrrnNnnNN.
    .ttnnNnrrnNnnNN.
    .ttnnNrnnrNnnNN.
    ..ttnNnnnnNnNN..
    ..ssssSSSSSSSS..
    ...tnNnnnnNNN...
    ....NNNNNNNN....
  ]],
}

potager.counter { id = "powder", rules = {}, lasts = "run" }

potager.on {
  id = "fill_keg",
  rules = {},
  event = "settled",
  effect = function(board, turn)
    if turn.taken >= 25 then
      board:add("powder")
    end
  end,
}
