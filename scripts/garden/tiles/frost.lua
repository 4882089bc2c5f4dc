potager.tile {
  id = "frost",
  name = { en = "Frost", fr = "Givre" },
  about = {
    en = "Clear the item on it to melt one layer.",
    fr = "Éliminez l'item posé dessus pour faire fondre une couche.",
  },
  rules = "garden",
  mark = "f",
  colour = "#8fd8ff",
  emoji = "🧊",
  sprite = require "_sprites.frost",
  sound = "ice",
}
