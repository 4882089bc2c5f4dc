potager.relic {
  id = "prize_pumpkin",
  name = { en = "Prize pumpkin", fr = "Citrouille primée" },
  about = {
    en = "Anything that clears five or more items scores ×2.",
    fr = "Tout ce qui élimine au moins cinq items compte ×2.",
  },
  rules = "run",
  cost = { coins = 6 },
  times = function(event)
    if event.taken >= 5 then
      return 2
    end
  end,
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
