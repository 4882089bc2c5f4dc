potager.tile {
  id = "crate",
  name = { en = "Crate", fr = "Cageot" },
  about = {
    en = "Blocks its cell. A figure beside it, or a blast, breaks a layer.",
    fr = "Bloque sa case. Une figure voisine ou un souffle en brise une couche.",
  },
  rules = "garden",
  mark = "c",
  colour = "#c08a4e",
  emoji = "📦",
  sprite = require "_sprites.crate",
  blocks = true,
  sound = "wood",
}
