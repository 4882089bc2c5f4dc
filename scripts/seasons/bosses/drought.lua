local boss = require "lib.boss"

boss {
  id = "drought",
  name = { en = "The drought", fr = "La sécheresse" },
  about = {
    en = "Every other turn, it dries three plain items into husks.",
    fr = "Un tour sur deux, elle dessèche trois items simples.",
  },
  cry = { en = "The sun beats down", fr = "Le soleil cogne" },
  sprite = [[
    k = #2b2233
    w = #fff8ec
    r = #e8394a
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    N = #7a4f2e

    r.rr.r
    .oooo.
    rkookr
    rooooO
    .okkO.
    r.rr.r

    r..rr..r
    .roooor.
    .okookO.
    rooooOOr
    rokkkkOr
    .ooooOO.
    .rOOOOr.
    r..rr..r

    .......rr.......
    .rr..r.rr.r..rr.
    .rrr.oooooo.rrr.
    ..rooyyoooooOr..
    ...oyyooooooO...
    .roNNooooooNNOr.
    ..oooNNooNNooO..
    rroowkoooowkoOrr
    rroowkoooowkoOrr
    ..oooooooooooO..
    .roooNNNNNNoOOr.
    ...oNwNwwNwNO...
    ..rOoooooooOOr..
    .rrr.OOOOOO.rrr.
    .rr..r.rr.r..rr.
    .......rr.......
  ]],
  every = 2,
  attack = function(board)
    local struck = board:pick(board:all() - board:of_tile() - board:of_special(), 3)
    for row, col in struck:each() do
      board:put(row, col, nil, "husk")
    end
    return struck
  end,
}

potager.special {
  id = "husk",
  name = { en = "Husk", fr = "Cosse sèche" },
  about = {
    en = "It is never part of a figure. Only a blast removes it.",
    fr = "Ne forme aucune figure. Seule une explosion l'élimine.",
  },
  rules = {},
  mark = "~",
  colour = "#a88a5c",
  emoji = "🍂",
  sprite = require "_sprites.husk",
}
