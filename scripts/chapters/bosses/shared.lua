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

-- A tile leaves the board only by being hit, so a boss that goes turns to dust first.
potager.tile {
  id = "dust",
  name = { en = "Dust", fr = "Poussière" },
  about = { en = "Left behind by a boss.", fr = "Laissée par un boss sur son passage." },
  rules = {},
  mark = "d",
  colour = "#e8e0d0",
  emoji = "💨",
  sprite = require "_sprites.dust",
  blocks = true,
  points = 0,
}
