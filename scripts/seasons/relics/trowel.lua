potager.relic {
  id = "trowel",
  name = { en = "Spade", fr = "Bêche" },
  about = { en = "Lines of three score 60 more points.", fr = "Les lignes de trois valent 60 points de plus." },
  rules = "run",
  cost = { coins = 4 },
  when = function(board)
    return not board:has("shears")
  end,
  add = function(event)
    if event.id == "line3" then
      return 60
    end
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    y = #ffd84a
    Y = #d9a21f
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    ....ss
    ..ssws
    ..swsS
    ..SsS.
    .n....
    nN....

    ......ss
    ....ssws
    ...sswsS
    ...swsS.
    ...SsSS.
    ..nS....
    .nN.....
    nN......

    .............sss
    ..........ssswws
    ........sswwwwsS
    .......swwwwwssS
    ......swwwwwsssS
    ......swwwwsssS.
    .....swwwSssssS.
    .....swwSssssS..
    ......sSsssSS...
    ......SSsSS.....
    ....yS..S.......
    ...tnY..........
    ..tnnN..........
    .tnnN...........
    tnnN............
    nNN.............
  ]],
}
