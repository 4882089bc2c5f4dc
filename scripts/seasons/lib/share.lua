--- The multiplier for something that scores, when only the items in some cells are multiplied. A blast that takes one
--- strawberry among ten items has a tenth of its points multiplied. A figure goes by its own cells.
---@param factor number
---@param event potager.Match
---@param cells potager.Cells
---@return number
return function(factor, event, cells)
  local scored = event.cells or event.cleared
  if #scored == 0 then
    return 1
  end
  return 1 + (factor - 1) * #(scored & cells) / #scored
end
