local boss = require "lib.boss"

boss.define {
  id = "rabbit",
  name = { en = "Rabbit", fr = "Lapin" },
  about = {
    en = "Clear items beside it to hurt it. It hops away every third move.",
    fr = "Éliminez ses voisins pour le blesser. Il fuit tous les trois coups.",
  },
  mark = "r",
  colour = "#d9cbbd",
  emoji = "🐰",
  sprite = require "_sprites.rabbit",
  intent = { en = "Hops away", fr = "Va fuir" },
  cry = { en = "Hop!", fr = "Hop !" },
  strike = function(board, body)
    boss.move(board, body, "rabbit")
  end,
}
