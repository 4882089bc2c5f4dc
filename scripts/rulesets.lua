potager.ruleset {
  id = "farm",
  name = "FarmHeroes",
  about = {
    en = "Figures earn points, and points fill the contract.",
    fr = "Les figures rapportent des points, qui remplissent le contrat.",
  },
  contract = "points",
  opening = "cascade",
  lives = 5,
  lives_refill = true,
}

potager.ruleset {
  id = "ece",
  name = "ECE Heroes",
  about = {
    en = "Every item counts for one, and the clock is running.",
    fr = "Chaque item compte pour un, et le temps file.",
  },
  lives = 3,
}

potager.ruleset {
  id = "extended",
  name = { en = "ECE Heroes, extended", fr = "ECE Heroes étendu" },
  about = {
    en = "ECE Heroes with diagonals, small squares, stars and four bonuses.",
    fr = "ECE Heroes avec diagonales, petits carrés, étoiles et quatre bonus.",
  },
  extends = "ece",
}
