local name = { en = "Gate", fr = "Portillon" }
local about = {
  en = "Two pairs with a gap leave a trellis in it. 140 points.",
  fr = "Deux paires séparées laissent un treillis entre elles. 140 points.",
}

potager.relic { id = "gate", name = name, about = about, rules = "run", with = "gate_figure" }

potager.figure {
  id = "gate_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x X . x x
  ]],
  points = 14,
  effect = function(board, match)
    board:put((match.top + match.bottom) // 2, (match.left + match.right) // 2, match.kind, "trellis")
  end,
}
