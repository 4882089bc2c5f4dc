local boss = require "lib.boss"

boss {
  id = "gale",
  name = { en = "The gale", fr = "La bourrasque" },
  about = {
    en = "After each turn, it shifts every other row by one cell.",
    fr = "Après chaque tour, elle décale une ligne sur deux.",
  },
  cry = { en = "A gust!", fr = "Une rafale !" },
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    o = #ff9a2e
    O = #c95f18
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    N = #7a4f2e

    ...ww.
    ....w.
    wwww.o
    bbbbb.
    ....b.
    ss.bb.

    ....ww..
    ......w.
    wwwwww..
    ......o.
    bbbbb.oO
    .....b..
    ss.bb...
    ..sssss.

    ........www.....
    .......w...w....
    .......w.w.w....
    ........ww.w..o.
    ...........w.ooO
    .wwwwwwwwww..oO.
    ............N...
    sssssssssssbbb..
    ..............b.
    ..bbbbbbb..bb.b.
    .........b.b..b.
    .gg...bb.b..bb..
    ggG...b..b......
    .G.....bb.......
    G.........sssss.
    ...sssss........
  ]],
  every = 1,
  attack = function(board)
    local blown = board:none()
    for row = 1 + board.turn % 2, board.rows, 2 do
      for col = 1, board.cols do
        board:move(row, col, row, col % board.cols + 1)
      end
      blown = blown | board:cell(row, board.cols)
    end
    return blown
  end,
}

potager.adjust {
  id = "times_gale",
  name = { en = "Lost in the wind", fr = "Vent contraire" },
  about = { en = "Cascades score half.", fr = "Les cascades rapportent moitié moins." },
  rules = {},
  times = function(event)
    return event.wave > 1 and 0.5 or 1
  end,
}
