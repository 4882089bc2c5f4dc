local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 10 + 2 * board:get("beans")
end

potager.relic {
  id = "beanstalk",
  name = { en = "Beanstalk", fr = "Haricot géant" },
  about = describe(percent, {
    en = "All points +%d%%. Each line of four or more adds 2%%, for good.",
    fr = "Tous les points +%d %%. Chaque ligne de quatre ou plus ajoute 2 %%, pour toujours.",
  }),
  rules = "run",
  cost = { coins = 5 },
  weight = 8,
  with = { "beans", "grow_beans" },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    n = #c58f57
    N = #7a4f2e

    ww.gww
    ..gG..
    lg.G..
    ..Ggl.
    ..gG..
    NNGGNN

    .ww.gww.
    wwwgGwww
    ...gG.l.
    .l.Gg.g.
    .ggGGg..
    ...gG...
    ..gGG...
    NNNGGNNN

    ..www..gG..ww...
    .wwwwwwgGwwwww..
    wwwwwswGgwwswwww
    .sssssgGG.sssss.
    ......gG...ll...
    ..ll..GGg.lggg..
    .lggl..gGggggG..
    .gggggggG..GG...
    ..GGG.gGG.......
    ......gG..g.....
    ...g..GGg.gl....
    ...lg..gGGgl....
    ...lgGggG..g....
    ....g.gGG.......
    ..nnnngGGGnnn...
    NNNNNNGNNGNNNNNN
  ]],
}

potager.counter { id = "beans", rules = {}, lasts = "run" }

potager.on {
  id = "grow_beans",
  rules = {},
  event = "fired",
  effect = function(board, match)
    if match.direction and match.size >= 4 then
      board:add("beans")
    end
  end,
}
