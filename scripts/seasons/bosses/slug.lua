local boss = require "lib.boss"

boss {
  id = "slug",
  name = { en = "The slug", fr = "La limace" },
  about = {
    en = "Every other turn, it covers three items with bindweed.",
    fr = "Un tour sur deux, elle couvre trois items de liseron.",
  },
  cry = { en = "The slug leaves its trail", fr = "La limace laisse sa trace" },
  sprite = [[
    k = #2b2233
    w = #fff8ec
    o = #ff9a2e
    O = #c95f18
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    N = #7a4f2e

    k.k...
    o.o...
    ooo...
    owoo..
    .ooOoO
    yyyyyO

    k..k....
    o..o....
    oooo....
    owoo....
    oooOoo..
    .oooOooO
    .yyyyyyO
    g.g.gg.g

    .ww...ww........
    .kw...kw........
    ..o...o.........
    ..o...o.........
    ..ooooo.........
    .oyyoooO........
    .oyooooO........
    .oNoooNO........
    .ooNNNooOO......
    .ooooooyooOO....
    ..ooooooOoooO...
    ..oooOoooooOoO..
    ..ooooooOoooooO.
    .yyyyyyyyyyyyyYY
    gYYYYYYYYYYYYYbw
    GGgGGGgGGGgGbbbb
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
