local boss = require "lib.boss"
local wind = require "lib.wind"

boss.define {
  id = "storm",
  name = { en = "Storm", fr = "Orage" },
  about = {
    en = "Each item taken beside it hurts it. It turns the wind, and shelters behind bindweed.",
    fr = "Chaque item récolté à son contact le touche. Il fait tourner le vent, et s'abrite derrière du liseron.",
  },
  mark = "z",
  colour = "#8490b8",
  emoji = "⚡",
  sprite = require "_sprites.storm",
  strike = function(board, body)
    wind.turn(board)
    boss.throw(board, body, body:beside(), 2, "bindweed")
  end,
}
