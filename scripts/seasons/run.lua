-- A mod's relic joins the pool by naming this ruleset, "seasons:run", or none.
--
-- Adjustments run in order of id, so those that add are named `add_`, those that multiply `times_`, and `tenfold`
-- comes between them.

potager.ruleset {
  id = "run",
  name = { en = "Seasons", fr = "Saisons" },
  about = {
    en = "Reach each round's target score, then pick a relic that changes the rules.",
    fr = "Atteignez le score de chaque manche, puis choisissez une relique qui change les règles.",
  },
  extends = "garden",
  without = { "garden_corner", "garden_square" },
  lives = 2,
  lives_refill = false,
  map = false,
}

potager.scoring("run", { garden_square = 12, garden_corner = 25, frost = 1, crate = 1, bindweed = 1 })

potager.adjust {
  id = "tenfold",
  name = { en = "Points ×10", fr = "Points ×10" },
  about = { en = "An item is worth 10 points.", fr = "Un item vaut 10 points." },
  rules = "run",
  points = function(points)
    return points * 10
  end,
}

potager.on {
  id = "offer",
  rules = "run",
  event = "won",
  effect = function(board)
    board:offer(board:relics(), 3)
  end,
}
