potager.figure {
  id = "square4",
  name = { en = "Large square", fr = "Grand carré" },
  about = {
    en = "Sixteen identical items, four by four.",
    fr = "Seize items identiques, en carré de quatre sur quatre.",
  },
  rules = "ece",
  priority = 70,
  rare = true,
  sound = "rare_figure",
  shape = [[
    x x x x
    x x x x
    x x x x
    x x x x
  ]],
}
