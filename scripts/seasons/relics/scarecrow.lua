potager.relic {
  id = "scarecrow",
  name = { en = "Scarecrow", fr = "Épouvantail" },
  about = {
    en = "A figure of four or more takes its cells again after the fall.",
    fr = "Une figure de quatre ou plus reprend ses cases après la chute.",
  },
  rules = "run",
  with = "scare",
  sprite = [[
    k = #2b2233
    r = #e8394a
    y = #ffd84a
    B = #2f72c9
    n = #c58f57
    N = #7a4f2e

    ...NN...
    .NNNNNN.
    ..ykyk..
    ..yyyy..
    yBBrrBBy
    ..BBBB..
    ..ynny..
    ...nn...
  ]],
}

potager.on {
  id = "scare",
  rules = {},
  event = "fired",
  effect = function(board, match)
    if match.size >= 4 then
      board:fire(match.cells)
    end
  end,
}
