-- Rocks stop the fall, and items slide diagonally round them.

potager.ruleset { id = "rockery", name = { en = "Rockery", fr = "Rocaille" }, extends = "garden", fall = "slide" }

potager.tile {
  id = "rock",
  name = { en = "Rock", fr = "Rocher" },
  about = { en = "Items slide round it.", fr = "Les items le contournent en glissant." },
  rules = "rockery",
  mark = "k",
  colour = "#8d939c",
  blocks = true,
  hit_by = {},
}
