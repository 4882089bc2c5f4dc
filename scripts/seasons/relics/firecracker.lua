local name = { en = "Firecracker", fr = "Pétard" }

potager.relic {
  id = "firecracker",
  name = name,
  about = { en = "Special items and combos score ×2.5.", fr = "Les items spéciaux et les combos comptent ×2,5." },
  rules = "run",
  with = "times_firecracker",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    o = #ff9a2e
    y = #ffd84a
    n = #c58f57
    f = #ffb0b8

    ....oy
    ...S.o
    ..rR..
    .rwR..
    rwR...
    .R....

    .....y.y
    ......o.
    ....S.oy
    ...rR...
    ..rwrR..
    .rrrwR..
    rwrrR...
    .RwR....

    ...........y..y.
    ............yy..
    ..........yywoyy
    ..........nnoy..
    .........n..y.y.
    .......rrn......
    ......rfrrR.....
    .....wfrrrRR....
    ....wwwrrRRR....
    ...rfwwwRRR.....
    ..rfrrwssR......
    .wfrrrRss.......
    wwwrrRRR........
    .wwwRRR.........
    ..wssR..........
    ...ss...........
  ]],
}

potager.adjust {
  id = "times_firecracker",
  name = name,
  rules = {},
  points = function(points, event)
    return event.row and not event.size and points * 2.5 or points
  end,
}
