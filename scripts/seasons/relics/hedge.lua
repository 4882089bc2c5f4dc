potager.relic {
  id = "hedge",
  name = { en = "Hedge", fr = "Haie" },
  about = {
    en = "Figures that touch the edge score 70 more points.",
    fr = "Les figures qui touchent le bord valent 70 points de plus.",
  },
  rules = "run",
  cost = { coins = 4 },
  add = function(event, board)
    if not event.size then
      return 0
    end
    local is_inside = event.top > 1 and event.left > 1 and event.bottom < board.rows and event.right < board.cols
    return is_inside and 0 or 70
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
