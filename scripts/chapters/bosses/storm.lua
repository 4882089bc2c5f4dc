local boss = require "lib.boss"
local wind = require "lib.wind"

boss.define {
  id = "storm",
  name = { en = "Storm", fr = "Orage" },
  about = {
    en = "Clear items beside it. It turns the wind and hides behind bindweed.",
    fr = "Éliminez ses voisins. Il fait tourner le vent et sème du liseron.",
  },
  mark = "z",
  colour = "#8490b8",
  emoji = "⚡",
  sprite = require "_sprites.storm",
  intent = { en = "Turns the wind", fr = "Va souffler" },
  strike = function(board, body)
    wind.turn(board)
    boss.throw(board, body, body:beside(), 2, "bindweed")
  end,
}
