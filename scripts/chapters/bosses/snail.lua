local boss = require "lib.boss"

boss.define {
  id = "snail",
  name = { en = "Snail", fr = "Escargot" },
  about = {
    en = "A grown item taken beside it hurts that much more. It eats the growth of the largest, and heals.",
    fr = "Un item grossi récolté à son contact le touche d'autant plus. Il grignote le plus gros, et se soigne.",
  },
  mark = "n",
  colour = "#e0954a",
  emoji = "🐌",
  sprite = require "_sprites.snail",
  cry = { en = "Munch!", fr = "Miam !" },
  harm = function(board, row, col)
    return 1 + board:value_at(row, col)
  end,
  strike = function(board, body)
    local size, meal = 0, board:none()
    for row, col in board:with_value():each() do
      if board:value_at(row, col) > size then
        size, meal = board:value_at(row, col), board:cell(row, col)
      end
    end
    boss.aim(board, body, meal)
    for row, col in meal:each() do
      board:set_value(row, col, 0)
    end
    board:add("snail_health", -math.min(size, board:get("snail_health")))
  end,
}
