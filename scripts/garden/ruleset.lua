potager.ruleset {
  id = "garden",
  name = { en = "Garden", fr = "Jardin" },
  about = {
    en = "Swaps must match. Large figures leave specials, and two specials swapped make a combo.",
    fr = "Un échange doit aligner. Les grandes figures laissent des pouvoirs, qui se combinent par deux.",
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
