local name = { en = "Prize pumpkin", fr = "Citrouille primée" }

potager.relic {
  id = "prize_pumpkin",
  name = name,
  about = {
    en = "Whatever takes five items or more scores ×2.",
    fr = "Tout ce qui prend cinq items ou plus compte ×2.",
  },
  rules = "run",
  with = "times_pumpkin",
  sprite = [[
    w = #fff8ec
    o = #ff9a2e
    O = #c95f18
    G = #2f8a45
    b = #6cc4ff
    B = #2f72c9

    ....G...
    ...G....
    .ooOOoo.
    oOooOoOo
    oOooOoOB
    oOooObwB
    .oOooOB.
    ......BB
  ]],
}

potager.adjust {
  id = "times_pumpkin",
  name = name,
  rules = {},
  points = function(points, event)
    return (event.taken or 0) >= 5 and points * 2 or points
  end,
}
