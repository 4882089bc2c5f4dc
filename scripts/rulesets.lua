potager.ruleset {
  id = "farm",
  name = "FarmHeroes",
  about = {
    en = "Line up identical items: the larger the figure, the more points it earns.",
    fr = "Alignez des items identiques : plus la figure est grande, plus elle rapporte.",
  },
  contract = "points",
  opening = "cascade",
  -- A five that calm holds back is then paid as a four, and not less.
  calm_holds = "line5",
  lives = 5,
  lives_refill = true,
}

potager.ruleset {
  id = "ece",
  name = "ECE Heroes",
  about = {
    en = "Every item counts for one, and time is limited.",
    fr = "Chaque item compte pour un, et le temps est limité.",
  },
  lives = 3,
}

potager.ruleset {
  id = "extended",
  name = { en = "ECE Heroes, extended", fr = "ECE Heroes étendu" },
  about = {
    en = "ECE Heroes with diagonals, small squares, stars and four bonuses.",
    fr = "ECE Heroes et ses extensions : diagonales, petits carrés, étoiles et quatre bonus.",
  },
  extends = "ece",
}
