potager.kind {
  id = "S",
  name = { en = "sun", fr = "soleil" },
  colour = "#ffd93b",
  emoji = "🌞",
  sprite = require "_sprites.sun",
}

potager.kind {
  id = "F",
  name = { en = "strawberry", fr = "fraise" },
  colour = "#f93a57",
  emoji = "🍓",
  sprite = require "_sprites.strawberry",
}

potager.kind {
  id = "P",
  name = { en = "apple", fr = "pomme" },
  colour = "#62d23f",
  emoji = "🍏",
  sprite = require "_sprites.apple",
}

potager.kind {
  id = "O",
  name = { en = "onion", fr = "oignon" },
  colour = "#b06ef5",
  emoji = "🧅",
  sprite = require "_sprites.onion",
}

potager.kind {
  id = "M",
  name = { en = "mandarin", fr = "mandarine" },
  colour = "#ff8c1a",
  emoji = "🍊",
  sprite = require "_sprites.mandarin",
}
