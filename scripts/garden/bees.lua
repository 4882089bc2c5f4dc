--- The cells on which some bees land.
---@param board potager.Board
---@param start potager.Cells where they take off
---@param bees integer
---@return potager.Cells
local function land(board, start, bees)
  local targets = board:wanted() - start
  return board:pick(#targets > 0 and targets or board:all() - start, bees)
end

potager.special {
  id = "bee",
  name = { en = "Bee", fr = "Abeille" },
  about = {
    en = "Flies to something that the contract still needs.",
    fr = "Vole vers ce qu'il manque encore au contrat.",
  },
  rules = "garden",
  mark = "^",
  colour = "#ffd23f",
  sprite = require "_sprites.bee",
  sound = "wings",
  effect = function(board, at)
    board:clear(land(board, board:cell(at.row, at.col), 1))
  end,
}

---@param board potager.Board
---@param at potager.ComboAt
---@return potager.Cells
local function both_cells(board, at)
  local first, second = at.first, at.second
  return board:cell(first.row, first.col) | board:cell(second.row, second.col)
end

potager.combo {
  id = "swarm",
  name = { en = "Swarm", fr = "Essaim" },
  about = {
    en = "Five bees fly to what the contract still needs.",
    fr = "Cinq abeilles volent vers ce qu'il manque au contrat.",
  },
  rules = "garden",
  pair = { "bee", "bee" },
  effect = function(board, at)
    board:clear(land(board, both_cells(board, at), 5))
  end,
}

potager.combo {
  id = "carrier_bee",
  name = { en = "Carrier bee", fr = "Abeille porteuse" },
  about = {
    en = "The bee carries the other special to its target, and sets it off there.",
    fr = "L'abeille porte l'autre pouvoir jusqu'à sa cible, et l'y déclenche.",
  },
  rules = "garden",
  pair = { "bee", { "furrow", "trellis", "pod" } },
  effect = function(board, at)
    local target, cargo = land(board, both_cells(board, at), 1), at.second.special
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
