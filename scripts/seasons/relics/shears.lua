potager.relic {
  id = "shears",
  name = { en = "Shears", fr = "Sécateur" },
  about = {
    en = "Lines of three score nothing. Everything else scores ×2.",
    fr = "Les lignes de trois ne valent rien. Tout le reste compte ×2.",
  },
  rules = "run",
  cost = { coins = 7 },
  weight = 7,
  times = function(event)
    return event.id == "line3" and 0 or 2
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    f = #ffb0b8

    s....s
    .w..w.
    ..SS..
    .r..r.
    r....r
    RR..RR

    .s....s.
    .ws..sw.
    ..wssw..
    ...SS...
    ..r..r..
    .r....r.
    .rR..Rr.
    ..R..R..

    ...s........s...
    ...ws......sw...
    ...wws....sws...
    ...swws..swwS...
    ....swwsswwS....
    .....swwSwS.....
    ......swsS......
    ......SyYS......
    .....rSYYSr.....
    ....rfR..rrR....
    ...rfR.ss.rrR...
    ...rrRs..srrR...
    ..rfR......rrR..
    ..rrR......rrR..
    ..rrR......rrR..
    ...RR......RR...
  ]],
}
