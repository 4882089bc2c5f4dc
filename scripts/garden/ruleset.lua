potager.ruleset {
  id = "garden",
  name = { en = "Garden", fr = "Jardin" },
  about = {
    en = "Large figures leave special items. Swap two of those together for a combo.",
    fr = "Les grandes figures créent des items spéciaux. Permutez-en deux pour faire un combo.",
  },
  with = "line3",
  swap = "must_match",
  lives = 5,
  lives_refill = true,
}

potager.scoring("garden", {
  garden_square = 6,
  garden_four = 8,
  garden_corner = 12,
  garden_five = 20,
  frost = 5,
  crate = 5,
  bindweed = 5,
})
