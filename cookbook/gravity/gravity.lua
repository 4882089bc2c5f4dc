-- Gravity makes a quarter turn after every turn.

local WAYS = { "left", "up", "right", "down" }

potager.after_turn {
  id = "weathervane",
  name = { en = "Weathervane", fr = "Girouette" },
  about = { en = "Gravity turns after each move.", fr = "La gravité tourne après chaque coup." },
  rules = {},
  effect = function(board)
    board:set_gravity(WAYS[(board.turn - 1) % #WAYS + 1])
  end,
}
