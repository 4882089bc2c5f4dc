local name = { en = "Weathervane", fr = "Girouette" }

potager.relic {
  id = "weathervane",
  name = name,
  about = {
    en = "All scores ×1.5, but gravity turns after each move.",
    fr = "Tout compte ×1,5, mais la gravité tourne à chaque coup.",
  },
  rules = "run",
  with = { "turn_gravity", "times_wind" },
  sprite = [[
    s = #c3ccd9
    S = #78839a
    y = #ffd84a

    y....y..
    yy...yy.
    .yyyyyyy
    yy.S.yy.
    y..S.y..
    ...S....
    .s.S.s..
    .SSSSS..
  ]],
}

potager.after_turn {
  id = "turn_gravity",
  rules = {},
  effect = function(board)
    board:set_gravity(({ "down", "left", "up", "right" })[board.turn % 4 + 1])
  end,
}

potager.adjust {
  id = "times_wind",
  name = name,
  rules = {},
  points = function(points)
    return points * 1.5
  end,
}
