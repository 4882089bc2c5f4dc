local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return math.max(200 - 50 * board:get("melted"), 0)
end

potager.relic {
  id = "sorbet",
  name = { en = "Sorbet", fr = "Sorbet" },
  about = describe(percent, {
    en = "All points +%d%%. It melts by 50%% with each round that you win.",
    fr = "Tous les points +%d %%. Il fond de 50 %% à chaque manche gagnée.",
  }),
  rules = "run",
  cost = { coins = 7 },
  unlock = { rounds_won = 6 },
  when = function(board)
    return percent(board) > 0
  end,
  with = { "melted", "melt_sorbet" },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    w = #fff8ec
    r = #e8394a
    R = #9c1f38
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8
    F = #e07a90

    ..ff..
    .fwfF.
    .ffFF.
    .tnnN.
    ..nN..
    ..N...

    ...rr...
    ..fwfF..
    .fffffF.
    .lfglFg.
    ..tnnN..
    ..ntNN..
    ...nN...
    ...N....

    ........G.......
    .......rr.......
    ......frRf......
    .....fwfffF.....
    ....fwfffffF....
    ....fffffffF....
    ...lFfFffFFFg...
    ...lwlllFllgg...
    ...llllllgggg...
    ....lgtlgngG....
    .....tlntnN.....
    .....ntNnNN.....
    ......tnnN...l..
    ......nNNN...g..
    .......nN.......
    .......N........
  ]],
}

potager.counter { id = "melted", rules = {}, lasts = "run" }

potager.on {
  id = "melt_sorbet",
  rules = {},
  event = "won",
  effect = function(board)
    board:add("melted")
  end,
}
