local boss = require "lib.boss"

boss {
  id = "drought",
  name = { en = "The drought", fr = "La sécheresse" },
  about = {
    en = "Every other turn, it dries five items to nothing.",
    fr = "Un tour sur deux, elle dessèche cinq items.",
  },
  cry = { en = "The sun beats down", fr = "Le soleil cogne" },
  sprite = [[
    k = #2b2233
    r = #e8394a
    o = #ff9a2e
    O = #c95f18

    r..rr..r
    .roooor.
    .okookO.
    rooooOOr
    rokkkkOr
    .ooooOO.
    .rOOOOr.
    r..rr..r
  ]],
  every = 2,
  attack = function(board)
    local struck = board:pick(board:all() - board:of_tile(), 5)
    for row, col in struck:each() do
      board:put(row, col, nil, "husk")
    end
    return struck
  end,
}

potager.special {
  id = "husk",
  name = { en = "Husk", fr = "Cosse sèche" },
  about = { en = "Matches nothing. Only a blast removes it.", fr = "Ne s’aligne pas. Seul un souffle l’enlève." },
  rules = {},
  mark = "~",
  colour = "#a88a5c",
  emoji = "🍂",
  sprite = require "_sprites.husk",
}
