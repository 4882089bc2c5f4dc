potager.figure {
  id = "ell",
  name = { en = "L", fr = "L" },
  about = { en = "Two lines that meet at their ends.", fr = "Deux lignes qui se rejoignent à angle droit." },
  rules = "farm",
  priority = 20,
  shape = {
    [[
      x . .
      x . .
      x x x
    ]],
    [[
      x . . .
      x . . .
      x x x x
    ]],
    [[
      x . . .
      x . . .
      x . . .
      x x x x
    ]],
  },
}
