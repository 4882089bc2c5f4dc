potager.figure {
  id = "square4",
  name = { en = "Large square", fr = "Grand carré" },
  about = { en = "Sixteen alike, four by four.", fr = "Seize items identiques, quatre sur quatre." },
  rules = "ece",
  priority = 70,
  shape = [[
    x x x x
    x x x x
    x x x x
    x x x x
  ]],
}
