potager.relic {
  id = "beehive",
  name = { en = "Beehive", fr = "Ruche" },
  about = {
    en = "A square of four is a figure, and leaves a bee. 120 points.",
    fr = "Un carré de quatre devient une figure et crée une abeille. 120 points.",
  },
  rules = "run",
  cost = { coins = 2 },
  with = "garden_square",
}
