-- What all bosses have in common. `lib/boss.lua` makes each one.

local boss = require "lib.boss"

potager.counter {
  id = "temper",
  name = { en = "Next strike", fr = "Riposte" },
  about = { en = "The boss strikes when this is full.", fr = "Le boss attaque quand cette jauge est pleine." },
  rules = {},
  colour = "#ff6b4a",
  sprite = require "_sprites.temper",
  goal = function()
    return boss.MOVES_BETWEEN_STRIKES
  end,
}
