local boss = require "lib.boss"

boss.define {
  id = "mole",
  name = { en = "Mole", fr = "Taupe" },
  about = {
    en = "Each item taken beside it hurts it. It digs its way elsewhere, and throws up crates.",
    fr = "Chaque item récolté à son contact la touche. Elle ressort ailleurs, et déterre des cageots.",
  },
  mark = "m",
  colour = "#8c7f9e",
  emoji = "🦡",
  sprite = require "_sprites.mole",
  cry = { en = "It digs!", fr = "Elle creuse !" },
  strike = function(board, body)
    boss.move(board, body, "mole")
    boss.throw(board, body, body:grow(1), 2, "crate")
  end,
}
