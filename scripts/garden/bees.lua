potager.special {
  id = "bee",
  name = { en = "Bee", fr = "Abeille" },
  about = { en = "Flies to something that the contract still needs.", fr = "Vole vers une case utile au contrat." },
  rules = "garden",
  mark = "^",
  colour = "#ffd23f",
  sprite = require "_sprites.bee",
  sound = "wings",
  effect = function(board, at)
    local start = board:cell(at.row, at.col)
    local targets = board:wanted() - start
    board:clear(board:pick(#targets > 0 and targets or board:all() - start, 1))
  end,
}

--- The cells on which the bees of a combo land.
---@param board potager.Board
---@param at potager.ComboAt
---@param bees integer
---@return potager.Cells
local function land(board, at, bees)
  local first, second = at.first, at.second
  local start = board:cell(first.row, first.col) | board:cell(second.row, second.col)
  local targets = board:wanted() - start
  return board:pick(#targets > 0 and targets or board:all() - start, bees)
end

potager.combo {
  id = "swarm",
  name = { en = "Swarm", fr = "Essaim" },
  about = {
    en = "Five bees fly to what the contract still needs.",
    fr = "Cinq abeilles volent vers des cases utiles au contrat.",
  },
  rules = "garden",
  pair = { "bee", "bee" },
  effect = function(board, at)
    board:clear(land(board, at, 5))
  end,
}

potager.combo {
  id = "carrier_bee",
  name = { en = "Carrier bee", fr = "Abeille porteuse" },
  about = {
    en = "The bee carries the other special item to its target, and sets it off there.",
    fr = "L'abeille transporte l'autre item spécial jusqu'à sa cible et l'y déclenche.",
  },
  rules = "garden",
  pair = { "bee", { "furrow", "trellis", "pod" } },
  effect = function(board, at)
    local target, cargo = land(board, at, 1), at.second.special
    for row, col in target:each() do
      if cargo == "pod" then
        local burst = target:grow(1)
        board:clear(burst)
        board:fire(burst)
      else
        board:clear(cargo == "furrow" and board:row(row) or board:column(col))
      end
    end
  end,
}
