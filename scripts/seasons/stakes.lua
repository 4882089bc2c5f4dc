-- A run at one stake has all those before it too.

potager.stake {
  id = "fair_weather",
  order = 10,
  name = { en = "Fair weather", fr = "Beau temps" },
  about = { en = "The year as it should be.", fr = "L'année comme elle devrait être." },
  rules = "run",
}

potager.stake {
  id = "hungry_village",
  order = 20,
  name = { en = "Hungry village", fr = "Village affamé" },
  about = { en = "Targets are 10% higher.", fr = "Les scores à atteindre montent de 10 %." },
  rules = "run",
  target = 1.1,
}

potager.stake {
  id = "lean_year",
  order = 30,
  name = { en = "Lean year", fr = "Année maigre" },
  about = { en = "Each round pays 1¢ less.", fr = "Chaque manche rapporte 1¢ de moins." },
  rules = "run",
  counters = { extra_wage = -1 },
}

potager.stake {
  id = "early_dusk",
  order = 40,
  name = { en = "Early dusk", fr = "Nuit précoce" },
  about = { en = "One move fewer.", fr = "Un coup de moins." },
  rules = "run",
  with = "bring_dusk",
}

potager.on {
  id = "bring_dusk",
  rules = {},
  event = "start",
  effect = function(board)
    board:add_moves(-1)
  end,
}

potager.stake {
  id = "short_shelf",
  order = 50,
  name = { en = "Short shelf", fr = "Étagère courte" },
  about = { en = "Room for one relic fewer.", fr = "Une relique de moins." },
  rules = "run",
  counters = { extra_slots = -1 },
}
