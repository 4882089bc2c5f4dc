local boss = require "lib.boss"

boss.define {
  id = "snail",
  name = { en = "Snail", fr = "Escargot" },
  about = {
    en = "Clear grown items beside it. It nibbles the largest to heal.",
    fr = "Éliminez ses gros voisins. Il se soigne en rongeant le plus gros.",
  },
  mark = "n",
  colour = "#e0954a",
  emoji = "🐌",
  sprite = require "_sprites.snail",
  intent = { en = "Eats to heal", fr = "Va se soigner" },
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
