-- Something to aim at: a can sits in the board, and gives more play to whoever takes its item in time.

local lengthen = require "_time"

local EVERY, LASTS, MOVES = 7, 4, 2

potager.special {
  id = "watering_can",
  name = { en = "Watering can", fr = "Arrosoir" },
  about = {
    en = "Clear it before it reaches 0: +2 moves, or +6 seconds.",
    fr = "Éliminez-le avant la fin du décompte : +2 coups ou +6 secondes.",
  },
  rules = "endless",
  colour = "#4cc3ff",
  sprite = require "_sprites.watering_can",
  sound = "watering",
  effect = function(board)
    local english, french = lengthen(board, MOVES)
    board:say { en = "Watered! " .. english, fr = "Arrosé ! " .. french }
  end,
}

potager.after_turn {
  id = "bring_cans",
  rules = "endless",
  effect = function(board)
    for row, col in board:of_special("watering_can"):each() do
      local left = board:value_at(row, col) - 1
      if left > 0 then
        board:set_value(row, col, left)
      else
        board:put(row, col, board:kind_at(row, col))
      end
    end
    if board.turn % EVERY == 3 then
      -- Away from the edges, where few figures pass.
      local inside = board:rect(2, 2, board.rows - 2, board.cols - 1)
      for row, col in board:pick(inside - board:of_tile() - board:of_special(), 1):each() do
        board:put(row, col, board:kind_at(row, col), "watering_can", LASTS)
        board:say { en = "A watering can! Clear it in time.", fr = "Un arrosoir ! Éliminez-le à temps." }
      end
    end
  end,
}
