potager.combo {
  id = "great_pod",
  name = { en = "Great pod", fr = "Gousse géante" },
  about = { en = "Bursts twice over a 5×5 square.", fr = "Éclate deux fois sur un carré 5×5." },
  rules = "garden",
  pair = { "pod", "pod" },
  sound = "great_blast",
  effect = function(board, at)
    local burst = board:cell(at.row, at.col):grow(2)
    board:clear(burst)
    board:fire(burst)
  end,
}
