local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 5 * math.min(board:get("coins"), 25)
end

potager.relic {
  id = "gold_leaf",
  name = { en = "Gold leaf", fr = "Feuille d'or" },
  about = describe(percent, {
    en = "All points +5%% for each coin that you hold, up to 25. Now +%d%%.",
    fr = "Tous les points +5 %% par pièce en poche, jusqu'à 25. Ici +%d %%.",
  }),
  rules = "run",
  cost = { coins = 5 },
  unlock = { richest = 35 },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    w = #fff8ec
    O = #c95f18
    y = #ffd84a
    Y = #d9a21f

    ...yyy
    .yywyY
    yyyYyY
    yyYyY.
    .YYY..
    O.....

    ....yyyy
    ..yywyyY
    .yywyYyY
    .yyyYyYY
    .yyYyyY.
    .yYyYY..
    .OYY....
    O.......

    ..........yyyyy.
    .w.....yyywwyyY.
    www..yyywwyyyYY.
    .w..yywwyyyyYyY.
    ...yywyyYyyYyyY.
    ..yywyyyYyYyyYY.
    ..yyyyyyYYyyyY..
    .yyyyYyyYYYYYY..
    .yyyyYyYyyyyY...
    .yyyyYYyyyyYY...
    .yyyyYYYYYYY..w.
    ..yyYyyyyYY..www
    ..YOYYYYY.....w.
    ..O.............
    .O..............
    OO..............
  ]],
}
