-- A clover counts as any kind, in lines and in shapes. About one new item in fifteen is one.

potager.kind {
  id = "W",
  name = { en = "clover", fr = "trèfle" },
  wild = true,
  colour = "#f2f5e6",
  emoji = "🍀",
  sprite = [[
    .77..77.
    77x77x77
    7xxxxxx7
    .7x33x7.
    .7x33x7.
    7xxxxxx7
    77x77x77
    .77..77.
  ]],
}

potager.spawn {
  id = "clovers",
  rules = {},
  item = function(board)
    if board:random(15) == 1 then
      return "W"
    end
  end,
}
