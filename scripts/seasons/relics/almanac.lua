local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function percent(board)
  return 20 * board:get("medals")
end

potager.relic {
  id = "almanac",
  name = { en = "Almanac", fr = "Almanach" },
  about = describe(percent, {
    en = "All points +20%% for each medal of this run. Now +%d%%.",
    fr = "Tous les points +20 %% par médaille de la partie. Ici +%d %%.",
  }),
  rules = "run",
  cost = { coins = 6 },
  unlock = { medals = 10 },
  times = function(_, board)
    return 1 + percent(board) / 100
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    b = #6cc4ff
    B = #2f72c9

    BbbbbB
    BbyybB
    BbyYbB
    BbbbbB
    BwwwwB
    BBBrB.

    BbbbbbbB
    BbbyybbB
    BbyyyYbB
    BbbYYbbB
    BbbbbbbB
    BBBBBBBB
    Bwwwwrw.
    .BBBBrBB

    ..BBbbbbbbbbbb..
    .BBybbbbbbbbbyB.
    .BBbbbbbybbbbbB.
    .BBbbybyyybybbB.
    .BBbbbyywyYbbbB.
    .BBbyyywyyYyybB.
    .BBbbbyyyYYbbbB.
    .BBbbybYYYbybbB.
    .BBbbbbbybbbbbB.
    .BBbbwwwwwwwbbB.
    .BBybbbbbbbbbyB.
    .BBBBBBBBBBBBBB.
    .BwwwwwwwwrrwwS.
    .BssssssssrRssS.
    ..BBBBBBBBrRBBB.
    ..........r.R...
  ]],
}
