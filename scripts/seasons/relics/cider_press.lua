local name = { en = "Cider press", fr = "Pressoir" }

potager.relic {
  id = "cider_press",
  name = name,
  about = {
    en = "Every two apple figures, they become worth 10 more points, for good.",
    fr = "Toutes les deux figures de pommes, leur valeur monte de 10 points.",
  },
  rules = "run",
  with = { "pressed", "press_apples", "add_cider" },
  sprite = [[
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    SSSSSS
    ..ss..
    NggggN
    NNNNNN
    nNnNny
    N...Ny

    .SSSSSS.
    ...ss...
    .NNNNNN.
    .nggggn.
    .nGgGgn.
    .NNNNNN.
    .nNnnNny
    NN....Ny

    ..nnnnnsSnnnnn..
    ..N....sS....N..
    .......Ss.......
    .ttttttsSnnnnN..
    .tN....Ss...nN..
    .tN.NNNNNNN.nN..
    .tN.glgrfgl.nN..
    .tNgggGrRggGnN..
    .tNtNtNnNnNnnN..
    .tNssssSSSSSnN..
    .tNtNtNnNnNnnN..
    .tNtNtNnNnNnnN..
    ttttnnnnnnnnnnny
    NNNNNNNNNNNNNN.y
    .nN.........nN..
    .nN.........nN.y
  ]],
}

potager.counter { id = "pressed", name = name, rules = {}, lasts = "run" }

potager.on {
  id = "press_apples",
  rules = {},
  event = "fired",
  effect = function(board, match)
    board:add("pressed", match.kind == "P" and 1 or 0)
  end,
}

potager.adjust {
  id = "add_cider",
  name = name,
  rules = {},
  points = function(points, event, board)
    return event.size and event.kind == "P" and points + board:get("pressed") // 2 or points
  end,
}
