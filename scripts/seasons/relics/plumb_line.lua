local name = { en = "Plumb line", fr = "Fil à plomb" }

potager.relic {
  id = "plumb_line",
  name = name,
  about = { en = "Upright lines score ×2.5.", fr = "Les lignes verticales comptent ×2,5." },
  rules = "run",
  with = "times_plumb",
  sprite = [[
    w = #fff8ec
    y = #ffd84a
    Y = #d9a21f
    n = #c58f57
    N = #7a4f2e

    nnnnnnnn
    NNNwNNNN
    ...w....
    ...w....
    ..yyY...
    .yyyYY..
    ..yYY...
    ...Y....
  ]],
}

potager.adjust {
  id = "times_plumb",
  name = name,
  rules = {},
  points = function(points, event)
    return event.direction == "vertical" and points * 2.5 or points
  end,
}
