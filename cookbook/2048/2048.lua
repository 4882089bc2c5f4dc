-- 2048: tilt the board, and two equal numbers merge.

potager.ruleset { id = "merging", name = "2048", swap = "none", fall = "none", stuck = "lose" }

-- The row and column of a lane's nth cell, counted from the side that the board is tilted to.
local function place(side, lane, nth)
  local places = { left = { lane, nth }, right = { lane, 5 - nth }, up = { nth, lane }, down = { 5 - nth, lane } }
  return table.unpack(places[side])
end

local function tilt(board, at)
  local has_moved = false
  for lane = 1, 4 do
    local filled, waiting = 0, 0
    for nth = 1, 4 do
      local row, col = place(at.choice, lane, nth)
      local value = board:value_at(row, col)
      if value > 0 and value == waiting then
        board:remove(board:cell(row, col))
        row, col = place(at.choice, lane, filled)
        board:put(row, col, board.kinds[math.floor(math.log(value, 2)) % #board.kinds + 1], nil, 2 * value)
        board:add_score(2 * value)
        waiting, has_moved = 0, true
      elseif value > 0 then
        filled, waiting = filled + 1, value
        board:move(row, col, place(at.choice, lane, filled))
        has_moved = has_moved or filled < nth
      end
    end
  end
  return has_moved, { en = "Nothing can move that way.", fr = "Rien ne peut bouger dans ce sens." }
end

potager.move { id = "tilt", name = { en = "Tilt", fr = "Pente" }, rules = "merging", asks = "direction", effect = tilt }

potager.after_turn { id = "sprout", rules = "merging", effect = function(board)
  for row, col in board:pick(board:empty(), 1):each() do board:put(row, col, board.kinds[1], nil, 2) end
end }
