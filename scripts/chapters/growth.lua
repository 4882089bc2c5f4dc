-- Crops beside a figure grow, and count for that much more when they are taken.
-- A level opts in with `with = ["growth", "harvest_growth"]`.

local RIPEST = 9
local PRIZE = 3

--- Only what the contract still asks for grows, so that every number on the board matters.
---@param board potager.Board
---@param cells potager.Cells
local function grow(board, cells)
  for _, kind in ipairs(board.kinds) do
    if board:needed(kind) > 0 or board:needed("prizes") > 0 then
      for row, col in (cells & board:of_kind(kind)):each() do
        board:set_value(row, col, math.min(board:value_at(row, col) + 1, RIPEST))
      end
    end
  end
end

potager.on {
  id = "growth",
  name = { en = "Growth", fr = "Croissance" },
  about = {
    en = "Items that the contract needs grow when a figure is made beside them, and are then worth more.",
    fr = "Les items du contrat grossissent quand une figure se forme à côté, et valent alors plus.",
  },
  rules = {},
  event = "fired",
  effect = function(board, match)
    grow(board, match.cells:beside() - board:taken())
  end,
}

potager.on {
  id = "harvest_growth",
  name = { en = "Grown crops", fr = "Items grossis" },
  about = {
    en = "Each size counts for one more item, and earns 2 points.",
    fr = "Chaque taille compte pour un item de plus, et rapporte 2 points.",
  },
  rules = {},
  event = "taken",
  effect = function(board)
    local sizes = 0
    for row, col in (board:taken() & board:with_value()):each() do
      local size = board:value_at(row, col)
      board:credit(board:kind_at(row, col) --[[@as string]], size)
      sizes = sizes + size
      if size >= PRIZE then
        board:add("prizes")
        board:sound("prize_crop")
      end
    end
    board:add_score(2 * sizes)
  end,
}

potager.counter {
  id = "prizes",
  name = { en = "Prizes (3+)", fr = "Primés (3+)" },
  about = { en = "Items cleared at size 3 or more.", fr = "Items éliminés à la taille 3 ou plus." },
  rules = {},
  colour = "#4f9dff",
  sprite = require "_sprites.rosette",
  cells = function(board)
    local grown = board:none()
    for row, col in board:with_value():each() do
      if board:value_at(row, col) >= PRIZE then
        grown = grown | board:cell(row, col)
      end
    end
    return grown
  end,
}

potager.tile {
  id = "compost",
  name = "Compost",
  about = { en = "The item on it grows after each move.", fr = "Fait grossir son item après chaque coup." },
  rules = {},
  mark = "k",
  colour = "#8a5a30",
  emoji = "🍂",
  sprite = require "_sprites.compost",
  hit_by = {},
}

potager.after_turn {
  id = "compost_feeds",
  tile = "compost",
  effect = function(board, turn)
    if not turn.bonus then
      grow(board, board:of_tile("compost"))
    end
  end,
}
