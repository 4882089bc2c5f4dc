local boss = require "lib.boss"

boss.define {
  id = "magpie",
  name = { en = "Magpie", fr = "Pie" },
  about = {
    en = "Clear items beside it. It steals special items and drops crates.",
    fr = "Éliminez ses voisins. Elle vole un item spécial et lâche des cageots.",
  },
  mark = "p",
  colour = "#5f86d8",
  emoji = "🐦",
  sprite = require "_sprites.magpie",
  intent = { en = "Steals a special", fr = "Va voler" },
  cry = { en = "Shiny!", fr = "Ça brille !" },
  strike = function(board, body)
    local stolen = board:pick(board:of_special(), 1)
    boss.aim(board, body, stolen)
    for row, col in stolen:each() do
      board:put(row, col, board:kind_at(row, col) or board.kinds[1])
    end
    boss.throw(board, body, board:all(), 2, "crate")
  end,
}
