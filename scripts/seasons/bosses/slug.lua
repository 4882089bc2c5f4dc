local boss = require "lib.boss"

boss {
  id = "slug",
  name = { en = "The slug", fr = "La limace" },
  about = {
    en = "Every other turn, it lays bindweed on three items.",
    fr = "Un tour sur deux, elle couvre trois items de liseron.",
  },
  cry = { en = "The slug leaves its trail", fr = "La limace laisse sa trace" },
  sprite = [[
    k = #2b2233
    w = #fff8ec
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    g = #6cc94a

    k..k....
    o..o....
    oooo....
    owoo....
    oooOoo..
    .oooOooO
    .yyyyyyO
    g.g.gg.g
  ]],
  every = 2,
  attack = function(board)
    local struck = board:pick(board:all() - board:of_tile(), 3)
    for row, col in struck:each() do
      board:lay(row, col, "bindweed")
    end
    return struck
  end,
}
