local name = { en = "Prize pumpkin", fr = "Citrouille primée" }

potager.relic {
  id = "prize_pumpkin",
  name = name,
  about = {
    en = "Anything that clears five or more items scores ×2.",
    fr = "Tout ce qui élimine au moins cinq items compte ×2.",
  },
  rules = "run",
  with = "times_pumpkin",
  sprite = [[
    w = #fff8ec
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    B = #2f72c9

    ...G..
    .oOOo.
    oOooOo
    oOooOb
    oOobwB
    .oOoBB

    ....G...
    ...G....
    .ooOOoo.
    oOooOoOo
    oOooOoOB
    oOooObwB
    .oOooOB.
    ......BB

    ........gG......
    .......gG..gg...
    .......gG.gGG...
    ...oooOGGOooo...
    ..oyoOooooOooO..
    .oyoOoyooooOooO.
    oyooOoyooooOooOO
    oyoOooyoooooOoOO
    oooOoooooooBBBOO
    oooOooooooBbbbBO
    oooOooooooBbybBO
    OoooOoooooBbbbBO
    .OooOooooooBBBO.
    ..OOOOOOOOObOb..
    ...OOO.OOObB.Bb.
    ..........b...b.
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
