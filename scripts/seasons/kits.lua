-- What a run starts with.

potager.kit {
  id = "gardener",
  order = 10,
  name = { en = "Gardener", fr = "Jardinier" },
  about = { en = "An empty shelf, and 4¢.", fr = "Une étagère vide, et 4¢." },
  rules = "run",
  counters = { coins = 4 },
  sprite = require "_sprites.coin",
}

potager.kit {
  id = "beekeeper",
  order = 20,
  name = { en = "Beekeeper", fr = "Apiculteur" },
  about = { en = "A beehive and a seed packet.", fr = "Une ruche et un sachet de graines." },
  rules = "run",
  relics = { "beehive", "seed_packet" },
  unlock = { rounds_won = 3 },
}

potager.kit {
  id = "jam_maker",
  order = 30,
  name = { en = "Jam maker", fr = "Confiturier" },
  about = { en = "A jam pot and a graft.", fr = "Un pot de confiture et une greffe." },
  rules = "run",
  relics = { "jam_pot", "graft" },
  unlock = { best_turn = 30000 },
}

potager.kit {
  id = "surveyor",
  order = 40,
  name = { en = "Surveyor", fr = "Arpenteur" },
  about = {
    en = "A hoe, and room for a third figure, but for one relic fewer. Targets are 50% higher.",
    fr = "Une houe et une figure de plus, mais une relique de moins. Les scores à atteindre montent de 50 %.",
  },
  rules = "run",
  relics = "hoe",
  counters = { extra_figure_slots = 1, extra_slots = -1 },
  target = 1.5,
  unlock = { shapes_made = 100 },
}

potager.kit {
  id = "merchant",
  order = 50,
  name = { en = "Merchant", fr = "Marchand" },
  about = {
    en = "A piggy bank and 12¢, but each round pays 2¢ less.",
    fr = "Une tirelire et 12¢, mais chaque manche rapporte 2¢ de moins.",
  },
  rules = "run",
  relics = "piggy_bank",
  counters = { coins = 12, extra_wage = -2 },
  unlock = { richest = 25 },
}

potager.kit {
  id = "hoarder",
  order = 60,
  name = { en = "Hoarder", fr = "Collectionneur" },
  about = {
    en = "A tool shed. Room for one more relic, and for only one figure.",
    fr = "Une cabane à outils. Une relique de plus, et une seule figure.",
  },
  rules = "run",
  relics = "tool_shed",
  counters = { extra_slots = 1, extra_figure_slots = -1 },
  unlock = { rounds_won = 15 },
}
