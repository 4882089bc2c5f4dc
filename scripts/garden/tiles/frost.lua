potager.tile {
  id = "frost",
  name = { en = "Frost", fr = "Givre" },
  about = {
    en = "Lies under items. Each clearing above it melts a layer.",
    fr = "Sous les items. Chaque récolte par-dessus en fait fondre une couche.",
  },
  rules = "garden",
  mark = "f",
  colour = "#8fd8ff",
  emoji = "🧊",
  sprite = require "_sprites.frost",
  sound = "ice",
}
