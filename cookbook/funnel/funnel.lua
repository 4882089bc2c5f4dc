-- Rocks stop the fall, and items slide diagonally round them.

potager.ruleset { id = "rockery", name = { en = "Rockery", fr = "Rocaille" }, extends = "garden", fall = "slide" }

potager.tile {
  id = "rock",
  name = { en = "Rock", fr = "Rocher" },
  about = { en = "Items slide round it.", fr = "Les items le contournent en glissant." },
  rules = "rockery",
  mark = "k",
  colour = "#8d939c",
  emoji = "🪨",
  blocks = true,
  hit_by = {},
  sprite = [[
    .....77.....
    ....7877....
    ...7877xx...
    ..7877xxx4..
    ..777xxxx44.
    .777xxxx444.
    .77xxx3x4443
    77xxx3xx4443
    7xxxxxx44433
    xxx4x4444333
    .4444433332.
    ..22222222..
  ]],
}
