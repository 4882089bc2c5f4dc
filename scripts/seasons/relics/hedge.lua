--- A set that is moved loses the cells that fall off the board or into a hole, so this holds for a bed of any outline.
---@param cells potager.Cells
---@return boolean
local function touches_the_edge(cells)
  return #cells:shift(0, 1) + #cells:shift(0, -1) + #cells:shift(1, 0) + #cells:shift(-1, 0) < 4 * #cells
end

potager.relic {
  id = "hedge",
  name = { en = "Hedge", fr = "Haie" },
  about = {
    en = "Figures that touch the edge score 70 more points.",
    fr = "Les figures qui touchent le bord valent 70 points de plus.",
  },
  rules = "run",
  cost = { coins = 4 },
  add = function(event)
    if event.cells and touches_the_edge(event.cells) then
      return 70
    end
  end,
  sprite = [[
    w = #fff8ec
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    n = #c58f57
    N = #7a4f2e

    ......
    .g..g.
    gggggg
    gGggGg
    GGGGGG
    .N..N.

    ........
    .gg..gg.
    gggggggg
    ggGggggG
    GgggGggg
    GGgGGGgG
    .GGGGGG.
    .N.NN.N.

    ................
    ................
    ..gllg....llg...
    .gllgggglllggGG.
    gllggggggggggggG
    glggGggwggGggGGG
    gggggggggggggggG
    ggwgggGgglgggwGG
    gggglgggggggGGGG
    GgGggggGggGggGGG
    GGgggGgggwGGGGgG
    GGGGgGGGGGGGgGGG
    .GGGGGGgGGGGGGG.
    ..nN...nN...nN..
    ..nN...nN...nN..
    .NNNNNNNNNNNNNN.
  ]],
}
