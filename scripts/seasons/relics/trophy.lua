local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 30 * (board:get("rounds_won") // 3)
end

potager.relic {
  id = "trophy",
  name = { en = "Trophy", fr = "Trophée" },
  about = describe(percent, {
    en = "All points +30%% for each boss that you have beaten. Now +%d%%.",
    fr = "Tous les points +30 %% par boss vaincu. Ici +%d %%.",
  }),
  rules = "run",
  cost = { coins = 7 },
  weight = 7,
  unlock = { rounds_won = 12 },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    n = #c58f57
    N = #7a4f2e

    yyyyyY
    ywyyYY
    .yyYY.
    ..yY..
    ..yY..
    .NNNN.

    .yyyyyY.
    yywyyyYY
    y.wyyY.Y
    .yyyyYY.
    ...yY...
    ...yY...
    ..yyYY..
    .NNNNNN.

    ...yyyyyyyyYY...
    yyyywwyyyyyYYYYY
    y..ywyyyyyyYY..Y
    y..ywyyrryyYY..Y
    y..ywyrrrryYY..Y
    .y.yyyyrRyyYY.Y.
    ..yyyyyyyyYYYY..
    ....yyyyyYYY....
    .....yyyYYY.....
    .......yY.......
    .......yY.......
    ......yyYY......
    ....yyyyYYYY....
    ...nnnnnnnnnN...
    ...nNNssssNNN...
    ..NNNNNNNNNNNN..
  ]],
}
