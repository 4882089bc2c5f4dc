-- Arms of three or four, in every way that they can cross. Rotations and mirror images come free.
potager.figure {
  id = "cross",
  name = { en = "Cross", fr = "Croix" },
  about = { en = "Two lines that cross, as a T or a +.", fr = "Deux lignes qui se croisent, en T ou en +." },
  rules = "farm",
  priority = 20,
  shape = {
    [[
      . x .
      x x x
      . x .
    ]],
    [[
      x x x
      . x .
      . x .
    ]],
    [[
      . x . .
      x x x x
      . x . .
    ]],
    [[
      x x x x
      . x . .
      . x . .
    ]],
    [[
      x . . .
      x x x x
      x . . .
    ]],
    [[
      . x . .
      x x x x
      . x . .
      . x . .
    ]],
    [[
      x x x x
      . x . .
      . x . .
      . x . .
    ]],
  },
}
