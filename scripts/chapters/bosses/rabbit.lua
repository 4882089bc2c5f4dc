local boss = require "lib.boss"

boss.define {
  id = "rabbit",
  name = { en = "Rabbit", fr = "Lapin" },
  about = {
    en = "Each item taken beside it hurts it. It hops away every third move.",
    fr = "Chaque item récolté à son contact le touche. Il bondit ailleurs tous les trois coups.",
  },
  mark = "r",
  colour = "#d9cbbd",
  emoji = "🐰",
  sprite = require "_sprites.rabbit",
  cry = { en = "Hop!", fr = "Hop !" },
  strike = function(board, body)
    boss.move(board, body, "rabbit")
  end,
}
