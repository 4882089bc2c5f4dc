potager.special {
  id = "pod",
  name = { en = "Seed pod", fr = "Gousse" },
  about = {
    en = "Bursts over a 3×3 square, and again once the items have fallen.",
    fr = "Éclate sur un carré 3×3, puis une seconde fois après la chute.",
  },
  rules = "garden",
  mark = "%",
  colour = "#35dcc0",
  sprite = require "_sprites.pod",
  sound = "blast",
  effect = function(board, at)
    local burst = board:cell(at.row, at.col):grow(1)
    board:clear(burst)
    board:fire(burst)
  end,
}
