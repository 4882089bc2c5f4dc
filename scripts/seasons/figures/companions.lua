local name = { en = "Companions", fr = "Compagnons" }
local about = {
  en = "Two kinds by turns take their whole line. 150 points.",
  fr = "Deux types en alternance prennent leur ligne. 150 points.",
}

potager.relic { id = "companions", name = name, about = about, rules = "run", with = "companions_figure" }

potager.figure {
  id = "companions_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  shape = [[
    x y X y x
  ]],
  points = 15,
  effect = function(board, match)
    board:clear(match.width > 1 and board:row(match.row) or board:column(match.col))
  end,
}
