-- Keeps a game against the clock short. A level opts in with `with = "storm"`.

potager.on {
  id = "storm",
  name = { en = "Coming storm", fr = "L'orage approche" },
  about = {
    en = "Each basket gives 3 seconds less than the last, but never less than 3.",
    fr = "Chaque panier donne 3 secondes de moins que le précédent, mais toujours au moins 3.",
  },
  rules = {},
  event = "start",
  effect = function(board)
    board:set("dwindling", 1)
  end,
}
