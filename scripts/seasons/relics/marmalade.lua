potager.relic {
  id = "marmalade",
  name = { en = "Marmalade", fr = "Marmelade" },
  about = { en = "Three mandarins in a line leave a pod.", fr = "Trois mandarines alignées créent une gousse." },
  rules = "run",
  cost = { coins = 5 },
  with = "boil_marmalade",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff

    .yyyY.
    ..SS..
    oyoooO
    owwwwO
    owoowO
    .OOOO.

    .YyyyyY.
    .YYYYYY.
    ..SSSS..
    .oyoooO.
    .owwwwO.
    .owoowO.
    .ooooOO.
    ..OOOO..

    ....yyyyyyyY....
    ...ywyyyyyyYY...
    ...YYYYYYYYYY...
    ....sbssssSS....
    ...oooooooooO...
    ..oyyoooooooOO..
    ..oyoooooooOOO..
    ..wwwwwwgGwwss..
    ..wwwwooOwwwss..
    ..wwwoyooOwwss..
    ..wwwooooOwwss..
    ..wwwwOOOwwwss..
    ..oooooooooOOO..
    ..oyooOooooOOO..
    ..OoooooooOOOO..
    ...OOOOOOOOOO...
  ]],
}

potager.on {
  id = "boil_marmalade",
  rules = {},
  event = "fired",
  of = "line3",
  effect = function(board, match)
    if match.kind == "M" then
      board:put(match.row, match.col, "M", "pod")
    end
  end,
}
