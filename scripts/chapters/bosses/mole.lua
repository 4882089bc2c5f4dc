local boss = require "lib.boss"

boss.define {
  id = "mole",
  name = { en = "Mole", fr = "Taupe" },
  about = {
    en = "Clear items beside it. It pops up elsewhere and digs up crates.",
    fr = "Éliminez ses voisins. Elle se déplace et déterre des cageots.",
  },
  mark = "m",
  colour = "#8c7f9e",
  emoji = "🦡",
  sprite = require "_sprites.mole",
  intent = { en = "Digs up crates", fr = "Va creuser" },
  cry = { en = "It digs!", fr = "Elle creuse !" },
  strike = function(board, body)
    boss.move(board, body, "mole")
    boss.throw(board, body, body:grow(1), 2, "crate")
  end,
}
