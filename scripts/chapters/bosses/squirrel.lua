local boss = require "lib.boss"

local ACORN_HARM = 5
local PULL = 2

boss.define {
  id = "squirrel",
  name = { en = "Squirrel", fr = "Écureuil" },
  about = {
    en = "An acorn in a basket does 5 damage. It pulls the lowest back up.",
    fr = "Un gland au panier lui inflige 5 dégâts. Il remonte le plus bas.",
  },
  mark = "q",
  colour = "#d9702e",
  emoji = "🐹",
  sprite = require "_sprites.squirrel",
  intent = { en = "Takes an acorn", fr = "Va chiper" },
  cry = { en = "Mine!", fr = "À moi !" },
  weakness = function(board)
    return board:of_special("acorn")
  end,
  harm = function(board, row, col)
    return board:special_at(row, col) == "acorn" and ACORN_HARM or 1
  end,
  strike = function(board, body)
    local open = board:all() - body
    for row = board.rows, PULL + 1, -1 do
      local _, col = (board:of_special("acorn") & board:row(row) & open:shift(PULL, 0)):each()()
      if col then
        boss.aim(board, body, board:cell(row, col))
        board:move(row, col, row - PULL, col)
        board:move(row - PULL, col, row, col)
        return
      end
    end
  end,
}
