local boss = require "lib.boss"

boss.define {
  id = "magpie",
  name = { en = "Magpie", fr = "Pie" },
  about = {
    en = "Each item taken beside it hurts it. It steals a special, and drops crates.",
    fr = "Chaque item récolté à son contact la touche. Elle vole un pouvoir, et lâche des cageots.",
  },
  mark = "p",
  colour = "#5f86d8",
  emoji = "🐦",
  sprite = require "_sprites.magpie",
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
