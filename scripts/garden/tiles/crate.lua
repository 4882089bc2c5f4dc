potager.tile {
  id = "crate",
  name = { en = "Crate", fr = "Cageot" },
  about = {
    en = "A figure beside it, or a blast, breaks one layer.",
    fr = "Une figure voisine ou une explosion lui enlève une couche.",
  },
  rules = "garden",
  mark = "c",
  colour = "#c08a4e",
  emoji = "📦",
  sprite = require "_sprites.crate",
  blocks = true,
  sound = "wood",
}
