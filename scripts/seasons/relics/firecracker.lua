potager.relic {
  id = "firecracker",
  name = { en = "Firecracker", fr = "Pétard" },
  about = { en = "Special items and combos score ×3.", fr = "Les items spéciaux et les combos comptent ×3." },
  rules = "run",
  cost = { coins = 4 },
  times = function(event)
    if event.sort == "special" or event.sort == "combo" then
      return 3
    end
  end,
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
