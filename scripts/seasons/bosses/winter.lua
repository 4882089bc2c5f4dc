local boss = require "lib.boss"

boss {
  id = "winter",
  name = { en = "Old Winter", fr = "Le Père Hiver" },
  about = { en = "After each turn, he freezes eight cells.", fr = "Après chaque tour, il gèle huit cases." },
  cry = { en = "The frost spreads", fr = "Le givre s'étend" },
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    b = #6cc4ff
    B = #2f72c9
    f = #ffb0b8

    b.bb.b
    bbbbbb
    wBwwBw
    wwffww
    .wwws.
    ..ss..

    b.b..b.b
    bbbbbbbb
    .wwwwww.
    .wBwwBw.
    .wwffww.
    .swwwws.
    ..swws..
    ...ss...

    ..b....bb....b..
    ..bb..bwbb..bb..
    ..bwbbbwbbbbbB..
    ..bbbbbbbbbbBB..
    ..wwwwwwwwwwws..
    .wwSSSffffSSSws.
    .wwffBSffSBffws.
    .wwffBffffBffws.
    .wwffffrrffffws.
    .wwwwwwrrwwwwws.
    .swwwsswwsswwss.
    ..wwwwsBBswwws..
    ..swwwwwwwwwss..
    ...swswwwwsws...
    ....s.swwss.s...
    .......ss.......
  ]],
  every = 1,
  attack = function(board)
    local struck = board:pick(board:all() - board:of_tile(), 8)
    for row, col in struck:each() do
      board:lay(row, col, "frost", 2)
    end
    return struck
  end,
}

potager.adjust {
  id = "times_winter",
  name = { en = "Frozen ground", fr = "Sol gelé" },
  about = {
    en = "Items on frost earn a quarter of their points.",
    fr = "Sur le givre, les items rapportent quatre fois moins.",
  },
  rules = {},
  times = function(event, board)
    return 1 - 0.75 * event:share(board:of_tile("frost"))
  end,
}
