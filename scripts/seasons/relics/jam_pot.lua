local name = { en = "Jam pot", fr = "Pot de confiture" }

potager.relic {
  id = "jam_pot",
  name = name,
  about = { en = "Strawberries score ×3.", fr = "Les fraises comptent ×3." },
  rules = "run",
  with = "times_jam",
  sprite = [[
    w = #fff8ec
    S = #78839a
    r = #e8394a
    R = #9c1f38
    f = #ffb0b8

    .wrwrwr.
    .rwrwrw.
    ..SSSS..
    .rfrrrR.
    .rwwwwR.
    .rwrrwR.
    .rrrrRR.
    ..RRRR..
  ]],
}

potager.adjust {
  id = "times_jam",
  name = name,
  rules = {},
  points = function(points, event)
    return event.kind == "F" and points * 3 or points
  end,
}
