-- Points, by ruleset. Whatever is not listed earns one for each item that it takes.

---@param match potager.Match
---@return integer
local function both_arms_doubled(match)
  return (match.width + match.height) * 2
end

potager.scoring("farm", {
  line3 = 3,
  line4 = 8,
  ell = both_arms_doubled,
  cross = both_arms_doubled,
})
