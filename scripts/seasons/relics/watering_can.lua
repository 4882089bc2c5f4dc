local name = { en = "Watering can", fr = "Arrosoir" }

potager.relic {
  id = "watering_can",
  name = name,
  about = {
    en = "Each wave of a cascade adds a fifth to its points.",
    fr = "Chaque vague d’une cascade ajoute un cinquième à ses points.",
  },
  rules = "run",
  with = "times_watering",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    b = #6cc4ff

    ........
    ....SSS.
    s..S...S
    bs.sssss
    .sswsssS
    b.ssssSS
    .b.sssSS
    b..SSSSS
  ]],
}

potager.adjust {
  id = "times_watering",
  name = name,
  rules = {},
  points = function(points, event)
    return points * (4 + event.wave) / 5
  end,
}
