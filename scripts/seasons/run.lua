-- A mod's relic, kit or stake joins the game by naming this ruleset, "seasons:run", or none.

potager.ruleset {
  id = "run",
  name = { en = "Seasons", fr = "Saisons" },
  about = {
    en = "Reach each round's target score, then spend your coins on relics that change the rules.",
    fr = "Atteignez le score de chaque manche, puis achetez des reliques qui changent les règles.",
  },
  extends = "garden",
  without = { "garden_corner", "garden_square" },
  scale = 10,
  lives = 2,
  lives_refill = false,
  map = false,
  stars = false,
}

-- What takes planning pays more than in Garden, so that it can match a lucky cascade.
local doubled = { times = 2 }

potager.scoring("run", {
  line3 = 3,
  garden_square = 12,
  garden_corner = 25,
  garden_five = 50,
  crossed_furrows = doubled,
  double_rainbow = doubled,
  great_pod = doubled,
  harvest = doubled,
  plough = doubled,
  sowing = doubled,
  frost = 1,
  crate = 1,
  bindweed = 1,
})
