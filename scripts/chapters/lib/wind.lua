local wind = {}

local WAYS = {
  { direction = "down", en = "The wind blows down ↓", fr = "Le vent souffle vers le bas ↓" },
  { direction = "left", en = "The wind blows left ←", fr = "Le vent souffle vers la gauche ←" },
  { direction = "up", en = "The wind blows up ↑", fr = "Le vent souffle vers le haut ↑" },
  { direction = "right", en = "The wind blows right →", fr = "Le vent souffle vers la droite →" },
}

--- Turns gravity by a quarter, clockwise.
---@param board potager.Board
function wind.turn(board)
  local way = WAYS[board:add("quarter_turns") % #WAYS + 1]
  board:set_gravity(way.direction)
  board:say { en = way.en, fr = way.fr }
  board:sound("wind_turns")
end

return wind
