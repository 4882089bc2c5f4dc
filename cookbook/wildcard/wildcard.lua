-- A clover counts as any kind, in lines and in shapes. About one new item in fifteen is one.

potager.kind {
  id = "W",
  name = { en = "clover", fr = "trèfle" },
  wild = true,
  colour = "#38e0c0",
  emoji = "🍀",
  sprite = [[
    ...887....887...
    ..8877x..8777x..
    .8877xx..77xxx4.
    8877xxx..7xxxx44
    877xxxx..xxxxx44
    77xx9xx..xx9x443
    .xxxx94..x94443.
    ......9999......
    ......9999......
    .887x94..49x77x.
    887x9x4..xx9xxx4
    87xxxx4..xxxxx44
    7xxxx44..xxxx443
    .xxx443..xxx443.
    ..x4433..x4433..
    ...433....433...
  ]],
}

potager.spawn {
  id = "clovers",
  rules = {},
  one_in = 15,
  item = function()
    return "W"
  end,
}
