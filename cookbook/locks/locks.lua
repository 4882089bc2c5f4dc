-- A chained item cannot be swapped and does not fall. A figure that takes it breaks the chain.
-- Walls need no script: the level lists them.

potager.tile {
  id = "lock",
  name = { en = "Chain", fr = "Chaîne" },
  about = { en = "Make a figure with its item.", fr = "Formez une figure avec son item." },
  rules = {},
  mark = "%",
  colour = "#c9ced6",
  layer = "over",
  holds = true,
  sprite = [[
    k = #20242c
    g = #f0b429

    7767.7767.7767.7
    6k.666k.666k.666
    7..............7
    6..............6
    7..............7
    .6............6.
    7..............7
    6..............6
    7..............7
    .6........777.6.
    7........7k.k7.7
    6........7...7.6
    7.......ggggggg7
    .6......gggkggg.
    6k.666k.gggkggg6
    7767.776gggggggk
  ]],
}
