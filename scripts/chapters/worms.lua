-- A worm counts down in its item, and the level is lost if it gets to 0.
-- A level opts in with `with = ["worm", "worms", "worms_eat"]`, and with `"worms_hatch"` for more to come.

local worm = require "lib.worm"

local MOST_AT_ONCE = 3
local MOVES_TO_EAT = 8
local LATE = 2

potager.special {
  id = "worm",
  name = { en = "Worm", fr = "Ver" },
  about = {
    en = "Clear this item before it counts down to 0, or you lose the level.",
    fr = "Éliminez cet item avant que son compteur tombe à 0, ou c'est perdu.",
  },
  rules = {},
  mark = "~",
  colour = "#ff9db0",
  emoji = "🐛",
  sprite = require "_sprites.worm",
  points = 10,
  effect = function(board)
    board:add("worms")
    board:sound("worm_caught")
  end,
}

potager.counter {
  id = "worms",
  name = { en = "Worms", fr = "Vers" },
  rules = {},
  colour = "#ff9db0",
  sprite = require "_sprites.worm_gauge",
  cells = function(board)
    return board:of_special("worm")
  end,
}

potager.after_turn {
  id = "worms_eat",
  rules = {},
  effect = function(board, turn)
    if turn.bonus then
      return
    end
    for row, col in board:of_special("worm"):each() do
      local left = board:value_at(row, col) - 1
      board:set_value(row, col, left)
      if left <= 0 then
        board:lose { en = "A worm has spoilt the crop.", fr = "Un ver a gâté la récolte." }
      elseif left <= LATE then
        board:say { en = "Quick, the worm!", fr = "Vite, le ver !" }
        board:sound("worm_warning")
      end
    end
  end,
}

potager.after_turn {
  id = "worms_hatch",
  rules = {},
  effect = function(board, turn)
    if not turn.bonus and #board:of_special("worm") < math.min(MOST_AT_ONCE, board:needed("worms")) then
      worm.hatch(board, 1, MOVES_TO_EAT)
    end
  end,
}
