potager.relic {
  id = "marmalade",
  name = { en = "Marmalade", fr = "Marmelade" },
  about = { en = "Three mandarins in a line leave a pod.", fr = "Trois mandarines alignées laissent une gousse." },
  rules = "run",
  with = "boil_marmalade",
  sprite = [[
    w = #fff8ec
    S = #78839a
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    Y = #d9a21f

    .YyyyyY.
    .YYYYYY.
    ..SSSS..
    .oyoooO.
    .owwwwO.
    .owoowO.
    .ooooOO.
    ..OOOO..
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
