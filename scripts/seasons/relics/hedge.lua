local name = { en = "Hedge", fr = "Haie" }

potager.relic {
  id = "hedge",
  name = name,
  about = {
    en = "Figures that touch the edge score 70 more points.",
    fr = "Les figures qui touchent le bord valent 70 points de plus.",
  },
  rules = "run",
  with = "add_hedge",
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

potager.adjust {
  id = "add_hedge",
  name = name,
  rules = {},
  points = function(points, event, board)
    local is_inside = not event.size
      or (event.top > 1 and event.left > 1 and event.bottom < board.rows and event.right < board.cols)
    return is_inside and points or points + 7
  end,
}
