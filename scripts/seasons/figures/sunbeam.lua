local name = { en = "Sunbeam", fr = "Rayon" }
local about = {
  en = "Four on a diagonal take all of it. 200 points.",
  fr = "Quatre en diagonale la prennent entière. 200 points.",
}

potager.relic { id = "sunbeam", name = name, about = about, rules = "run", with = "sunbeam_figure" }

potager.figure {
  id = "sunbeam_figure",
  name = name,
  about = about,
  rules = {},
  priority = 15,
  line = 4,
  direction = "diagonal",
  points = 20,
  effect = function(board, match)
    board:clear(board:line(match.row, match.col, match.direction))
  end,
}
