potager.figure {
  id = "garden_corner",
  name = { en = "L or T", fr = "L ou T" },
  about = { en = "Leaves a seed pod where its lines meet.", fr = "Crée une gousse au croisement de ses deux lignes." },
  rules = "garden",
  priority = 30,
  shape = {
    [[
      x . .
      x . .
      X x x
    ]],
    [[
      x X x
      . x .
      . x .
    ]],
    [[
      . x .
      x X x
      . x .
    ]],
  },
  effect = function(board, match)
    board:put(match.row, match.col, match.kind, "pod")
  end,
}
