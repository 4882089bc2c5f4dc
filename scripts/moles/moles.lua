-- A level opts in with `with = ["moles:hill", "moles:caught", "moles:arrive", "moles:dig"]`.

local CELLS_FOR_A_HILL = 40

potager.tile {
  id = "hill",
  name = { en = "Molehill", fr = "Taupinière" },
  about = {
    en = "Make a figure here to catch the mole. A cascade scares it off.",
    fr = "Une figure ici attrape la taupe, mais une cascade la fait fuir.",
  },
  rules = {},
  mark = "m",
  colour = "#b9793f",
  sound = "leaves",
  hit_by = "figure",
  sprite = require "_sprites.hill",
  effect = function(board, at)
    if at.wave == 1 and board.turn > 0 then
      board:add("caught", 1)
    end
  end,
}

potager.counter {
  id = "caught",
  name = { en = "Moles", fr = "Taupes" },
  rules = {},
  colour = "#b9793f",
  sprite = require "_sprites.mole",
  cells = function(board)
    return board:of_tile("hill")
  end,
}

---@param board potager.Board
local function dig(board)
  local missing = #board:all() // CELLS_FOR_A_HILL + 1 - #board:of_tile("hill")
  for row, col in board:pick(board:all() - board:of_tile(), math.max(missing, 0)):each() do
    board:lay(row, col, "hill")
  end
end

potager.on { id = "arrive", rules = {}, event = "start", effect = dig }
potager.after_turn { id = "dig", rules = {}, effect = dig }
