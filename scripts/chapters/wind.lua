-- Gravity makes a quarter turn every few moves.
-- A level opts in with `with = ["wind", "wind_turns"]`, or with `"gale"` for a turn after every move.

local wind = require "lib.wind"

local MOVES_BETWEEN_TURNS = 3

potager.counter {
  id = "wind",
  name = { en = "Wind turns", fr = "Le vent tourne" },
  about = {
    en = "Every third move, gravity makes a quarter turn clockwise.",
    fr = "Tous les trois coups, la gravité tourne d'un quart de tour dans le sens horaire.",
  },
  rules = {},
  colour = "#9fe0e8",
  sprite = require "_sprites.windmill",
  goal = function()
    return MOVES_BETWEEN_TURNS
  end,
}

potager.after_turn {
  id = "wind_turns",
  rules = {},
  effect = function(board, turn)
    if not turn.bonus and board:add("wind") == MOVES_BETWEEN_TURNS then
      board:set("wind", 0)
      wind.turn(board)
    end
  end,
}

potager.after_turn {
  id = "gale",
  name = { en = "Gale", fr = "Bourrasque" },
  about = {
    en = "After each move, gravity makes a quarter turn clockwise.",
    fr = "Après chaque coup, la gravité tourne d'un quart de tour dans le sens horaire.",
  },
  rules = {},
  effect = function(board, turn)
    if not turn.bonus then
      wind.turn(board)
    end
  end,
}
