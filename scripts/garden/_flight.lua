-- Where bees go.

local flight = {}

--- The tiles that the contract still needs, else the items that it does, else anything.
---@param board potager.Board
---@param start potager.Cells
---@return potager.Cells
local function targets(board, start)
  local wanted, left = board:none(), board:of_tile()
  while #left > 0 do
    local tile = board:tile_at(left:each()()) --[[@as string]]
    local all = board:of_tile(tile)
    wanted = board:needed(tile) > 0 and wanted | all or wanted
    left = left - all
  end
  if #(wanted - start) == 0 then
    for _, kind in ipairs(board.kinds) do
      wanted = board:needed(kind) > 0 and wanted | board:of_kind(kind) or wanted
    end
  end
  wanted = wanted - start
  return #wanted > 0 and wanted or board:all() - start
end

--- The cells on which some bees land.
---@param board potager.Board
---@param start potager.Cells where they take off
---@param bees integer
---@return potager.Cells
function flight.land(board, start, bees)
  return board:pick(targets(board, start), bees)
end

return flight
