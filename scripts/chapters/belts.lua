-- After each move, what stands on a belt goes one cell along it.
-- A level draws its belts, and opts in with `with = "belts"`.

local WAYS = {
  { id = "belt_right", mark = ">", rows = 0, cols = 1, en = "right", fr = "la droite" },
  { id = "belt_left", mark = "<", rows = 0, cols = -1, en = "left", fr = "la gauche" },
  { id = "belt_up", mark = "^", rows = -1, cols = 0, en = "up", fr = "le haut" },
  { id = "belt_down", mark = "v", rows = 1, cols = 0, en = "down", fr = "le bas" },
}

for _, way in ipairs(WAYS) do
  potager.tile {
    id = way.id,
    name = { en = "Belt, " .. way.en, fr = "Tapis vers " .. way.fr },
    about = {
      en = "Carries its item one cell after each move.",
      fr = "Fait avancer son item d'une case après chaque coup.",
    },
    rules = {},
    mark = way.mark,
    colour = "#7d8aa3",
    sprite = require("_sprites." .. way.id),
    hit_by = {},
  }
end

---@param board potager.Board
---@return potager.Cells
local function all_belts(board)
  local belts = board:none()
  for _, way in ipairs(WAYS) do
    belts = belts | board:of_tile(way.id)
  end
  return belts
end

potager.after_turn {
  id = "belts",
  name = { en = "Belts", fr = "Tapis roulants" },
  about = {
    en = "An item that reaches the end of a belt goes back to its start.",
    fr = "Un item arrivé au bout d'un tapis revient au début.",
  },
  rules = {},
  effect = function(board, turn)
    if turn.bonus then
      return
    end
    -- A belt may end in a basket, which is then its last cell.
    local track = all_belts(board) | board:of_tile("basket")
    for _, way in ipairs(WAYS) do
      local belt = board:of_tile(way.id)
      for row, col in belt:each() do
        local next_row, next_col = row + way.rows, col + way.cols
        local start_row, start_col = row, col
        while belt:has(start_row - way.rows, start_col - way.cols) do
          start_row, start_col = start_row - way.rows, start_col - way.cols
        end
        if not track:has(next_row, next_col) then
          next_row, next_col = start_row, start_col
        elseif board:tile_at(next_row, next_col) == "basket" then
          board:move(next_row, next_col, start_row, start_col)
        end
        board:move(row, col, next_row, next_col)
      end
    end
    board:sound("belt_moves")
  end,
}

potager.counter {
  id = "parcels",
  name = { en = "On the belt", fr = "Sur le tapis" },
  about = { en = "Items cleared while they are on a belt.", fr = "Items éliminés sur un tapis." },
  rules = {},
  colour = "#7d8aa3",
  sprite = require "_sprites.parcel",
  cells = all_belts,
}

potager.on {
  id = "count_parcels",
  rules = {},
  event = "taken",
  effect = function(board)
    board:add("parcels", #(board:taken() & all_belts(board)))
  end,
}
