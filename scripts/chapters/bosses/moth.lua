local boss = require "lib.boss"
local worm = require "lib.worm"

local WORM_HARM = 3
local MOVES_TO_EAT = 8

boss.define {
  id = "moth",
  name = { en = "Moth", fr = "Papillon" },
  about = {
    en = "Each worm cleared does 3 damage. It lays them two at a time.",
    fr = "Chaque ver éliminé lui inflige 3 dégâts. Il les pond par deux.",
  },
  mark = "t",
  colour = "#c58cf0",
  emoji = "🦋",
  sprite = require "_sprites.moth",
  intent = { en = "Lays two worms", fr = "Va pondre" },
  cry = { en = "It lays its eggs!", fr = "Il pond !" },
  weakness = function(board)
    return board:of_special("worm")
  end,
  harm = function(board, row, col)
    return board:special_at(row, col) == "worm" and WORM_HARM or 1
  end,
  strike = function(board, body)
    -- `worms_eat` runs next, and takes one off.
    boss.aim(board, body, worm.hatch(board, 2, MOVES_TO_EAT + 1))
  end,
}
